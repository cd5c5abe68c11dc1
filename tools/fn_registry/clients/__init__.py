"""The agent clients, a file or a folder each, and how they find this machine's `fn`. Hook path."""

from __future__ import annotations

import os

from fn_registry.core import system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.clients.shared.client import Client
    from fn_registry.core.repo import Repo

NAMES = ("claude", "codex", "gemini", "opencode", "copilot", "cursor")
DEFAULT = NAMES[0]

# Opens every shell line that fn installs, so that later releases know it for theirs.
MARK = ": fn-registry;"
# The option by which a line says that it is for all of a user's repositories, and who put it there.
USER, PLUGIN = "--user", "--plugin"
# In it a line passes on the folder that it was started in.
FOLDER_VARIABLE = "FN_DIR"
# Cursor may take an empty reply for a broken one, and block the call. This one approves nothing.
NO_OPINION = "{}"
# It runs Claude Code's hooks too, and shows itself in their payload and their environment.
CURSOR_KEY, CURSOR_VARIABLE = "cursor_version", "CURSOR_PROJECT_DIR"


def get(name: str = DEFAULT) -> Client:
    """`name` is one of `NAMES`. A hook loads only its own client's module."""
    if name not in NAMES:
        raise KeyError(name)
    client: Client = __import__(f"{__name__}.{name}", fromlist=["CLIENT"]).CLIENT
    return client


def silence(name: str, payload: bytes) -> str:
    """The reply of a hook with nothing to say, even where it could not parse its payload."""
    is_guest = name == DEFAULT and (
        os.environ.get(CURSOR_VARIABLE) or f'"{CURSOR_KEY}"'.encode() in payload
    )
    return NO_OPINION if name == "cursor" or is_guest else ""


def every() -> list[Client]:
    return [get(name) for name in NAMES]


def installed(repo: Repo) -> list[Client]:
    """In a home folder, the files at a repository's places are the user's."""
    return [] if system.is_home(repo.root) else [c for c in every() if c.is_installed(repo)]


def run_by(repo: Repo) -> tuple[str, str] | None:
    """The client and conversation that an `fn run` belongs to; None if a hook has counted it."""
    from fn_registry.clients.shared import launcher

    for client in every():
        if session := os.environ.get(client.session_variable):
            return client.name, session
        if os.environ.get(client.unlogged_shell_variable):
            is_hooked = client.is_installed(repo) or os.path.exists(launcher.user_script())
            return None if is_hooked else (client.name, "")
    return "", ""
