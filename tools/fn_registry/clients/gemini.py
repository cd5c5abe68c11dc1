"""Gemini CLI. Hook path."""

from __future__ import annotations

import json
import os
import re

from fn_registry.clients.shared import event as kinds
from fn_registry.clients.shared.client import Client, edits, field, items, runs, text, writes
from fn_registry.core import system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterator
    from pathlib import Path

    from fn_registry.clients.shared.client import Json, Read
    from fn_registry.clients.shared.event import Event
    from fn_registry.clients.shared.transcripts import ToolCall, Transcript
    from fn_registry.core.finding import Finding
    from fn_registry.core.repo import Repo

SETTINGS = ".gemini/settings.json"


class Gemini(Client):
    name = "gemini"
    title = "Gemini CLI"
    events = {
        "SessionStart": kinds.START,
        "BeforeAgent": kinds.PROMPT,
        "BeforeTool": kinds.BEFORE_TOOL,
        "AfterTool": kinds.AFTER_TOOL,
        "AfterAgent": kinds.STOP,
    }
    tools = {
        "run_shell_command": runs("dir_path", system.IS_WINDOWS),
        "write_file": writes("file_path", "content"),
        "replace": edits("file_path", "old_string", "new_string"),
    }
    hints_before_tool = False
    unlogged_shell_variable = "GEMINI_CLI"  # nothing there names the conversation
    hook_files = (SETTINGS,)
    user_hook_file = "settings.json"
    project_variable = "GEMINI_PROJECT_DIR"
    allows_comments = True
    signs = (".gemini", "GEMINI.md")
    instructions = ("GEMINI.md",)
    follows_imports = True
    approval = "start `gemini` in this folder, not below it, and trust the folder when it asks"
    mcp_advice = "run `gemini mcp add fn fn mcp`"
    transcript_mark = b'"projectHash"'

    def denial(self, event: Event, reason: str) -> str:
        return json.dumps({"decision": "deny", "reason": reason})

    def hook_line(self, name: str) -> str:
        # The client pastes the environment into its settings, unquoted, wherever it sees `$name`
        # or `${name}`. The shell reads `${name%}` as the same, and the client does not.
        return re.sub(r"\$(\w+)", r"${\1%}", super().hook_line(name))

    def timing(self, name: str) -> Json:
        # Without a name, the client shows the whole line while the hook runs.
        return {"name": "fn", "timeout": 1000 * self.seconds_allowed(name)}

    def chosen_instructions(self, read: Read) -> list[str]:
        from fn_registry.core.jsonc import without_comments

        try:
            context = field(json.loads(without_comments(read(SETTINGS) or "")), "context")
        except (ValueError, RecursionError):
            context = None
        names = items(context, "fileName") or [field(context, "fileName")]
        # fn writes to the first of these, so it must not be just any file.
        pages = [n for n in names if isinstance(n, str) and re.fullmatch(r"[\w.-]+\.md", n)]
        return pages or list(self.instructions)

    def troubles(self, repo: Repo) -> Iterator[Finding]:
        from fn_registry.clients.shared.json_file import JsonFile
        from fn_registry.clients.shared.transcripts import is_within
        from fn_registry.core.finding import Finding

        paths = (SETTINGS, f"{self.home()}/settings.json", f"{self.home()}/trustedFolders.json")
        ours, users, rules = (JsonFile(repo, path, allows_comments=True).data for path in paths)
        for settings in (ours, users):
            config = field(settings, "hooksConfig")
            if field(config, "enabled") is False or "fn" in items(config, "disabled"):
                fix = "turn them on with `/hooks` in Gemini CLI"
                yield Finding("hooks", "error", "`hooksConfig` turns them off", fix)
        rules = {system.slashed(folder): rule for folder, rule in rules.items()}
        folders = {os.path.dirname(f) if v == "TRUST_PARENT" else f: v for f, v in rules.items()}
        nearest = max((f for f in folders if is_within(repo.root, [f])), key=len, default="")
        is_trusted = (
            folders.get(nearest) in ("TRUST_FOLDER", "TRUST_PARENT")
            or field(users, "security", "folderTrust", "enabled") is False
            or os.environ.get("GEMINI_CLI_TRUST_WORKSPACE") == "true"
        )
        if not is_trusted and not self.scope:
            message = "Gemini CLI does not trust this folder, so it skips the hooks"
            yield Finding("trust", "warning", message, self.approval)

    def home(self) -> str:
        return system.join(os.environ.get("GEMINI_CLI_HOME") or system.home(), ".gemini")

    def transcripts_dir(self) -> Path:
        from pathlib import Path

        return Path(self.home(), "tmp")

    def transcript_files(self, roots: Collection[str]) -> list[Path]:
        from fn_registry.clients.shared.transcripts import files_under, is_within

        paths = (p for each in self.transcripts_dir().glob("*/chats") for p in files_under(each))
        return sorted(path for path in paths if is_within(_started_in(path), roots))

    def calls(self, transcript: Transcript) -> Iterator[ToolCall]:
        from fn_registry.clients.shared.transcripts import ToolCall, time_of

        session, folder = "", _started_in(transcript.path)
        seen = set()  # a message is written again each time it changes
        for record in transcript.records():
            session = session or text(record, "sessionId")
            for number, call in enumerate(items(record, "toolCalls")):
                key = f"{session}/{text(record, 'id')}/{text(call, 'id') or number}"
                action = self.action(text(call, "name"), field(call, "args"))
                if action and key not in seen:
                    seen.add(key)
                    yield ToolCall(key, session, folder, folder, action, time_of(record))


def _started_in(transcript: Path) -> str:
    from fn_registry.core import files

    chats = next((folder for folder in transcript.parents if folder.name == "chats"), None)
    return (files.read_text(chats.parent / ".project_root") or "").strip() if chats else ""


CLIENT = Gemini()
