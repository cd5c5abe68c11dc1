"""Which code a conversation wrote, from what changed across its own tool calls. Hook path.

It starts no process. For a command that cannot write code it notes nothing, and loads little.
"""

from __future__ import annotations

import os

from fn_registry.core import system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.core.repo import Repo

RUNNING, ENDED, REVIEWED = "running", "ended", "reviewed"
UNHOOKED = "unhooked"  # exists where turns are watched, for want of a hook on tool calls


def is_any_running(repo: Repo) -> bool:
    return os.path.isdir(place(repo, RUNNING)) and bool(os.listdir(place(repo, RUNNING)))


def place(repo: Repo, *below: str) -> str:
    return system.join(repo.worktree_dir, "calls", *below)
