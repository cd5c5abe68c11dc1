"""Where this machine's `fn` is. Hook path."""

from __future__ import annotations

import os
import sys

from fn_registry.core import state, system
from fn_registry.shell.quoting import quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.core.repo import Repo

# In the user's folder: the records of projects without git, each under its own whole path.
FOLDER_RECORDS = "roots"
# The folders that hook lines put first on PATH. They have no room to ask XDG_STATE_HOME.
FOR_CLONES, FOR_USER = "~/.local/state/fn/sh", "~/.local/state/fn/user"


def user_script() -> str:
    """It runs the `fn` of `fn init --user`, and is alone in its folder."""
    return system.expanduser(f"{FOR_USER}/fn")


def record_dir(repo: Repo) -> str:
    """Never in the work tree, since the hook line runs what it finds here."""
    if repo.common_dir:
        return repo.shared_dir
    root = system.for_shell(repo.root).rstrip("/")
    return f"{state.user_dir()}/{FOLDER_RECORDS}{root}/.fn"


def hook_script(repo: Repo) -> str:
    return f"{record_dir(repo)}/hook.sh"


def shim(repo: Repo) -> str:
    """A script that runs the recorded `fn`, alone in a folder that is safe to put on PATH."""
    return f"{record_dir(repo)}/bin/fn"


def shim_text() -> bytes:
    return os.fsencode(f'#!/bin/sh\nexec {quote(executable())} "$@"\n')


def is_own(repo: Repo) -> bool:
    """Whether the record is this user's to believe."""
    folders = (f"{repo.top}/.git", repo.common_dir) if repo.common_dir else ()
    return all(os.path.exists(each) and system.is_own(each) for each in folders)


def executable() -> str:
    """The `fn` that is running."""
    started = sys.argv[0].removesuffix(system.EXE)
    if os.path.basename(started) == "fn":
        return system.realpath(started + system.EXE)
    return system.join(os.path.dirname(sys.executable), f"fn{system.EXE}")


def on_path() -> str:
    """The program that typing `fn` starts, which may be another one; "" for none."""
    found = system.which("fn")
    return found and system.realpath(found)
