"""fn from Python: open a repository, then browse, search and judge. docs/api.md has examples.

Importing this is light, as `fn match` needs: each method loads what it uses.
"""

from __future__ import annotations

import os

from fn_registry.core import system
from fn_registry.core.action import Action, Change
from fn_registry.core.errors import FnError, UsageError
from fn_registry.core.repo import Repo
from fn_registry.match import access, judge, lookup
from fn_registry.match.judge import Judge, Verdict
from fn_registry.match.result import Options
from fn_registry.store import sqlite, staleness
from fn_registry.store.reader import Index, NoIndexError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from fn_registry.check.results import Duplicates, Findings
    from fn_registry.check.trend import Trend
    from fn_registry.core.files import Edit
    from fn_registry.core.function import Function
    from fn_registry.core.problems import Problem
    from fn_registry.indexer.workspace import Workspace
    from fn_registry.match.result import Hit, Result
    from fn_registry.match.words.search import Similarity
    from fn_registry.refactor.results import Merge

__all__ = ["TOOLS", "Action", "Answer", "Change", "FnError", "Registry", "Verdict"]

TOOLS = ("Bash", "Write", "Edit", "prompt")
TOO_LONG = "the query is over 1 MB; give the part that does the job"

_WAIT_SECONDS = 60.0
_SNIPPET_CHARS = 200


class Answer:
    """What a search found, best first."""

    def __init__(self, query: str, result: Result | None) -> None:
        self.query = query
        self.hits: list[Hit] = result.hits if result else []
        self.high_confidence = bool(result and result.confident)
        self.explanation = result.explanation if result else None

    def require_words(self) -> None:
        """Raises where nothing was found because nothing was asked."""
        from fn_registry.terms.words import words

        if not self.hits and not words(self.query):
            cause = "no significant tokens: the query has only stopwords"
            raise FnError(f"{cause}; name a program or job")

    def as_json(self) -> dict[str, Any]:
        """What `fn match` prints."""
        top = list(map(_hit_as_json, self.hits))
        reply = {"query": self.query, "top": top, "high_confidence": self.high_confidence}
        return reply if self.explanation is None else {**reply, "explain": self.explanation}


