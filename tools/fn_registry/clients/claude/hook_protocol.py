"""Claude Code's hook payloads and replies. Hook path."""

from __future__ import annotations

import json
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

BEFORE_TOOL = "PreToolUse"
AFTER_TOOL = "PostToolUse"
PROMPT = "UserPromptSubmit"
SESSION_START = "SessionStart"
SUBAGENT_START = "SubagentStart"

_TEXT_KEYS = {"Bash": "command", "Write": "content", "Edit": "new_string"}
TOOLS = tuple(_TEXT_KEYS)

# Such as <task-notification> or <ide_selection>. Tags that people type are mostly one word.
_CLIENT_ELEMENTS = r"(?s)(?:\s*<([a-z]+[-_][a-z_-]+)(?: [^<>]*)?>.*?</\1>)*\s*"


class Event:
    """What fn needs of a payload. One of another shape raises."""

    def __init__(self, payload: dict[str, Any]) -> None:
        tool_input = payload.get("tool_input") or {}
        self.name = _text(payload, "hook_event_name")
        self.cwd = _text(payload, "cwd")
        self.session = _text(payload, "session_id")
        self.agent = _text(payload, "agent_id")  # a subagent has its parent's session
        self.tool = _text(payload, "tool_name")
        self.file_path = _text(tool_input, "file_path")
        self.replaced = _text(tool_input, "old_string")
        self.forgets_context = payload.get("source") in ("compact", "clear")
        key = _TEXT_KEYS.get(self.tool)
        self.text = _text(tool_input, key) if key else _text(payload, "prompt")


def typed_part(prompt: str) -> str:
    """A prompt without the notices that the client puts before it, or sends in its place."""
    is_tagged = prompt.lstrip().startswith("<")  # most prompts are spared compiling the pattern
    return re.sub(_CLIENT_ELEMENTS, "", prompt, count=1) if is_tagged else prompt


def sample(name: str, cwd: str) -> dict[str, Any]:
    """A payload that makes a hook do its ordinary work."""
    command = "rsync -az --delete build/ deploy@example.com:/srv/app && curl -fsS localhost/health"
    payload = {"hook_event_name": name, "cwd": cwd, "session_id": "sample"}
    if name in (BEFORE_TOOL, AFTER_TOOL):
        return {**payload, "tool_name": "Bash", "tool_input": {"command": command}}
    return {**payload, "prompt": "deploy the build and wait until the service is healthy"}


def context(event: Event, text: str) -> str:
    """A reply that tells the model something and leaves the permission check alone."""
    return _reply(event, additionalContext=text) if text else ""


def denial(event: Event, reason: str) -> str:
    return _reply(event, permissionDecision="deny", permissionDecisionReason=reason)


def _reply(event: Event, **fields: str) -> str:
    return json.dumps({"hookSpecificOutput": {"hookEventName": event.name, **fields}})


def _text(fields: dict[str, Any], key: str) -> str:
    # A lone surrogate is valid in JSON, but not in SQLite or a file.
    value: str = fields.get(key) or ""
    return value.encode(errors="replace").decode()
