"""Runs a check, and accounts for every changed source file."""

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace

from fn_registry.check import change, in_git, marks, removals, standing
from fn_registry.check.results import Duplicates, Findings
from fn_registry.check.span import Span
from fn_registry.core import git, progress
from fn_registry.core.config import Config
from fn_registry.core.listing import Inventory
from fn_registry.core.problems import Problem
from fn_registry.core.repo import Repo
from fn_registry.core.text import spelt_out
from fn_registry.indexer import private_index, update
from fn_registry.indexer.workspace import Workspace
from fn_registry.match.code import second_opinion
from fn_registry.match.code.changes import ChangedFile
from fn_registry.match.code.difference import difference
from fn_registry.match.code.writes import PartialIndexError, stands_alone
from fn_registry.match.judge import Judge
from fn_registry.sources import discovery, exclusions
from fn_registry.store.reader import Entry, Index

OnProblem = Callable[[Problem], object]

_MANY_FILES = 50


def of_change(
    workspace: Workspace,
    span: Span,
    paths: Sequence[str],
    on_problem: OnProblem,
    for_review: bool = False,
) -> Findings:
    """`paths` are relative to the root; none means all."""
    reading = change.read(workspace.repo, span)
    written = tuple(file.path for file in reading.changes if file.new or for_review)
    told: set[Problem] = set()

    def check(code_only: bool) -> Findings:
        is_long = len(reading.changes) > _MANY_FILES
        needed = replace(workspace, code_only=code_only, compared=written)
        with _current_index(needed, reading.files, is_long, told.add) as index:
            found = _judged(workspace, index, span, paths, reading)
            return _for_review(found, workspace, index, paths, reading) if for_review else found

    try:
        result = check(code_only=not any(map(second_opinion.is_likely_asked, reading.changes)))
    except PartialIndexError:
        result = check(code_only=False)
    for problem in sorted(told):
        on_problem(problem)
    return result


def _judged(
    workspace: Workspace, index: Index, span: Span, paths: Sequence[str], reading: change.Reading
) -> Findings:
    repo, is_wanted = workspace.repo, under(paths)
    written = {file.path: file for file in reading.changes if file.new}
    reasons = ((path, _left_out(path, workspace.config, index)) for path in written)
    left_out = {path: why for path, why in reasons if why}
    checked = [written[path] for path in written if path not in left_out and is_wanted(path)]
    skipped = left_out | reading.unread | dict(_beyond_git(repo, paths, reading))
    # Code may still move out of a file that is left out.
    unjudged = {path: range(written[path].new.count("\n") + 2) for path in left_out}
    by_others, texts = reading.incoming_lines | unjudged, in_git.reader(repo, index, reading.files)
    judged = Judge(index).written(reading.changes, by_others, texts)
    findings, count = judged.to_tell(progress.track(checked, "Checking", len(checked))), 0
    for file_change in checked:
        file = judged.review.files[file_change.path]
        count += not file.is_generated
        if why := _shortfall(file):
            skipped[file.path] = why
    named = (path for path in sorted(skipped) if is_wanted(path))
    why_not = {spelt_out(path): skipped[path] for path in named}
    return Findings(repo, span, findings, count, why_not, workspace.config.fail_on)


def _for_review(
    found: Findings, workspace: Workspace, index: Index, paths: Sequence[str], read: change.Reading
) -> Findings:
    is_wanted, texts = under(paths), in_git.reader(workspace.repo, index, read.files)
    changes = [one for one in read.changes if not _left_out(one.path, workspace.config, index)]
    removed = [one for one in removals.of(index, changes, texts) if is_wanted(one.path)]
    added = [
        mark
        for one in changes
        for mark in (marks.in_text(one.path, one.new) if is_wanted(one.path) else ())
        if mark.line in difference(one.old, one.new)[0]
    ]
    return replace(found, removed=removed, marks=added)


def of_repository(
    workspace: Workspace, paths: Sequence[str], on_problem: OnProblem = lambda problem: None
) -> Duplicates:
    with _current_index(replace(workspace, code_only=True), None, True, on_problem) as index:
        texts = in_git.reader(workspace.repo, index)
        return Duplicates(workspace.repo, standing.groups(index, under(paths), texts))


def entries_in(workspace: Workspace, paths: Collection[str]) -> list[Entry]:
    if not paths:
        return []
    needed = replace(workspace, code_only=True, compared=tuple(paths))
    with _current_index(needed, None, False, lambda problem: None) as index:
        return index.by_path(paths, unlisted=True)


def _current_index(
    workspace: Workspace, files: Inventory | None, for_long: bool, on_problem: OnProblem
) -> Index:
    """Never an old one: what it lacks would pass for having no copy."""
    try:
        for problem in workspace.refresh().problems:
            if problem.severity == "error":
                on_problem(problem)
    except update.UnwritableError:
        index = private_index.build(workspace, files)
    else:
        if files:
            index = private_index.build(workspace, files)
        else:
            index = private_index.copy(workspace) if for_long else workspace.index()
    if count := index.meta("unfetched"):
        message = f"nothing is compared with the files that this partial clone lacks ({count:,})"
        on_problem(Problem("", 0, "warning", message))
    return index


def _left_out(path: str, config: Config, index: Index) -> str:
    """Why the index does not read this source file; "" if it does."""
    if discovery.is_included(path, config.exclude):
        return "`exclude` in fn.toml names it"
    if discovery.is_included(path, config.include):
        return ""
    why = exclusions.reason(path)[0] or "examples" * stands_alone(index, path)
    is_read = why in ("", exclusions.TESTS)
    return "" if is_read else f"it is left out ({why}) unless `include` in fn.toml names it"


def _shortfall(file: ChangedFile) -> str:
    """Why some or all of a file's new code was not compared; "" if all was."""
    if file.is_generated:
        return "it is generated, or a migration"
    if not file.has_errors or not (parsed := file.parsed):
        return ""
    if parsed.is_too_costly:
        return "it would take too much time or memory to parse"
    rows = (range(error.start_point[0] + 1, error.end_point[0] + 2) for error in parsed.errors)
    is_new = any(not file.added_lines.isdisjoint(lines) for lines in rows)
    damage = parsed.language.damage(parsed) if is_new else None
    return f"fn cannot parse line {damage[0]}, and checked only the rest" if damage else ""


def _beyond_git(
    repo: Repo, paths: Sequence[str], reading: change.Reading
) -> Iterator[tuple[str, str]]:
    """The paths that were asked for by name, and in which git would show no change."""
    known = {*reading.unread, *(file_change.path for file_change in reading.changes)}
    for path in filter(None, paths):
        if not any(map(under([path]), known)) and not git.tracked(repo, [path]):
            name = f"{path}/" if os.path.isdir(repo.path(path)) else path
            yield name, "git does not track it in this repository"


def under(paths: Sequence[str]) -> Callable[[str], bool]:
    if not paths or not {"", "."}.isdisjoint(paths):
        return lambda path: True
    folders = tuple(f"{each}/" for each in paths)
    return lambda path: f"{path}/".startswith(folders)
