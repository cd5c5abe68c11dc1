"""Where this machine's `fn` is. Hook path."""

from __future__ import annotations

import os
import sys

from fn_registry.core import state
from fn_registry.shell.quoting import quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.core.repo import Repo

# In the user's folder: the records of projects without git, each under its own whole path.
FOLDER_RECORDS = "roots"


def record_dir(repo: Repo) -> str:
    """Never in the work tree, since the hook line runs what it finds here."""
    if repo.common_dir:
        return repo.shared_dir
    return f"{state.user_dir()}/{FOLDER_RECORDS}{repo.root.rstrip('/')}/.fn"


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
    return all(os.path.exists(each) and os.stat(each).st_uid == os.geteuid() for each in folders)


def executable() -> str:
    """The `fn` that is running."""
    if os.path.basename(sys.argv[0]) == "fn":
        return os.path.realpath(sys.argv[0])
    return os.path.join(os.path.dirname(sys.executable), "fn")


def search_path() -> list[str]:
    """PATH without its relative entries, which would find a repository's own programs."""
    return [each for each in os.environ.get("PATH", "").split(os.pathsep) if os.path.isabs(each)]


def on_path() -> str:
    """The program that typing `fn` starts, which may be another one; "" for none."""
    for folder in search_path():
        candidate = f"{folder}/fn"
        if os.path.isfile(candidate) and os.access(candidate, os.X_OK):
            return os.path.realpath(candidate)
    return ""
