"""What fn needs to know of an agent client. Hook path.

The defaults are Claude Code's formats, which the others have copied to a degree.
"""

from __future__ import annotations

import json
import os
import re

from fn_registry.clients import MARK, USER
from fn_registry.clients.shared import event as kinds
from fn_registry.clients.shared.event import Event
from fn_registry.core import system
from fn_registry.core.action import Action, Change
from fn_registry.core.errors import FnError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
    from pathlib import Path
    from typing import Any

    from fn_registry.clients.shared.setup import Setup
    from fn_registry.clients.shared.transcripts import ToolCall, Transcript
    from fn_registry.core.finding import Finding
    from fn_registry.core.repo import Repo

    Json = dict[str, Any]
    Read = Callable[[str], str | None]  # a repository's file; None if there is none
    Tool = Callable[[Any], Action | None]  # what a call does, given its arguments

AGENTS = "AGENTS.md"  # the instruction file that most clients read
SKILLS = {"fn_claude": "claude/SKILL.md.j2", "fn_merge": "claude/merge_SKILL.md.j2"}  # by name
SAMPLE_COMMAND = "rsync -az --delete build/ deploy@example.com:/srv/app && curl -fsS localhost/up"
SAMPLE_PROMPT = "deploy the build and wait until the service is healthy"

_MAX_HOOK_FILE_BYTES = 1_000_000
# Such as <task-notification> or <ide_selection>. Tags that people type are mostly one word.
_NOTICES = r"(?s)(?:\s*<([a-z]+[-_][a-z_-]+)(?: [^<>]*)?>.*?</\1>)*\s*"


