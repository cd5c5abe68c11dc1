"""Notes how the code stands before a tool call. Hook path."""

from __future__ import annotations

import os
from zlib import crc32

from fn_registry import clients
from fn_registry.core import state
from fn_registry.hooks.authorship import ENDED, RUNNING, UNHOOKED, place, records
from fn_registry.hooks.authorship.records import Call
from fn_registry.store import staleness

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.clients.shared.event import Event
    from fn_registry.core.action import Action
    from fn_registry.core.repo import Repo
    from fn_registry.hooks.authorship.commands import Reach
    from fn_registry.store.reader import Index

WHOLE_TURN = "\0"  # in place of a command

_WATCHED_FOLDERS = 200
_MAX_FILE_BYTES = 200_000


def conversation_of(repo: Repo, event: Event) -> str:
    """A subagent's calls count as its parent's."""
    return records.checksum(f"{event.parent_session or event.session}/{repo.root}")


def before_write(repo: Repo, event: Event, action: Action) -> None:
    from fn_registry.hooks.authorship import phrases

    call = Call()
    for change in action.changes:
        key, gained = records.checksum(change.path), phrases.of_edit(change.old, change.new)
        call.typed[key] = call.typed.get(key, {}) | gained
    _save(repo, event, ENDED, "", call)


def before_command(
    repo: Repo, event: Event, action: Action, reach: Reach, index: Index | None
) -> None:
    call, command = Call(), action.command or ""
    call.folder, call.runs_scripts = action.folder, reach.runs_scripts
    if reach.files:
        _note_files(repo, call, command, reach)
    if reach.makes_others and not reach.imports and index:
        call.folders = _listed(repo, index)
    if call.files or call.folders or call.typed:
        _save(repo, event, RUNNING if call.files or call.folders else ENDED, command, call)


def running(repo: Repo, event: Event, command: str) -> str:
    """The name of the conversation's latest record of this command; "" for none."""
    return max(_all_running(repo, event, command), default="")


def _all_running(repo: Repo, event: Event, command: str) -> list[str]:
    ending = f".{conversation_of(repo, event)}.{records.checksum(command)}"
    return [name for name in records.names(repo, RUNNING) if name.endswith(ending)]


def before_turn(repo: Repo, event: Event, index: Index) -> None:
    """Hooks that were wired by hand may report no tool call. The turn then counts as one."""
    if clients.installed(repo) or os.path.lexists(_hooked_mark(repo, event)):
        return
    state.make_folder(repo, place(repo, UNHOOKED))
    call = Call()
    call.folders = _listed(repo, index)
    _save(repo, event, RUNNING, WHOLE_TURN, call)


def stop_watching_turns(repo: Repo, event: Event) -> None:
    if not os.path.isdir(place(repo, UNHOOKED)):
        return
    for name in _all_running(repo, event, WHOLE_TURN):
        state.remove(repo, place(repo, RUNNING, name))
    state.write(repo, _hooked_mark(repo, event), b"")


def reflog_path(repo: Repo) -> str:
    return f"{repo.git_dir}/logs/HEAD"


def stash_stamp(repo: Repo) -> str:
    return staleness.stamp(f"{repo.common_dir}/logs/refs/stash") if repo.git_dir else ""


def phrases_in(repo: Repo, path: str) -> dict[int, int] | None:
    """None for a file that is too long to read while the agent waits."""
    from fn_registry.hooks import writes
    from fn_registry.hooks.authorship import phrases

    full = repo.path(path)
    if repo.inside(path) != path or (
        os.path.isfile(full) and os.path.getsize(full) > _MAX_FILE_BYTES
    ):
        return None
    return phrases.of(writes.current_text(full))


def _note_files(repo: Repo, call: Call, command: str, reach: Reach) -> None:
    from collections import Counter

    from fn_registry.hooks.authorship import phrases

    spelt = phrases.of(command)
    for path in reach.files:
        if (held := phrases_in(repo, path)) is not None:
            call.typed[records.checksum(path)] = spelt - Counter(held)
            if not reach.imports:
                call.files[records.checksum(path)] = held


def _listed(repo: Repo, index: Index) -> dict[str, list[int]]:
    folders = {}
    for folder in index.latest_folders(_WATCHED_FOLDERS):
        try:
            folders[folder] = list(map(crc32, os.listdir(os.fsencode(repo.path(folder)))))
        except OSError:  # it is gone, or is a `.gitignore`
            pass
    return folders


def _save(repo: Repo, event: Event, stage: str, command: str, call: Call) -> None:
    has_reflog = repo.git_dir and os.path.isfile(reflog_path(repo))
    call.reflog_bytes = os.path.getsize(reflog_path(repo)) if has_reflog else 0
    call.stash = stash_stamp(repo)
    records.write(repo, stage, records.new_name(conversation_of(repo, event), command), call)


def _hooked_mark(repo: Repo, event: Event) -> str:
    return place(repo, UNHOOKED, conversation_of(repo, event))
