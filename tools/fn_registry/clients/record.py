"""Records this machine's `fn` in git's common folder, where the committed hook line finds it."""

import os
import shlex
import sys
from pathlib import Path

from fn_registry.clients import launcher
from fn_registry.core import files
from fn_registry.core.files import Edit
from fn_registry.core.repo import Repo

_LAUNCH = Path(__file__).parents[1] / "hooks" / "launch.py"


def edits(repo: Repo, remove: bool = False) -> list[Edit]:
    fn = shlex.quote(launcher.executable())
    hook = shlex.join([sys.executable, "-I", "-S", str(_LAUNCH)])
    texts = {
        launcher.hook_script(repo): f"[ -x {fn} ] && exec {hook} {fn}\n",
        launcher.shim(repo): f'#!/bin/sh\nexec {fn} "$@"\n',
    }
    return [
        Edit(repo.relative(path) or path, files.read_text(path), None if remove else text, True)
        for path, text in texts.items()
    ]


def write(repo: Repo) -> None:
    repo.make_state_dir()
    files.apply(repo, edits(repo))
    os.chmod(launcher.shim(repo), 0o755)


def recorded(repo: Repo) -> str:
    """The recorded `fn`; "" if there is no record, or the program is gone."""
    try:
        path = shlex.split(files.read_text(launcher.shim(repo)) or "")[2]
    except (ValueError, IndexError):
        return ""
    return path if os.access(path, os.X_OK) and os.path.isfile(launcher.hook_script(repo)) else ""


def renew_if_lost(repo: Repo) -> None:
    """A teammate's clone has the hooks but no record, and a recorded `fn` may have moved."""
    if not recorded(repo) and launcher.hooks_are_installed(repo):
        write(repo)
