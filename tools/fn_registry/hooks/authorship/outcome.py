"""What changed while a shell command ran. Hook path."""

from __future__ import annotations

import os
from collections import Counter
from itertools import islice

from fn_registry import languages
from fn_registry.core import state
from fn_registry.hooks.authorship import calls, phrases, records
from fn_registry.hooks.authorship.records import ENDED, RUNNING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from fn_registry.core.repo import Repo
    from fn_registry.hooks.authorship.records import Call

# What changes later than this, in a file that the command does not name or without word of the
# command's end, may well be a person's work.
_SOON_NS = 10 * 10**9
_MAX_NEW_FILES = 50
_MAX_NEW_FOLDERS = 50


def settle(repo: Repo, name: str, has_just_ended: bool, is_whole_turn: bool = False) -> None:
    """A command that fails or is interrupted has no event at its end, in some clients."""
    record = records.path(repo, RUNNING, name)
    started_ns, call = os.lstat(record).st_mtime_ns, records.read(repo, RUNNING, name)

    def is_soon(path: str) -> bool:
        full = repo.path(path)
        return not os.path.lexists(full) or os.lstat(full).st_ctime_ns < started_ns + _SOON_NS

    if not _has_unstashed(repo, call):
        before = {
            path: held for path, held in call.files.items() if has_just_ended or is_soon(path)
        }
        if has_just_ended:
            made = islice(_new_sources(repo, call, started_ns), _MAX_NEW_FILES)
            before = {path: {} for path in made if is_whole_turn or is_soon(path)} | before
        for path, held in before.items():
            _compare(call, path, Counter(held), calls.phrases_in(repo, path))
    call.files, call.folders = {}, {}
    records.write(repo, ENDED, name, call)
    state.remove(repo, record)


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


def _compare(call: Call, path: str, before: Counter[int], now: dict[int, int] | None) -> None:
    if now is not None:
        gained, spelt = phrases.gained(before, Counter(now)), call.typed.get(path, {})
        call.typed[path] = {phrase: count for phrase, count in gained.items() if phrase in spelt}
        call.seen[path] = {phrase: count for phrase, count in gained.items() if phrase not in spelt}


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
        for entry in (entry for entry in entries if entry.name not in known):
            path = os.path.join(folder, entry.name)
            if entry.is_dir(follow_symlinks=False) and walked < _MAX_NEW_FOLDERS:
                pending.append(path)
                walked += 1
            elif languages.is_read(languages.of_path(path)) and _written_ns(entry) >= started_ns:
                yield path


def _written_ns(entry: os.DirEntry[str]) -> int:
    return entry.stat(follow_symlinks=False).st_mtime_ns
