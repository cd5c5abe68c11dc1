"""OpenCode 1. Hook path. Its hooks are a plugin, opencode.js, which sends what it was given."""

from __future__ import annotations

import json
import os

from fn_registry.clients import FOLDER_VARIABLE
from fn_registry.clients.shared import event as kinds
from fn_registry.clients.shared.client import (
    AGENTS,
    SAMPLE_COMMAND,
    SAMPLE_PROMPT,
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
from fn_registry.core import state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterator
    from pathlib import Path
    from typing import Any

    from fn_registry.clients.shared.client import Json, Read
    from fn_registry.clients.shared.setup import Setup
    from fn_registry.clients.shared.transcripts import ToolCall, Transcript
    from fn_registry.core.repo import Repo

_SQLITE = b"SQLite format 3\0"


class OpenCode(Client):
    name = "opencode"
    title = "OpenCode"
    events = {
        "session.compacted": kinds.START,
        "chat.message": kinds.PROMPT,
        "tool.execute.before": kinds.BEFORE_TOOL,
        "tool.execute.after": kinds.AFTER_TOOL,
        "session.idle": kinds.STOP,
    }
    tools = {
        "bash": runs(folder="workdir"),
        "write": writes("filePath", "content"),
        "edit": edits("filePath", "oldString", "newString"),
        "apply_patch": patches("patchText"),
    }
    waits_after_tool = False  # and the plugin itself holds a hint back until the call has run
    session_variable = "FN_OPENCODE_SESSION"  # set by the plugin
    hook_files = (".opencode/plugins/fn.js",)
    user_hook_file = "plugins/fn.js"
    project_variable = FOLDER_VARIABLE  # set by the plugin
    signs = (".opencode", "opencode.json", "opencode.jsonc")
    block_turn = 2
    approval = "start `opencode`; it loads the plugin without asking"
    mcp_advice = 'add "fn": {"type": "local", "command": ["fn", "mcp"]} to mcp in opencode.json'

    def event(self, payload: Json) -> Event | None:
        name, given = text(payload, "hook"), field(payload, "input")
        if name not in self.events:
            return None
        event = Event(self, name, text(payload, "cwd"), text(given, "sessionID"))
        parts = (part for part in items(payload, "output", "parts") if not field(part, "synthetic"))
        prompt = {"prompt": "\n".join(text(part, "text") for part in parts)}
        arguments = field(payload, "output", "args") or field(given, "args")
        self.completed(event, prompt, text(given, "tool"), arguments)
        event.parent_session = text(payload, "parent")
        event.forgets_context = name == "session.compacted"
        event.is_continued = field(given, "continued") is True
        return event

    def context(self, event: Event, message: str) -> str:
        return json.dumps({"context": message})

    def denial(self, event: Event, reason: str) -> str:
        return json.dumps({"denial": reason})

    def continuation(self, event: Event, reason: str) -> str:
        return self.context(event, reason)

    def sample(self, name: str, cwd: str) -> Json:
        given = {"sessionID": "sample", "tool": "bash", "args": {"command": SAMPLE_COMMAND}}
        return {
            "hook": name,
            "cwd": cwd,
            "input": given,
            "output": {"parts": [{"text": SAMPLE_PROMPT}]},
        }

    def chosen_instructions(self, read: Read) -> list[str]:
        return [path for path in (AGENTS, "CLAUDE.md") if read(path) is not None][:1] or [AGENTS]

    def home(self) -> str:
        return f"{os.path.dirname(state.user_config_dir())}/opencode"

    def setup(self, repo: Repo) -> Setup:
        from fn_registry.clients.shared.setup import PluginSetup

        return PluginSetup(self, repo, program(self))

    def transcripts_dir(self) -> Path:
        from pathlib import Path

        return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share", "opencode")

    def transcript_files(self, roots: Collection[str]) -> list[Path]:
        path = self.transcripts_dir() / "opencode.db"
        try:
            return [path] if path.is_file() and next(_stored_parts(path, roots), None) else []
        except OSError:
            return [path]  # to be named as unreadable

    def wrote(self, start: bytes) -> bool:
        return start.startswith(_SQLITE) or b"".join(start.split()).startswith(b'{"info":{')

    def calls(self, transcript: Transcript) -> Iterator[ToolCall]:
        from fn_registry.clients.shared.transcripts import ToolCall

        path, is_stored = transcript.path, transcript.start().startswith(_SQLITE)
        parts = _stored_parts(path, transcript.roots) if is_stored else _exported_parts(path)
        for session, folder, part in parts:
            if action := self.action(text(part, "tool"), field(part, "state", "input")):
                key = f"{session}/{text(part, 'callID')}"
                started = field(part, "state", "time", "start")
                time = started / 1000 if isinstance(started, int) else 0
                yield ToolCall(key, session, folder, folder, action, time)
        transcript.on_read(path.stat().st_size)


def program(client: Client) -> str:
    """Not a template: a repository must have no say in code that the client runs unasked."""
    from pathlib import Path

    plugin = Path(__file__).with_suffix(".js").read_text("utf-8")
    return plugin.replace('"@LINE@"', json.dumps(client.hook_line("chat.message")))


def _stored_parts(path: Path, roots: Collection[str]) -> Iterator[tuple[str, str, Any]]:
    """One database holds every project's conversations."""
    import sqlite3
    from contextlib import closing

    from fn_registry.clients.shared.transcripts import is_within

    query = "SELECT data FROM part WHERE session_id = ? AND json_valid(data) ORDER BY id"
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as db:
            for session, folder in db.execute("SELECT id, directory FROM session").fetchall():
                if is_within(str(folder), roots):
                    for (data,) in db.execute(query, (session,)):
                        yield session, folder, json.loads(data)
    except sqlite3.Error as error:
        raise OSError(str(error)) from error


def _exported_parts(path: Path) -> Iterator[tuple[str, str, Any]]:
    """From a file that `opencode export` wrote."""
    try:
        export = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise OSError(str(error)) from error
    for message in items(export, "messages"):
        for part in items(message, "parts"):
            yield text(export, "info", "id"), text(export, "info", "directory"), part


CLIENT = OpenCode()
