"""GitHub Copilot CLI. Hook path. It denies a call whose hook fails."""

from __future__ import annotations

import json
import os

from fn_registry.clients.shared import event as kinds
from fn_registry.clients.shared.client import (
    AGENTS,
    Client,
    edits,
    field,
    items,
    patches,
    runs,
    text,
    writes,
)
from fn_registry.clients.shared.event import Event
from fn_registry.core import system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterator
    from pathlib import Path
    from typing import Any

    from fn_registry.clients.shared.client import Json, Read
    from fn_registry.clients.shared.transcripts import ToolCall, Transcript
    from fn_registry.core.action import Action
    from fn_registry.core.finding import Finding
    from fn_registry.core.repo import Repo

# Its payloads name no event. The first of these keys that one has tells which it is.
_TELLING_KEYS = {
    "toolResult": "postToolUse",
    "error": "",
    "toolName": "preToolUse",
    "prompt": "userPromptSubmitted",
    "stopReason": "agentStop",
    "trigger": "preCompact",
    "source": "sessionStart",
}
# When it runs Claude Code's hooks, it uses that client's names and keys but its own arguments.
_BORROWED_EVENTS = {
    "SessionStart": "sessionStart",
    "UserPromptSubmit": "userPromptSubmitted",
    "PreToolUse": "preToolUse",
    "PostToolUse": "postToolUse",
    "Stop": "agentStop",
}
_BORROWED_TOOLS = {
    "Bash": "powershell" if system.IS_WINDOWS else "bash",
    "PowerShell": "powershell",
    "Write": "create",
    "Edit": "edit",
}
_PROJECT_SETTINGS = (
    ".github/copilot/settings.local.json",
    ".github/copilot/settings.json",
    ".claude/settings.local.json",
    ".claude/settings.json",
)


