"""Claude Code. This module is hook path; the others beside it load when they are needed."""

from __future__ import annotations

import os

from fn_registry import clients
from fn_registry.clients.shared.client import (
    AGENTS,
    SKILLS,
    Client,
    edits,
    items,
    runs,
    text,
    writes,
)
from fn_registry.core.action import Action, Change

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterator
    from pathlib import Path
    from typing import Any

    from fn_registry.clients.shared.client import Json, MemoryFile, Read
    from fn_registry.clients.shared.event import Event
    from fn_registry.clients.shared.setup import Setup
    from fn_registry.clients.shared.transcripts import ToolCall, Transcript
    from fn_registry.core.finding import Finding
    from fn_registry.core.repo import Repo


def _edits_many(given: Any) -> Action:
    path = text(given, "file_path")
    parts = ((text(edit, "old_string"), text(edit, "new_string")) for edit in items(given, "edits"))
    return Action(changes=[Change(path, old, new, whole=False) for old, new in parts])


def _edits_cell(given: Any) -> Action | None:
    if text(given, "cell_type") == "markdown" or text(given, "edit_mode") == "delete":
        return None
    return edits("notebook_path", "", "new_source")(given)


class Claude(Client):
    name = "claude"
    title = "Claude Code"
    tools = {
        "Bash": runs(),
        "PowerShell": runs(in_powershell=True),
        "Write": writes("file_path", "content"),
        "Edit": edits("file_path", "old_string", "new_string"),
        "MultiEdit": _edits_many,
        "NotebookEdit": _edits_cell,
    }
    waits_after_tool = False
    resident_seconds = 0.5  # or it would hold a call back for the seconds the server takes to start
    session_variable = "CLAUDE_CODE_SESSION_ID"
    project_variable = "CLAUDE_PROJECT_DIR"
    hook_files = (".claude/settings.json", ".claude/settings.local.json")
    user_hook_file = "settings.json"
    signs = (".claude", "CLAUDE.md")
    guidance = {
        **{f".claude/skills/{name}/SKILL.md": template for name, template in SKILLS.items()},
        ".claude/rules/ids_naming.md": "claude/ids_naming.md.j2",
        ".claude/rules/registry_calls.md": "claude/registry_calls.md.j2",
    }
    instructions = ("CLAUDE.md", ".claude/CLAUDE.md")
    personal_instructions = "CLAUDE.local.md"
    block_turn = 1
    follows_imports = True
    approval = "start `claude` in this folder, not below it"
    mcp_advice = "run `claude mcp add fn -- fn mcp`"

    def event(self, payload: Json) -> Event | None:
        guest = _guest(payload)
        if not guest:
            return super().event(payload)
        from fn_registry.core.repo import Repo

        event = guest.event(payload)
        return event if event and not guest.is_installed(Repo.find(event.cwd)) else None

    def continuation(self, event: Event, reason: str) -> str:
        return self.context(event, reason)  # a block would be shown as an error

    def resident_payload(self, arguments: Json) -> Json:
        from fn_registry.clients.claude import resident

        return resident.payload(self, arguments)

    def shell_setup_file(self) -> str:
        return os.environ.get("CLAUDE_ENV_FILE", "")

    def home(self) -> str:
        from fn_registry.clients.claude import paths

        return paths.config_dir().as_posix()

    def user_skills(self) -> str:
        return f"{self.home()}/skills"

    def setup(self, repo: Repo) -> Setup:
        from fn_registry.clients.claude.setup import ClaudeSetup

        return super().setup(repo) if self.scope else ClaudeSetup(self, repo)

    def shadowed_by(self, repo: Repo, path: str) -> str:
        folders = (".claude", self.home()) if path.endswith("/SKILL.md") else ()
        commands = (f"{folder}/commands/{path.split('/')[-2]}.md" for folder in folders)
        return next((each for each in commands if os.path.exists(repo.path(each))), "")

    def troubles(self, repo: Repo) -> Iterator[Finding]:
        from fn_registry.clients.claude import settings, version
        from fn_registry.core.finding import Finding

        if settings.in_force(CLIENT, repo, "disableAllHooks")[0] is True:
            fix = "remove it from the client's settings"
            yield Finding("hooks", "error", "`disableAllHooks` is set", fix)
        yield from version.check(repo)

    def chosen_instructions(self, read: Read) -> list[str]:
        own = (*self.instructions, self.personal_instructions)
        return [path for path in own if read(path) is not None] or [AGENTS]

    def memory_file(self, repo: Repo) -> MemoryFile:
        from fn_registry.clients.claude import auto_memory

        return auto_memory.find(self, repo)

    def transcripts_dir(self) -> Path:
        from fn_registry.clients.claude import paths

        return paths.projects_dir()

    def transcript_files(self, roots: Collection[str]) -> list[Path]:
        from fn_registry.clients.claude import transcripts

        return transcripts.files(roots)

    def calls(self, transcript: Transcript) -> Iterator[ToolCall]:
        from fn_registry.clients.claude import transcripts

        return transcripts.calls(self, transcript)


def _guest(payload: Json) -> Client | None:
    """Cursor and Copilot run these hooks too, beside their own and with their own payloads."""
    if clients.CURSOR_KEY in payload:
        return clients.get("cursor")
    log = os.path.basename(text(payload, "transcript_path"))
    return (
        clients.get("copilot") if "timestamp" in payload and log in ("", "events.jsonl") else None
    )


CLIENT = Claude()
