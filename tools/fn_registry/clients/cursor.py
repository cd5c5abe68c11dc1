"""Cursor, from its documentation: this has not been run against the client. Hook path."""

from __future__ import annotations

import json

from fn_registry.clients.shared import event as kinds
from fn_registry.clients.shared.client import (
    AGENTS,
    Client,
    edits,
    field,
    items,
    runs,
    text,
    writes,
)
from fn_registry.clients.shared.event import Event
from fn_registry.core import system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from fn_registry.clients.shared.client import Json
    from fn_registry.core.action import Action


def _writes(given: Any) -> Action | None:
    """Its edits go by the same name."""
    if field(given, "new_string") is not None:
        return edits("file_path", "old_string", "new_string")(given)
    return writes("file_path", "content")(given)


class Cursor(Client):
    name = "cursor"
    title = "Cursor"
    events = {
        "sessionStart": kinds.START,
        "preCompact": kinds.START,
        "beforeSubmitPrompt": kinds.PROMPT,
        "preToolUse": kinds.BEFORE_TOOL,
        "postToolUse": kinds.AFTER_TOOL,
        "stop": kinds.STOP,
    }
    tools = {"Shell": runs("working_directory", system.IS_WINDOWS), "Write": _writes}
    hints_before_tool = False
    hook_files = (".cursor/hooks.json",)
    user_hook_file = "hooks.json"
    project_variable = "CURSOR_PROJECT_DIR"
    required_settings = {"version": 1}
    allows_comments = True
    signs = (".cursor", ".cursorrules")
    instructions = (AGENTS, "CLAUDE.md")
    block_turn = 4
    approval = "trust the workspace. These hooks follow Cursor's documentation, and were not run"
    mcp_advice = 'add "fn": {"command": "fn", "args": ["mcp"]} to mcpServers in .cursor/mcp.json'

    def event(self, payload: Json) -> Event | None:
        name = text(payload, "hook_event_name")
        if name not in self.events or payload.get("status", "completed") != "completed":
            return None
        cwd = text(payload, "cwd") or next(iter(items(payload, "workspace_roots")), "")
        event = Event(self, name, cwd, text(payload, "conversation_id"))
        self.completed(event, payload, text(payload, "tool_name"), payload.get("tool_input"))
        event.forgets_context = name == "preCompact"
        event.takes_context = not event.forgets_context
        event.is_continued = bool(payload.get("loop_count"))
        return event

    def context(self, event: Event, message: str) -> str:
        goes_on = {"continue": True} if event.kind == kinds.PROMPT else {}
        return json.dumps({**goes_on, "additional_context": message})

    def denial(self, event: Event, reason: str) -> str:
        return json.dumps({"permission": "deny", "user_message": reason, "agent_message": reason})

    def continuation(self, event: Event, reason: str) -> str:
        return json.dumps({"followup_message": reason})

    def hook_entry(self, name: str) -> Json:
        return {"command": self.hook_line(name), **self.matcher(name), **self.timing(name)}


CLIENT = Cursor()