class Registry:
    """The repository around a folder. Each method first brings the index up to date.

    What the user can mend is raised as `FnError`. What stops nothing, such as one broken card,
    goes to `on_problem`.
    """

    def __init__(
        self,
        folder: str | os.PathLike[str] = os.curdir,
        on_problem: Callable[[Problem], object] = lambda problem: None,
    ) -> None:
        self._folder = system.abspath(folder)
        self._repo = Repo.find(self._folder)
        self._on_problem = on_problem
        self._model_failed = False

    @property
    def root(self) -> str:
        return self._repo.root

    def refresh(self) -> None:
        """Look at every file. `search` alone looks at a few hundred, and at those of its hits."""
        self._indexed()

    def functions(self, group: str | None = None, *, unlisted: bool = False) -> list[Function]:
        """By id. `unlisted` adds private functions, undocumented methods and test helpers."""
        from fn_registry.store import catalog

        with self._indexed().index() as index:
            if group is None:
                return catalog.load(index, unlisted, foreign=True)
            return catalog.in_group(index, group, unlisted)

    def function(self, reference: str) -> Function:
        """The function with this id, or the only one with this name."""
        from fn_registry.store import catalog

        with self._indexed().index() as index:
            return catalog.find(index, reference)

    def search(
        self,
        text: str,
        *,
        tool: str = "",
        file_path: str = "",
        top: int = 3,
        min_score: float = 0.3,
        explain: bool = False,
        refresh: bool = True,
    ) -> Answer:
        """`tool` is one of `TOOLS`, or "" for a guess. `file_path` is where code would go."""
        if tool not in ("", *TOOLS):
            raise FnError(f'"tool" must be one of {", ".join(TOOLS)}')
        if not isinstance(top, int) or top < 1:
            raise UsageError('"top" must be a whole number, 1 or more')
        if judge.is_oversized(text):
            raise FnError(TOO_LONG)
        if file_path:
            file_path = self._repo.relative(system.join(self._folder, file_path)) or file_path

        def ask(index: Index) -> Answer:
            options = Options(top, min_score, explain)
            return Answer(text, self._ranked(index, text, tool, file_path, options))

        if refresh:
            if answer := self._ask_if_current(ask):
                return answer
            self.refresh()
        with Index.of(self._repo, _WAIT_SECONDS) as index:
            return ask(index)

    def judge(self, action: Action) -> Verdict:
        """What a hook would find in a command or in changes to files. Nothing is logged."""
        with self._indexed().index() as index:
            return Judge(index).action(action)

    def check(
        self,
        paths: Sequence[str] = (),
        *,
        base: str = "",
        staged: bool = False,
        for_review: bool = False,
    ) -> Findings:
        """The code that the work tree, or what is staged, adds and the repository has already.

        The change starts where HEAD left `base`, which may be a range. With `paths`, only findings
        in those count. `for_review` also finds the copies that it removes, and the marks it adds.
        """
        from dataclasses import replace

        from fn_registry.check import formats, report, span

        checked, inside = span.find(self._repo, base, staged), self._existing(paths)
        result = report.of_change(self._workspace(), checked, inside, self._on_problem, for_review)
        for problem in formats.skipped_files(result):
            self._on_problem(problem)
        return replace(result, base=base)

    def duplicates(self, paths: Sequence[str] = ()) -> Duplicates:
        """The groups of functions that do one job. With `paths`, those with a member there."""
        from fn_registry.check import report

        inside = self._existing(paths)
        return report.of_repository(self._workspace(), inside, self._on_problem)

    def trend(self, days: int = 180, points: int = 12) -> Trend:
        """The duplicates at some commits of the days before the last one."""
        from fn_registry.check import trend

        return trend.of(self._workspace(), days, points)

    def merge(
        self,
        paths: Sequence[str] = (),
        *,
        base: str = "",
        all: bool = False,
        into: str = "",
        dry_run: bool = False,
    ) -> Merge:
        """Remove the copies that the change adds or, with `all`, those that stand.

        A path may end in `:LINE`, to pick one group. `into` is the file to keep them in.
        """
        from fn_registry.refactor import merging
        from fn_registry.refactor.shared.draft import Draft

        if all and base:
            raise UsageError("--all ignores the change; leave out --base")
        given = [paths] if isinstance(paths, str | os.PathLike) else paths
        wanted, home = list(map(self._place, given)), into and self._home(into)
        if not dry_run:
            self._finish_merging()
        workspace = self._workspace()
        found = merging.find(workspace, wanted, base, all, self._on_problem)
        draft = Draft(self._repo)
        for problem in merging.unreadable(draft, wanted):
            self._on_problem(problem)
        return merging.merge(self._repo, draft, found, home, dry_run)

    def undo_merge(self, *, dry_run: bool = False) -> list[Edit]:
        """Take the last merge back, unless one of its files has changed since."""
        from fn_registry.refactor import journal

        put_back = [] if dry_run else self._finish_merging()
        return put_back or journal.undo(self._repo, dry_run)

    def create(
        self,
        name: str,
        lang: str,
        domain: str,
        description: str,
        tags: Sequence[str] = (),
        force: bool = False,
    ) -> Function:
        """Write a new function's card and skeleton. `force` allows a likely duplicate."""
        from fn_registry.authoring import scaffold

        if isinstance(tags, str):  # as `fn new --tags` takes them
            tags = [tag.strip() for tag in tags.split(",") if tag.strip()]
        return scaffold.create(self._workspace(), name, lang, domain, description, tags, force)

    def _ranked(
        self, index: Index, text: str, tool: str, file_path: str, options: Options
    ) -> Result | None:
        folder = self._repo.relative(self._folder) or ""

        def as_tool(name: str) -> Result:
            from fn_registry.match.commands.matcher import match

            return match(index, text, name, file_path, folder=folder, options=options)

        def as_words() -> Result:
            from fn_registry.match.words.search import search

            return search(index, text, options, self._similarity())

        if not tool and not file_path:
            return lookup.answer(text, as_tool, as_words)
        if tool in ("", "prompt"):
            return as_tool(tool)
        changes = [] if tool == "Bash" else [Change(file_path, "", text, tool == "Write")]
        action = Action(text if tool == "Bash" else None, changes, folder)
        return Judge(index).action(action, options=options).ranking

    def _existing(self, paths: Sequence[str]) -> list[str]:
        """Relative to the root."""
        found = []
        for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
            full = system.join(self._folder, path)
            if not os.path.lexists(full):
                raise UsageError("no such file or folder; a branch goes after --base", path)
            if (relative := self._repo.relative(full)) is None:
                raise UsageError("is outside this repository", path)
            found.append(relative)
        return found

    def _place(self, given: str) -> tuple[str, int]:
        """`PATH`, `PATH:LINE`, or `PATH:LINE-LINE` as `fn check` prints it."""
        path, _, lines = os.fspath(given).rstrip(":").rpartition(":")
        line = lines.partition("-")[0]
        if not (path and line.isdecimal()) or os.path.lexists(system.join(self._folder, given)):
            path, line = given, "0"
        return self._existing([path])[0], int(line)

    def _home(self, given: str) -> str:
        from fn_registry import languages
        from fn_registry.match.code.advice import MERGED_FAMILIES

        full = system.join(self._folder, given)
        relative = self._repo.relative(full)
        if relative is None or self._repo.inside(relative) != relative:
            raise UsageError("is outside this repository, or behind a link", given)
        if os.path.isdir(full) or languages.family(languages.of_path(full)) not in MERGED_FAMILIES:
            raise UsageError("--into takes a Python, TypeScript, JavaScript or Go file", given)
        return relative

    def _finish_merging(self) -> list[Edit]:
        from fn_registry.core.problems import Problem
        from fn_registry.refactor import journal

        if edits := journal.recover(self._repo):
            message = "a merge was cut short, and its changes have now been taken back"
            self._on_problem(Problem("", 0, "warning", message))
        return edits

    def _workspace(self) -> Workspace:
        from fn_registry.indexer.workspace import Workspace

        workspace = Workspace.find(self.root)
        for warning in workspace.config.warnings:
            self._on_problem(warning)
        return workspace

    def _indexed(self) -> Workspace:
        workspace = self._workspace()
        for problem in workspace.refresh_for_reading():
            self._on_problem(problem)
        return workspace

    def _similarity(self) -> Similarity | None:
        """None without a model. One that cannot be used is told once, and done without."""
        from fn_registry.match.semantic import folder

        if self._model_failed or not (place := folder.at_hand()):
            return None
        from functools import partial

        from fn_registry.core.problems import Problem

        try:
            from fn_registry.match.semantic import model, similarity

            return partial(similarity.measure, self._repo, model.load(place))
        except (ImportError, FnError) as error:
            self._model_failed = True
            cause = error if isinstance(error, FnError) else FnError(folder.NEEDS_EXTRA)
            self._on_problem(Problem.of(cause, place, "warning"))
            return None

    def _ask_if_current(self, ask: Callable[[Index], Answer]) -> Answer | None:
        if not staleness.is_sealed(self._repo):
            return None
        try:
            with Index.of(self._repo, _WAIT_SECONDS) as index:
                if staleness.changed_at_a_glance(index, self._repo):
                    return None
                answer = ask(index)
                paths = [path for hit in answer.hits for path in (hit.entry.path, hit.entry.card)]
                return None if staleness.paths_changed(index, self._repo, paths) else answer
        except (NoIndexError, sqlite.DatabaseError):
            return None


def _hit_as_json(hit: Hit) -> dict[str, Any]:
    entry = hit.entry
    is_long = len(entry.description) > _SNIPPET_CHARS
    return {
        "id": entry.id,
        "score": round(hit.score, 3),
        "confidence": round(hit.confidence, 3),
        "signature": entry.signature,
        "snippet": f"{entry.description[: _SNIPPET_CHARS - 1]}…" if is_long else entry.description,
        "path": entry.path,
        "usage": entry.usage,
        "line": entry.line,
        "visibility": entry.visibility,
        "advice": access.advice(entry),
    }
