"""Decides what an action rewrites and what it uses, for every caller alike. Hook path."""

from __future__ import annotations

from fn_registry.core.action import Change
from fn_registry.match.commands import trivial
from fn_registry.match.result import Hit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.core.action import Action
    from fn_registry.match.code.finding import Finding
    from fn_registry.match.result import Result
    from fn_registry.shell.parser import Command
    from fn_registry.store.reader import Entry, Index

MAX_TEXT_BYTES = 1_000_000


class Rewrite:
    """Something that the repository has already, and the file that it is being written to."""

    def __init__(self, hit: Hit, path: str = "", finding: Finding | None = None) -> None:
        self.hit = hit
        self.path = path
        self.finding = finding  # which lines repeat it, where the code matcher found that


class Verdict:
    def __init__(self) -> None:
        self.rewrites: list[Rewrite] = []  # the surest first
        self.used: list[Entry] = []  # what the action newly calls
        self.outdated: list[tuple[Entry, Entry]] = []  # deprecated among `used`, with successors
        self.commands: list[Command] = []  # empty for one that only looks around
        self.run_through_fn: list[str] = []  # the ids or names given to `fn run`
        self.ranking: Result | None = None  # of the command or the last change, if it was ranked


def judge(
    index: Index,
    action: Action,
    *,
    min_chars: int = 0,
    top: int = 1,
    min_score: float = 0.3,
    explain: bool = False,
) -> Verdict:
    """A text under `min_chars` rewrites nothing. The other options only shape `ranking`."""
    judging = _Judging(index, action.folder, top, min_score, explain)
    if action.command is not None and not is_oversized(action.command):
        judging.command(action.command, min_chars)
    if action.changes:
        judging.changes(action.changes, min_chars)
    judging.verdict.rewrites.sort(key=lambda rewrite: -rewrite.hit.confidence)
    verdict = judging.verdict
    for entry in verdict.used:
        if entry.deprecated:
            from fn_registry.match import succession

            successor = succession.current(index, entry)
            # A successor may be written on top of what it replaces.
            if successor and all(successor.path != change.path for change in action.changes):
                verdict.outdated.append((entry, successor))
    return verdict


def is_oversized(text: str) -> bool:
    return len(text.encode(errors="replace")) > MAX_TEXT_BYTES


class _Judging:
    def __init__(self, index: Index, folder: str, top: int, min_score: float, explain: bool):
        self.verdict = Verdict()
        self._index, self._folder = index, folder
        self._top, self._min_score, self._explain = top, min_score, explain

    def command(self, text: str, min_chars: int) -> None:
        if not self._explain and trivial.is_trivial(self._index, text):
            return
        from fn_registry.match import uses
        from fn_registry.shell import parser

        verdict = self.verdict
        verdict.commands = parser.commands(text)
        verdict.run_through_fn = uses.run_through_fn(verdict.commands)
        if len(text) < min_chars:
            verdict.used = uses.in_commands(self._index, verdict.commands, self._folder)
            return
        verdict.ranking = result = self._ranked(text)
        verdict.used = result.used
        if result.confident:
            verdict.rewrites.append(Rewrite(result.hits[0]))

    def changes(self, changes: list[Change], min_chars: int) -> None:
        """All are read together, so that code which goes from one file to another is not new."""
        from fn_registry.match.code import writes

        fitting = [each for each in changes if not is_oversized(each.new)]
        cut = [Change(c.path, c.old[:MAX_TEXT_BYTES], c.new, c.whole) for c in fitting]
        judged = writes.Writes(self._index, cut, self._top, self._min_score, self._explain)
        verdict = self.verdict
        for change in (each for each in cut if len(each.new) >= min_chars):
            verdict.ranking = result = judged.ranked(change)
            known = {entry.id for entry in verdict.used}
            verdict.used += [entry for entry in result.used if entry.id not in known]
            for finding in result.findings:
                hit = Hit(finding.existing[0], 1.0, finding.confidence)
                verdict.rewrites.append(Rewrite(hit, change.path, finding))
            if result.confident and not result.findings:
                verdict.rewrites.append(Rewrite(result.hits[0], change.path))

    def _ranked(self, text: str) -> Result:
        from fn_registry.match.commands import matcher

        return matcher.match(
            self._index,
            text,
            "Bash",
            folder=self._folder,
            top=self._top,
            min_score=self._min_score,
            explain=self._explain,
        )