class Client:
    name: str  # as `--client` takes it
    title: str

    # The kind of each event that fn hooks, by the client's name for it.
    events: Mapping[str, str] = {
        "SessionStart": kinds.START,
        "UserPromptSubmit": kinds.PROMPT,
        "SubagentStart": kinds.SUBAGENT,
        "PreToolUse": kinds.BEFORE_TOOL,
        "PostToolUse": kinds.AFTER_TOOL,
        "Stop": kinds.STOP,
    }
    tools: Mapping[str, Tool]  # those that run a command or write a file; the shell comes first
    hints_before_tool = True  # or else a hint has to wait for the event after the call
    waits_after_tool = True  # or else that event's hook runs in the background
    resident_seconds = 0.0  # how long it waits for the MCP server to answer a hook, if it can ask
    session_variable = ""  # names the conversation in the agent's shell
    # Set in the agent's shell where `fn run` cannot log itself properly, so that the hook does.
    unlogged_shell_variable = ""
    project_variable = ""  # names the project's folder for a hook
    scope = ""  # `clients.USER` or `PLUGIN`, for hooks that are not one repository's

    hook_files: tuple[str, ...]  # the one to commit, then any that is for one clone
    user_hook_file: str  # in `home()`
    allows_comments = False  # in those
    required_settings: Mapping[str, Any] = {}  # at their top, without which it ignores them
    signs: tuple[str, ...]  # paths which show that a repository's people use this client
    guidance: Mapping[str, str] = {  # the template of each file that teaches the agent to use fn
        f".agents/skills/{name}/SKILL.md": template for name, template in SKILLS.items()
    }
    instructions: tuple[str, ...] = (AGENTS,)  # where it can read the block, the best first
    personal_instructions = ""  # the same for one clone
    block_turn = 3  # a client that can use another's instruction file chooses its own later
    follows_imports = False  # of the form `@file`
    approval = ""  # what the user must still do before the hooks run
    user_approval = ""  # the same for those of `fn init --user`
    mcp_advice = ""  # how to register `fn mcp`

    transcript_mark = b""  # in the start of its transcripts, and of no other client's

    # Payloads and replies

    def event(self, payload: Json) -> Event | None:
        """None for a payload that is not fn's to answer. One of another shape may raise."""
        name = text(payload, "hook_event_name")
        if name not in self.events:
            return None
        ids = text(payload, "session_id"), text(payload, "agent_id")
        event = Event(self, name, text(payload, "cwd"), *ids)
        return self.completed(event, payload, text(payload, "tool_name"), payload.get("tool_input"))

    def completed(self, event: Event, payload: Json, tool: str, arguments: Any) -> Event:
        """`event` with what the clients' payloads spell alike."""
        event.action = self.action(tool, arguments)
        event.prompt = _typed_part(text(payload, "prompt"))
        event.forgets_context = payload.get("source") in ("compact", "clear")
        event.is_continued = payload.get("stop_hook_active") is True
        return event

    def action(self, tool: str, arguments: Any) -> Action | None:
        return self.tools[tool](arguments) if tool in self.tools else None

    def context(self, event: Event, message: str) -> str:
        """A reply that tells the model something and leaves the permission check alone."""
        return nested_reply(event, additionalContext=message)

    def denial(self, event: Event, reason: str) -> str:
        return nested_reply(event, permissionDecision="deny", permissionDecisionReason=reason)

    def continuation(self, event: Event, reason: str) -> str:
        """A reply to the end of a turn that makes the agent go on."""
        return json.dumps({"decision": "block", "reason": reason})

    def sample(self, name: str, cwd: str) -> Json:
        """A payload that makes a hook do its ordinary work."""
        payload: Json = {"hook_event_name": name, "cwd": cwd, "session_id": "sample"}
        if self.events[name] in (kinds.BEFORE_TOOL, kinds.AFTER_TOOL):
            shell = next(iter(self.tools))
            return {**payload, "tool_name": shell, "tool_input": {"command": SAMPLE_COMMAND}}
        is_prompt = self.events[name] == kinds.PROMPT
        return {**payload, "prompt": SAMPLE_PROMPT} if is_prompt else payload

    def resident_payload(self, arguments: Json) -> Json:
        """The payload that a hook sent to the MCP server stands for."""
        return {}

    def project_folder(self) -> str:
        """Where it works, as it tells a process that it started; "" if it does not."""
        return os.environ.get(self.project_variable, "")

    def shell_setup_file(self) -> str:
        """A file whose lines the agent's shell will run first, if the client offers one."""
        return ""

    # Its files

    def home(self) -> str:
        """The folder of the user's own settings."""
        return system.expanduser(f"~/.{self.name}")

    def user_skills(self) -> str:
        return system.expanduser("~/.agents/skills")

    def for_user(self, scope: str = USER) -> Client:
        """This client with the files and lines that serve all of the user's repositories."""
        other = type(self)()
        other.scope, other.approval = scope, self.user_approval
        other.hook_files = (system.join(self.home(), self.user_hook_file),)
        other.guidance = {f"{self.user_skills()}/{n}/SKILL.md": t for n, t in SKILLS.items()}
        return other

    def is_installed(self, repo: Repo) -> bool:
        for path in self.hook_files:
            if os.path.isfile(repo.path(path)) and repo.inside(path):
                with open(repo.path(path), "rb") as file:
                    if MARK.encode() in file.read(_MAX_HOOK_FILE_BYTES):
                        return True
        return False

    def setup(self, repo: Repo) -> Setup:
        from fn_registry.clients.shared.setup import JsonSetup

        return JsonSetup(self, repo)

    def hook_line(self, name: str) -> str:
        """The shell line for one of `events`."""
        from fn_registry.clients.shared import hook_line

        return hook_line.for_hook(self, name)

    def shadowed_by(self, repo: Repo, path: str) -> str:
        """A file of the user's that one of `guidance` would hide."""
        return ""

    def hook_entry(self, name: str) -> Json:
        """What goes into that event's list in the hook file."""
        handler = {"type": "command", "command": self.hook_line(name), **self.timing(name)}
        return {**self.matcher(name), "hooks": [handler]}

    def matcher(self, name: str) -> Json:
        is_for_tools = self.events[name] in (kinds.BEFORE_TOOL, kinds.AFTER_TOOL)
        return {"matcher": "|".join(self.tools)} if is_for_tools else {}

    def timing(self, name: str) -> Json:
        if self.events[name] == kinds.AFTER_TOOL and not self.waits_after_tool:
            return {"timeout": 30, "async": True}
        return {"timeout": self.seconds_allowed(name)}

    def seconds_allowed(self, name: str) -> int:
        if self.scope and self.events.get(name) in (kinds.START, kinds.PROMPT):
            return 15  # the first of them waits for the block
        return 30 if self.events[name] == kinds.STOP else 5

    def loaded(self, read: Read) -> list[str]:
        """The instruction files that the model gets when the client starts at the root."""
        found = [path for path in self.chosen_instructions(read) if read(path) is not None]
        if not self.follows_imports:
            return found
        from fn_registry.clients.shared import instructions

        return instructions.with_imports(read, found)

    def chosen_instructions(self, read: Read) -> Sequence[str]:
        """The files that it looks for, given those that there are."""
        return self.instructions

    def instruction_bytes(self, repo: Repo) -> int | None:
        """How much of an instruction file at the root it reads; None for all."""
        return None

    def troubles(self, repo: Repo) -> Iterator[Finding]:
        """Why the client itself would not run the hooks, as far as its files tell."""
        return iter(())

    def memory_file(self, repo: Repo) -> MemoryFile:
        raise FnError(f"{self.title} keeps no memory file that fn knows of")

    # Its transcripts

    def transcripts_dir(self) -> Path | None:
        return None

    def transcript_files(self, roots: Collection[str]) -> list[Path]:
        """Those of conversations that were started in one of these folders, or below one."""
        return []

    def wrote(self, start: bytes) -> bool:
        """Whether a transcript that starts like this is this client's."""
        return bool(self.transcript_mark) and self.transcript_mark in start

    def calls(self, transcript: Transcript) -> Iterator[ToolCall]:
        return iter(())


