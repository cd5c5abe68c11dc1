"""Where this machine's `fn` is. Hook path."""

from __future__ import annotations

import os
import sys

from fn_registry.clients.claude import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.core.repo import Repo

# Opens every shell line that fn installs, so that later releases know it for theirs.
MARK = ": fn-registry;"


def hook_script(repo: Repo) -> str:
    return os.path.join(repo.shared_dir, "hook.sh")


def shim(repo: Repo) -> str:
    """A script that runs the recorded `fn`, alone in a folder that is safe to put on PATH."""
    return os.path.join(repo.shared_dir, "bin", "fn")


def hooks_are_installed(repo: Repo) -> bool:
    for name in (paths.SETTINGS, paths.LOCAL_SETTINGS):
        if os.path.isfile(repo.path(name)):
            with open(repo.path(name), "rb") as file:
                if MARK.encode() in file.read():
                    return True
    return False


def executable() -> str:
    """The `fn` that is running."""
    if os.path.basename(sys.argv[0]) == "fn":
        return os.path.realpath(sys.argv[0])
    return os.path.join(os.path.dirname(sys.executable), "fn")


def on_path() -> str:
    """The program that typing `fn` starts, which may be another one; "" for none."""
    for folder in os.environ.get("PATH", "").split(os.pathsep):
        candidate = os.path.join(folder, "fn")
        if os.path.isabs(folder) and os.path.isfile(candidate) and os.access(candidate, os.X_OK):
            return os.path.realpath(candidate)
    return ""
