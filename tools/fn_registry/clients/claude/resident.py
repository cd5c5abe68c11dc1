"""The hook that Claude Code sends to fn's MCP server, so that no process starts for a call."""

import json
import os
from contextlib import suppress
from typing import Any

from fn_registry.clients import MARK
from fn_registry.clients.shared import hook_file, hook_line
from fn_registry.clients.shared.client import Client
from fn_registry.clients.shared.hook_file import RESIDENT_TOOL, SERVER, HookFile
from fn_registry.clients.shared.json_file import JsonFile
from fn_registry.core import system
from fn_registry.core.errors import FnError
from fn_registry.core.files import Edit
from fn_registry.core.repo import Repo

EVENT = "PreToolUse"
SERVERS_FILE = ".mcp.json"


def hook_entry(client: Client) -> dict[str, Any]:
    keys = ("hook_event_name", "tool_name", "tool_input", "cwd", "session_id", "agent_id")
    handler = {
        "type": "mcp_tool",
        "server": SERVER,
        "tool": RESIDENT_TOOL,
        "timeout": client.resident_seconds,
        "input": {key: f"${{{key}}}" for key in keys},
    }
    return {**client.matcher(EVENT), "hooks": [handler]}


def payload(client: Client, arguments: dict[str, Any]) -> dict[str, Any]:
    """The payload that `hook_entry` was filled from; an empty one if a command answers it."""
    # Started in a worktree, the client adds the main checkout's resident hook to the command there.
    project = os.environ.get(client.project_variable)
    with suppress(FnError, OSError):  # settings that cannot be read start no command
        if project and _command_answers(client, Repo(project)):
            return {}
    given = arguments["tool_input"]  # an object arrives as JSON text
    return {**arguments, "tool_input": json.loads(given) if isinstance(given, str) else given}


def server_entry() -> dict[str, Any]:
    if system.IS_WINDOWS:
        return {"command": "fn", "args": ["mcp"], "env": {"FN_INSTALLED": MARK}}
    return {"command": "sh", "args": ["-c", hook_line.for_server()]}


def is_our_server(entry: Any) -> bool:
    return isinstance(entry, dict) and MARK in str((entry.get("args"), entry.get("env")))


def registered_server(repo: Repo) -> Any:
    return JsonFile(repo, SERVERS_FILE).section("mcpServers").get(SERVER)


def server_edit(repo: Repo, wanted: bool) -> Edit:
    config = JsonFile(repo, SERVERS_FILE)
    servers = config.section("mcpServers")
    entry = servers.get(SERVER)
    if wanted and (entry is None or is_our_server(entry)):
        config.data["mcpServers"] = {**servers, SERVER: {**(entry or {}), **server_entry()}}
    elif wanted and not (isinstance(entry, dict) and "mcp" in str(entry.get("args"))):
        raise config.refusal(f'another server is named "{SERVER}", so rename it')
    elif is_our_server(entry):
        del servers[SERVER]
        if not servers:
            del config.data["mcpServers"]
    return config.edit()


def _command_answers(client: Client, project: Repo) -> bool:
    """Whether a client started in `project` has a command hook there that does not stand down."""
    for path in reversed(client.hook_files):
        if handler := HookFile(JsonFile(project, path), [EVENT]).ours().get(EVENT):
            return not hook_file.is_resident(handler)
    return False