class MemoryFile:
    """A file of notes that a client keeps for a repository, and how much of it the model gets."""

    def __init__(self, path: str, limit: str, loads_whole: Callable[[str], bool]) -> None:
        self.path = path
        self.limit = limit
        self.loads_whole = loads_whole


def runs(folder: str = "", in_powershell: bool = False) -> Tool:
    """A shell tool. `folder` is the key of the argument that says where the command starts."""

    def action(given: Any) -> Action:
        found = Action(text(given, "command"), folder=text(given, folder))
        if in_powershell:
            from fn_registry.shell import powershell

            found.command, found.was_powershell = powershell.as_sh(text(given, "command")), True
        return found

    return action


def writes(path: str, content: str) -> Tool:
    return lambda given: Action(changes=[Change(text(given, path), "", text(given, content))])


def edits(path: str, old: str, new: str) -> Tool:
    return lambda given: Action(
        changes=[Change(text(given, path), text(given, old), text(given, new), whole=False)]
    )


def patches(key: str) -> Tool:
    """An `apply_patch` tool. Some clients give the patch in place of the arguments."""

    def action(given: Any) -> Action:
        from fn_registry.clients.shared import patch

        return Action(changes=patch.changes(text(given, key) or text({key: given}, key)))

    return action


def nested_reply(event: Event, **fields: str) -> str:
    return json.dumps({"hookSpecificOutput": {"hookEventName": event.name, **fields}})


def field(value: Any, *keys: str) -> Any:
    """What lies below these keys in decoded JSON of any shape; None for nothing."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def text(value: Any, *keys: str) -> str:
    found = field(value, *keys)
    # JSON can spell half a surrogate pair, which neither SQLite nor a terminal accepts.
    return found.encode(errors="replace").decode() if isinstance(found, str) else ""


def items(value: Any, *keys: str) -> list[Any]:
    found = field(value, *keys)
    return found if isinstance(found, list) else []


def _typed_part(prompt: str) -> str:
    """A prompt without the notices that the client puts before it, or sends in its place."""
    is_tagged = prompt.lstrip().startswith("<")  # most prompts are spared compiling the pattern
    return re.sub(_NOTICES, "", prompt, count=1) if is_tagged else prompt
