"""The one door to the matchers: what code rewrites and uses, for every caller alike. Hook path."""

from __future__ import annotations

from fn_registry.core.action import Change
from fn_registry.match.result import Hit, Muted, Options
from fn_registry.shell import looking, programs
from fn_registry.store import commands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from fn_registry.core.action import Action
    from fn_registry.match.code.finding import Finding
    from fn_registry.match.code.sources import InGit
    from fn_registry.match.code.standing import Standing
    from fn_registry.match.code.writes import Writes
    from fn_registry.match.result import Result
    from fn_registry.shell.parser import Command
    from fn_registry.store.reader import Entry, Index

MAX_TEXT_BYTES = 1_000_000
_NOT_PLAIN = frozenset("|&;<>()`\n")


class Rewrite:
    """Something that the repository has already, and the file that it is being written to."""

    def __init__(self, hit: Hit, path: str, finding: Finding | None, is_muted: bool) -> None:
        self.hit = hit
        self.path = path
        self.finding = finding  # which lines repeat it, in a source file
        self.is_muted = is_muted


class Verdict:
    def __init__(self) -> None:
        self.rewrites: list[Rewrite] = []  # the surest first
        self.used: list[Entry] = []  # what the action newly calls
        self.only_tested: set[str] = set()  # the ids among those that only tests call
        self.writes_code = False
        self.outdated: list[tuple[Entry, Entry]] = []  # deprecated among `used`, with successors
        self.commands: list[Command] = []  # empty for one that only looks around
        self.run_through_fn: list[str] = []  # the ids or names given to `fn run`
        self.ranking: Result | None = None  # of the command or the last change, if it was ranked


class Judge:
    def __init__(self, index: Index, muted: Iterable[str] | None = None) -> None:
        """`muted` is for a caller that has newer settings than the index."""
        self._index = index
        self.muted = Muted(index.meta("settings")["muted"] if muted is None else muted)

    def action(self, action: Action, min_chars: int = 0, options: Options | None = None) -> Verdict:
        """On what an agent is about to do. A text under `min_chars` rewrites nothing."""
        verdict, options = Verdict(), options or Options()
        if action.command is not None and not is_oversized(action.command):
            self._add_command(verdict, action.command, action.folder, min_chars, options)
        if action.changes:
            self._add_changes(verdict, action.changes, min_chars, options)
        verdict.rewrites.sort(key=lambda rewrite: -rewrite.hit.confidence)
        for entry in (entry for entry in verdict.used if entry.deprecated):
            from fn_registry.match import succession

            successor = succession.current(self._index, entry)
            # A successor may be written on top of what it replaces.
            is_written = successor and any(successor.path == c.path for c in action.changes)
            if successor and not is_written and not self.muted.has(successor):
                verdict.outdated.append((entry, successor))
        return verdict

    def written(
        self,
        changes: list[Change],
        by_others: Mapping[str, Iterable[int]] | None = None,
        in_git: InGit | None = None,
    ) -> Writes:
        """On changed files. `by_others` has, by path, the lines that they do not answer for."""
        from fn_registry.match.code.writes import Writes

        return Writes(self._index, changes, self.muted, by_others, in_git)

    def standing(self, in_git: InGit | None = None) -> Standing:
        """On the code that is there."""
        from fn_registry.match.code.standing import Standing

        return Standing(self._index, in_git)

    def _add_command(
        self, verdict: Verdict, text: str, folder: str, min_chars: int, options: Options
    ) -> None:
        if not options.explain and _is_trivial(self._index, text):
            return
        from fn_registry.match import uses
        from fn_registry.shell import parser

        verdict.commands = parser.commands(text)
        verdict.run_through_fn = uses.run_through_fn(verdict.commands)
        verdict.writes_code = any(self._types_code(one, folder) for one in verdict.commands)
        if len(text) < min_chars:
            verdict.used = uses.in_commands(self._index, verdict.commands, folder)
            return
        from fn_registry.match.commands import matcher

        result = matcher.match(self._index, text, "Bash", folder=folder, options=options)
        verdict.used = result.used
        self._add_result(verdict, result, "")

    def _types_code(self, command: Command, folder: str) -> bool:
        """Whether it puts a here-document into one of the repository's source files."""
        paths = [*command.files, *command.words[1:] * (command.program == "tee")]
        if not (command.stdin and paths and command.program in ("cat", "tee")):
            return False
        from fn_registry import languages
        from fn_registry.core import system
        from fn_registry.core.repo import Repo

        repo = Repo(self._index.root)
        own = (repo.relative(system.join(repo.root, folder, path)) for path in paths)
        return any(path and languages.is_read_by_name(path) for path in own)

    def _add_changes(
        self, verdict: Verdict, changes: list[Change], min_chars: int, options: Options
    ) -> None:
        fitting = (change for change in changes if not is_oversized(change.new))
        cut = [Change(c.path, c.old[:MAX_TEXT_BYTES], c.new, c.whole) for c in fitting]
        from fn_registry import languages

        writes, reused = self.written(cut), {entry.id for entry in verdict.used}
        verdict.writes_code = any(languages.is_read(languages.of_text(c.path, c.new)) for c in cut)
        for change in (change for change in cut if len(change.new) >= min_chars):
            result, known = writes.ranked(change, options), {entry.id for entry in verdict.used}
            verdict.used += [entry for entry in result.used if entry.id not in known]
            is_test = bool(result.used) and languages.is_test(change.path)
            reused.update(entry.id for entry in result.used if entry.is_test_helper or not is_test)
            self._add_result(verdict, result, change.path)
        verdict.only_tested = {entry.id for entry in verdict.used} - reused

    def _add_result(self, verdict: Verdict, result: Result, path: str) -> None:
        verdict.ranking = result
        for finding in result.findings:
            hit = Hit(finding.existing[0], 1.0, finding.confidence)
            verdict.rewrites.append(Rewrite(hit, path, finding, finding.is_muted))
        for hit in result.hits[:1] if result.confident and not result.findings else ():
            verdict.rewrites.append(Rewrite(hit, path, None, self.muted.has(hit.entry)))


def is_oversized(text: str) -> bool:
    return len(text.encode(errors="replace")) > MAX_TEXT_BYTES


def _is_trivial(index: Index, text: str) -> bool:
    """One command that only looks around, and that no card's `replaces` mentions.

    This is asked before any of the matcher is imported.
    """
    text = text.strip()
    words = text.split()
    if not words:
        return True
    if not _NOT_PLAIN.isdisjoint(text):
        return False
    is_plain = words[0] in programs.PLAINLY_LOOKING and words[:2] != ["git", "commit"]
    is_idle = is_plain and looking.does_nothing_alone(words)
    return is_idle and not commands.replaced(index, words[:1])
