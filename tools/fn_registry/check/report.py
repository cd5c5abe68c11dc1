"""Runs a check of a repository whose index is current."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any

from fn_registry.check import change, standing
from fn_registry.check.index_copy import index_copy
from fn_registry.core import progress
from fn_registry.core.repo import Repo
from fn_registry.indexer.workspace import Workspace
from fn_registry.match.code import advice, engine
from fn_registry.match.code.finding import Finding
from fn_registry.sources import discovery
from fn_registry.store.reader import Index

_MANY_FILES = 50


class Findings:
    """The code that a change adds and that the repository has already."""

    def __init__(self, repo: Repo, findings: list[Finding], files: int) -> None:
        self.repo = repo
        self.findings = findings  # by path and line
        self.files = files  # how many changed source files were read

    def as_json(self) -> dict[str, Any]:
        return {"findings": list(map(self._as_json, self.findings))}

    def _as_json(self, finding: Finding) -> dict[str, Any]:
        existing = [
            {
                "id": entry.id,
                "path": entry.path,
                "line": entry.line,
                "symbol": entry.symbol,
                "usage": advice.usage(entry, finding.path, self.repo),
                "end_line": entry.end_line,
                "signature": entry.signature,
                "confidence": round(chance, 3),
            }
            for entry, chance in zip(finding.existing, finding.chances, strict=True)
        ]
        return {
            "path": finding.path,
            "line": finding.line,
            "end_line": finding.end_line,
            "symbol": finding.symbol,
            "kind": "block" if finding.is_block else "function",
            "confidence": round(finding.confidence, 3),
            "existing": existing,
            "advice": advice.what_to_do(finding, self.repo),
        }


class Duplicates:
    """The duplicates that stand today."""

    def __init__(self, repo: Repo, groups: list[standing.Group]) -> None:
        self.repo = repo
        self.groups = groups  # those that would save most lines first

    def as_json(self) -> dict[str, Any]:
        keys = ("id", "path", "line", "end_line", "symbol")
        groups = [
            {"lines": g.lines, "members": [{k: getattr(e, k) for k in keys} for e in g.members]}
            for g in self.groups
        ]
        return {"groups": groups}


def of_change(
    workspace: Workspace,
    start: str,
    paths: Sequence[str],
    staged: bool,
    on_problem: change.OnProblem,
) -> Findings:
    """`start` is a `change.starting_point`. `paths` are relative to the root; none means all."""
    repo, config = workspace.repo, workspace.config
    changes = change.staged(repo, start) if staged else change.in_work_tree(repo, start, on_problem)
    written = (each.path for each in changes if each.new and each.new != each.old)
    # What is not indexed, such as vendored code, is not checked. Code may still move out of it.
    checked = discovery.select(filter(_under(paths), written), config.include, config.exclude, True)
    by_path = {each.path: each for each in changes}
    with ExitStack() as stack:
        copy = stack.enter_context(index_copy(workspace)) if len(checked) > _MANY_FILES else ""
        review = engine.Review(
            stack.enter_context(Index(copy) if copy else workspace.index()), changes
        )
        findings = [
            finding
            for path in progress.track(checked, "Checking", len(checked))
            for finding in review.findings(review.pairs(by_path[path]))
        ]
    return Findings(repo, findings, len(checked))


def of_repository(workspace: Workspace, paths: Sequence[str]) -> Duplicates:
    with index_copy(workspace) as path:
        return Duplicates(workspace.repo, standing.groups(path, _under(paths)))


def _under(paths: Sequence[str]) -> Callable[[str], bool]:
    if not paths or not {"", "."}.isdisjoint(paths):
        return lambda path: True
    folders = tuple(f"{each}/" for each in paths)
    return lambda path: f"{path}/".startswith(folders)
