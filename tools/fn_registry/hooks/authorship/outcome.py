"""What changed while a shell command ran. Hook path."""

from __future__ import annotations

import os
from collections import Counter
from itertools import islice
from zlib import crc32

from fn_registry import languages
from fn_registry.core import state, system
from fn_registry.hooks.authorship import ENDED, RUNNING, calls, phrases, place, records

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from fn_registry.core.repo import Repo
    from fn_registry.hooks.authorship.records import Call

# What changes later than this, in a file that the command does not name or without word of the
# command's end, may well be a person's work.
_SOON_NS = 10 * 10**9
_MAX_NEW_FILES = 50
_MAX_NEW_FOLDERS = 50


def settle_at_end(repo: Repo, name: str, command: str) -> None:
    running = _Running(repo, name)
    call, named = running.call, []
    if call.files:
        from fn_registry.hooks.authorship.commands import Reach
        from fn_registry.shell import parser

        named = Reach(repo, call.folder, parser.commands(command), command).files
    made = islice(_new_sources(repo, call, running.started_ns), _MAX_NEW_FILES)
    is_turn = command == calls.WHOLE_TURN
    running.settle(named, [path for path in made if is_turn or running.changed_soon(path)])


def settle_late(repo: Repo, name: str, paths: Iterable[str]) -> None:
    """A command that fails or is interrupted has no event at its end, in some clients.

    `paths` are all that the repository has.
    """
    running = _Running(repo, name)
    named = {key: path for path in paths if (key := records.checksum(path)) in running.call.files}
    for key in running.call.files.keys() - named.keys():  # it is gone
        _compare(running.call, key, {})
    # A script that fails may have stopped before it wrote anything.
    sure = [] if running.call.runs_scripts else list(filter(running.changed_soon, named.values()))
    running.settle(sure, [])


class _Running:
    def __init__(self, repo: Repo, name: str) -> None:
        self._repo, self._name = repo, name
        # By the file system's clock, as the files' times are.
        self.started_ns = os.lstat(place(repo, RUNNING, name)).st_mtime_ns
        self.call = records.read(repo, RUNNING, name)

    def changed_soon(self, path: str) -> bool:
        full = self._repo.path(path)
        return (
            os.path.lexists(full) and system.changed_ns(os.lstat(full)) < self.started_ns + _SOON_NS
        )

    def settle(self, named: list[str], made: list[str]) -> None:
        repo, call = self._repo, self.call
        watched = {*made, *(path for path in named if records.checksum(path) in call.files)}
        for path in () if _has_unstashed(repo, call) else watched:
            if (now := calls.phrases_in(repo, path)) is not None:
                _compare(call, records.checksum(path), now)
        call.files, call.folders = {}, {}
        records.write(repo, ENDED, self._name, call)
        state.remove(repo, place(repo, RUNNING, self._name))


def reflog_since(repo: Repo, offset: int) -> list[tuple[str, str, str]]:
    """Each move of HEAD since its log had this length: from where, to where, and by what."""
    log = state.read(repo, calls.reflog_path(repo)) if repo.git_dir else None
    if not log or (offset and log[offset - 1 : offset] != b"\n"):  # git has rewritten it
        return []
    moves = []
    for line in os.fsdecode(log[offset:]).split("\n")[:-1]:
        about, _, message = line.partition("\t")
        old, new, *_ = *about.split(" "), "", ""
        moves.append((old, new, message))
    return moves


def _has_unstashed(repo: Repo, call: Call) -> bool:
    """A stash that was popped is in no history, so nothing could tell later whose code it held."""
    resets = (
        move for move in reflog_since(repo, call.reflog_bytes) if move[2].startswith("reset:")
    )
    return calls.stash_stamp(repo) != call.stash or any(resets)


def _compare(call: Call, key: str, now: dict[int, int]) -> None:
    gained = phrases.gained(Counter(call.files.get(key, {})), Counter(now))
    spelt = call.typed.get(key, {})
    call.typed[key] = {phrase: count for phrase, count in gained.items() if phrase in spelt}
    call.seen[key] = {phrase: count for phrase, count in gained.items() if phrase not in spelt}


def _new_sources(repo: Repo, call: Call, started_ns: int) -> Iterator[str]:
    """A file that was only moved here keeps its old time."""
    pending, walked = list(call.folders), 0
    while pending:
        folder = pending.pop()
        try:
            is_changed = os.lstat(repo.path(folder)).st_mtime_ns >= started_ns
            entries = list(os.scandir(repo.path(folder))) if is_changed else []
        except OSError:
            continue
        known = set(call.folders.get(folder, ()))
        for entry in (entry for entry in entries if crc32(os.fsencode(entry.name)) not in known):
            path = system.join(folder, entry.name)
            if entry.is_dir(follow_symlinks=False) and walked < _MAX_NEW_FOLDERS:
                pending.append(path)
                walked += 1
            elif languages.is_read_by_name(path) and _written_ns(entry) >= started_ns:
                yield path


def _written_ns(entry: os.DirEntry[str]) -> int:
    return entry.stat(follow_symlinks=False).st_mtime_ns
