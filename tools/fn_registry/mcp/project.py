"""Which repository the server is for. A plugin's server may start in the plugin's own folder."""

import json
import os

from fn_registry import clients, hooks
from fn_registry.core import system
from fn_registry.core.errors import FnError
from fn_registry.core.repo import Repo

_PLUGIN_VARIABLES = ("FN_PLUGIN_DIR", "PLUGIN_ROOT", "CLAUDE_PLUGIN_ROOT")


def folder(asked: str) -> str:
    """The client's, or the one `asked` for in a worktree of the same repository."""
    ours = _of_client()
    if ours and asked:
        is_ours = os.path.isdir(asked) and Repo.find(asked).shared_dir == Repo.find(ours).shared_dir
        if not is_ours:
            raise FnError(f"{json.dumps(asked)} is no folder in this repository or its worktrees")
    elif not ours and not (system.isabs(asked) and os.path.isdir(asked)):
        raise FnError("this client does not say where it works; give your current folder as `cwd`")
    if _plugin_folders() and not hooks.serves_user_in(Repo.find(asked or ours)):
        raise FnError("this is no git repository, so fn's plugin does nothing here")
    return asked or ours


def _of_client() -> str:
    named = (each.project_folder() for each in clients.every())
    started_in = os.environ.get(clients.FOLDER_VARIABLE) or system.abspath(os.curdir)
    found = (each for each in (*named, started_in) if os.path.isdir(each))
    return next((each for each in found if system.realpath(each) not in _plugin_folders()), "")


def _plugin_folders() -> list[str]:
    return [system.realpath(os.environ[name]) for name in _PLUGIN_VARIABLES if os.environ.get(name)]
