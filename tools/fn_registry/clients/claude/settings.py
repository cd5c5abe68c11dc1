"""Claude Code's layers of settings."""

from typing import Any

from fn_registry.clients.claude import paths
from fn_registry.clients.shared.client import Client
from fn_registry.clients.shared.json_file import JsonFile
from fn_registry.core.repo import Repo


def in_force(client: Client, repo: Repo, key: str) -> tuple[Any, str]:
    """A top-level setting, and the file whose word on it counts."""
    for path in (*reversed(client.hook_files), paths.user_settings()):
        if key in (data := JsonFile(repo, path).data):
            return data[key], path
    return None, ""