class Copilot(Client):
    name = "copilot"
    title = "Copilot CLI"
    events = {
        "sessionStart": kinds.START,
        "preCompact": kinds.START,
        "userPromptSubmitted": kinds.PROMPT,
        "preToolUse": kinds.BEFORE_TOOL,
        "postToolUse": kinds.AFTER_TOOL,
        "agentStop": kinds.STOP,
    }
    tools = {
        "bash": runs(),
        "powershell": runs(in_powershell=True),
        "create": writes("path", "file_text"),
        "edit": edits("path", "old_str", "new_str"),
        "apply_patch": patches("input"),
    }
    session_variable = "COPILOT_AGENT_SESSION_ID"
    hook_files = (".github/hooks/fn.json",)
    user_hook_file = "hooks/fn.json"
    project_variable = "COPILOT_PROJECT_DIR"
    required_settings = {"version": 1}
    signs = (".github/copilot-instructions.md", ".github/instructions", ".github/hooks")
    block_turn = 4
    approval = "start `copilot` here, and trust the folder for future sessions: the second choice"
    mcp_advice = "run `copilot mcp add fn -- fn mcp`"
    transcript_mark = b'"session.start"'

    def event(self, payload: Json) -> Event | None:
        if borrowed := text(payload, "hook_event_name"):
            name, session = _BORROWED_EVENTS.get(borrowed, ""), text(payload, "session_id")
            tool, given = text(payload, "tool_name"), payload.get("tool_input")
            tool = _BORROWED_TOOLS.get(tool, tool)
        else:
            name = next((name for key, name in _TELLING_KEYS.items() if key in payload), "")
            session = text(payload, "sessionId")  # a subagent has its own
            tool, given = text(payload, "toolName"), payload.get("toolArgs")
        if not name:
            return None
        event = Event(self, name, text(payload, "cwd"), session)
        self.completed(event, payload, tool, given)
        event.forgets_context = name == "preCompact"
        event.takes_context = not event.forgets_context
        return event

    def action(self, tool: str, arguments: Any) -> Action | None:
        if isinstance(arguments, str) and arguments.startswith("{"):  # as some versions send them
            try:
                arguments = json.loads(arguments)
            except ValueError:
                return None
        is_patch = tool == "edit" and isinstance(arguments, str)
        return super().action("apply_patch" if is_patch else tool, arguments)

    def context(self, event: Event, message: str) -> str:
        return json.dumps({"additionalContext": message})

    def denial(self, event: Event, reason: str) -> str:
        return json.dumps({"permissionDecision": "deny", "permissionDecisionReason": reason})

    def sample(self, name: str, cwd: str) -> Json:
        usual = super().sample(name, cwd)
        key = next(key for key, told in _TELLING_KEYS.items() if told == name)
        call = {"toolName": "bash", "toolArgs": usual["tool_input"]} if "tool_name" in usual else {}
        return {"sessionId": "sample", "cwd": cwd, key: usual.get(key, ""), **call}

    def project_folder(self) -> str:
        """A plugin's server is told only of the conversation."""
        from fn_registry.clients.shared.transcripts import Transcript

        path = self.transcripts_dir() / os.environ.get(self.session_variable, "") / "events.jsonl"
        return super().project_folder() or (
            Transcript(path).first(_folder) if path.is_file() else ""
        )

    def hook_entry(self, name: str) -> Json:
        from fn_registry.clients.shared import hook_line

        return {
            "type": "command",
            **self.matcher(name),
            "bash": self.hook_line(name),
            "powershell": hook_line.for_powershell(self, name),
            "timeoutSec": self.seconds_allowed(name),
        }

    def loaded(self, read: Read) -> list[str]:
        from fn_registry.clients.shared import instructions

        importing = (AGENTS, "CLAUDE.md", ".github/copilot-instructions.md")
        others = [path for path in ("GEMINI.md",) if read(path) is not None]
        return [*instructions.with_imports(read, importing), *others]

    def troubles(self, repo: Repo) -> Iterator[Finding]:
        from fn_registry.clients.shared.json_file import JsonFile
        from fn_registry.clients.shared.transcripts import is_within
        from fn_registry.core.finding import Finding

        config = JsonFile(repo, f"{self.home()}/config.json", allows_comments=True).data
        layers = (*_PROJECT_SETTINGS, f"{self.home()}/settings.json", f"{self.home()}/config.json")
        for paths in (layers, self.hook_files):  # a hook file can turn off its own
            if path := _turning_hooks_off(repo, paths):
                yield Finding("hooks", "error", f"`disableAllHooks` is set in {path}", "remove it")
        trusted = [system.slashed(str(folder)) for folder in items(config, "trustedFolders")]
        if not self.scope and not is_within(repo.root, trusted):
            message = "Copilot CLI has no saved trust in this folder, so it may skip the hooks"
            yield Finding("trust", "warning", message, self.approval)

    def home(self) -> str:
        return system.slashed(os.environ.get("COPILOT_HOME") or super().home())

    def transcripts_dir(self) -> Path:
        from pathlib import Path

        return Path(self.home(), "session-state")

    def transcript_files(self, roots: Collection[str]) -> list[Path]:
        from fn_registry.clients.shared.transcripts import started_within

        return started_within(sorted(self.transcripts_dir().glob("*/events.jsonl")), roots, _folder)

    def calls(self, transcript: Transcript) -> Iterator[ToolCall]:
        from fn_registry.clients.shared.transcripts import ToolCall, time_of

        session = folder = ""
        for record in transcript.records():
            data = field(record, "data")
            session, folder = session or text(data, "sessionId"), _folder(record) or folder
            if text(record, "type") == "tool.execution_start" and (
                action := self.action(text(data, "toolName"), field(data, "arguments"))
            ):
                yield ToolCall(text(record, "id"), session, folder, folder, action, time_of(record))


def _turning_hooks_off(repo: Repo, paths: Collection[str]) -> str:
    """The first of these files that has a word on it, if that word is "off"."""
    from fn_registry.clients.shared.json_file import JsonFile

    for path in paths:
        are_off = JsonFile(repo, path, allows_comments=True).data.get("disableAllHooks")
        if are_off is not None:
            return path if are_off is True else ""
    return ""


def _folder(record: Any) -> str:
    return text(record, "data", "context", "cwd")


CLIENT = Copilot()
