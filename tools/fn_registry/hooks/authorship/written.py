"""The code that a conversation wrote since its last review. In doubt, it wrote nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, cached_property

from fn_registry.clients.shared.event import Event
from fn_registry.core import git, listing, state
from fn_registry.core.action import Change
from fn_registry.core.repo import Repo
from fn_registry.hooks.authorship import (
    ENDED,
    REVIEWED,
    RUNNING,
    calls,
    outcome,
    phrases,
    place,
    records,
)
from fn_registry.hooks.authorship.records import Call
from fn_registry.match.code.finding import Finding

_NEARLY_ALL = 0.9  # of a finding's phrases: an edit may keep a few of the code that it replaces
_VERSIONS_READ = 100  # of a file in git's history


class Written:
    def __init__(self, repo: Repo, own: list[Call], others: Iterable[Call]) -> None:
        self._repo = repo
        self._moves = outcome.reflog_since(repo, own[0].reflog_bytes) if own else []
        claimed: dict[str, set[int]] = defaultdict(set)
        for call in others if any(call.seen for call in own) else ():
            for key, gained in (*call.typed.items(), *call.seen.items()):
                claimed[key].update(gained)
        self._gained: dict[str, Counter[int]] = defaultdict(Counter)
        for call in own:
            for key, gained in call.typed.items():
                self._gained[key].update(gained)
            for key, gained in call.seen.items():
                self._gained[key].update({p: n for p, n in gained.items() if p not in claimed[key]})

    @classmethod
    def take(cls, repo: Repo, event: Event) -> "Written":
        """The calls count as reviewed from now on."""
        conversation = calls.conversation_of(repo, event)
        present = cache(lambda: _paths_of(repo))
        if turn := calls.running(repo, event, calls.WHOLE_TURN):
            outcome.settle_at_end(repo, turn, calls.WHOLE_TURN)
        for name in records.names_of(repo, RUNNING, conversation):
            with suppress(FileNotFoundError):  # the event at its end has come after all
                outcome.settle_late(repo, name, present())
        own = []
        for name in records.names_of(repo, ENDED, conversation):
            own.append(records.read(repo, ENDED, name))
            records.write(repo, REVIEWED, name, own[-1])  # another conversation may ask
            state.remove(repo, place(repo, ENDED, name))
        records.prune(repo)
        return cls(repo, own, records.of_others(repo, conversation))

    @cached_property
    def paths(self) -> list[str]:
        """Of the files that it changed, those that are there and that git does not ignore."""
        keys = {key for key, gained in self._gained.items() if any(gained.values())}
        return (
            [path for path in _paths_of(self._repo) if records.checksum(path) in keys]
            if keys
            else []
        )

    @cached_property
    def start(self) -> str:
        """HEAD at the first call; "" for none."""
        return git.commit_named(self._repo, self._moves[0][0] if self._moves else "HEAD")

    def lines_by_others(self, change: Change) -> set[int]:
        """The lines in which most phrases are not the conversation's."""
        by_line = list(map(phrases.words, change.new.split("\n")))
        found = phrases.of_words([word for words in by_line for word in words])
        gained, lines, at = self._gained[records.checksum(change.path)], set(), 0
        for number, words in enumerate(by_line, 1):
            starting, at = found[at : at + len(words)], at + len(words)
            if 2 * sum(gained[phrase] > 0 for phrase in starting) < len(starting):
                lines.add(number)
        return lines

    def has(self, finding: Finding, change: Change) -> bool:
        lines = change.new.split("\n")[finding.line - 1 : finding.end_line]
        words = phrases.words("\n".join(lines))
        found, gained = phrases.of_words(words), self._gained[records.checksum(change.path)]
        added = phrases.of(change.new) - phrases.of(change.old)
        own = [gained[phrase] > 0 for phrase in found]
        # Where others added the same words to the file, only a function's name tells whose it is.
        only_own = [0 < gained[phrase] >= added[phrase] for phrase in found]
        opening = max(len(phrases.words(lines[0])), 1)
        if not (all(own[:opening]) and any(only_own[:opening])):
            return False
        if sum(only_own if finding.is_block else own) < _NEARLY_ALL * len(found):
            return False
        return not self._only_moved(found) and not self._came_from_git(words, change)

    def _only_moved(self, found: list[int]) -> bool:
        """Git cannot show that for code which was never committed."""
        net = (sum(gained[phrase] for gained in self._gained.values()) for phrase in found)
        return 2 * sum(count > 0 for count in net) < len(found)

    def _came_from_git(self, words: list[bytes], change: Change) -> bool:
        """A script may pull, or check a file out."""
        try:
            versions = git.versions_of(self._repo, change.path, _VERSIONS_READ)
        except git.NotInCloneError:  # then only what has been checked out can have come
            versions = {new: f"{new}:./{change.path}" for _, new, _ in self._moves}
        blobs = {blob for commit, blob in versions.items() if commit not in self._made_here}

        def times_in(text: str) -> int:
            return (b" %b " % b" ".join(phrases.words(text))).count(b" %b " % b" ".join(words))

        now = times_in(change.new)
        return any(times_in(text) >= now for _, text in git.blobs(self._repo, blobs))

    @cached_property
    def _made_here(self) -> set[str]:
        """The commits made in this worktree meanwhile, and what a rebase has made of them."""
        made = {new for _, new, message in self._moves if message.startswith("commit")}
        picked = {new for _, new, message in self._moves if "(pick):" in message}
        kept = git.authorship(self._repo, made | picked)
        originals = {kept[commit] for commit in made & kept.keys()}
        return {commit for commit in kept if kept[commit] in originals}


def _paths_of(repo: Repo) -> list[str]:
    tracked, untracked = listing.list_files(repo)
    return sorted(tracked | untracked)
