"""Which code a conversation wrote, from what changed across its own tool calls. Hook path.

It starts no process. For a command that cannot write code it notes nothing, and loads little.
"""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.clients.shared.event import Event
    from fn_registry.core.action import Action
    from fn_registry.core.repo import Repo
    from fn_registry.shell.parser import Command
    from fn_registry.store.reader import Index

RUNNING, ENDED, REVIEWED = "running", "ended", "reviewed"
UNHOOKED = "unhooked"  # exists where turns are watched, for want of a hook on tool calls


def before_call(
    repo: Repo, event: Event, action: Action, commands: list[Command], index: Index | None
) -> None:
    """`action` has its paths relative to the root, and its files as they are before and after."""
    reach = None
    if commands:
        from fn_registry.hooks.authorship.commands import Reach

        reach = Reach(repo, action.folder, commands, action.command or "")
    may_write = reach and (reach.files or reach.makes_others)
    if not (may_write or action.changes or os.path.isdir(place(repo, UNHOOKED))):
        return
    from fn_registry.hooks.authorship import calls

    calls.stop_watching_turns(repo, event)
    if action.changes:
        calls.before_write(repo, event, action)
    elif reach and may_write:
        calls.before_command(repo, event, action, reach, index)


def after_command(repo: Repo, event: Event, command: str) -> None:
    if os.path.isdir(place(repo, RUNNING)) and os.listdir(place(repo, RUNNING)):
        from fn_registry.hooks.authorship import calls

        calls.after_command(repo, event, command)


def place(repo: Repo, *below: str) -> str:
    """In this worktree's own part of git's folder."""
    return os.path.join(f"{repo.git_dir}/fn" if repo.git_dir else repo.state_dir, "calls", *below)
