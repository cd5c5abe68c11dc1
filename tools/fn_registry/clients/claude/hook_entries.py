"""fn's entries in the client's settings and in .mcp.json."""

import json
from collections.abc import Iterator
from typing import Any

from fn_registry.clients.claude import hook_protocol as protocol
from fn_registry.clients.claude import paths
from fn_registry.clients.claude.settings import JsonFile
from fn_registry.clients.launcher import MARK
from fn_registry.core.repo import Repo

Handler = dict[str, Any]

SERVER = "fn"
RESIDENT_TOOL = "fn_hook"
EVENTS = (
    protocol.SESSION_START,
    protocol.PROMPT,
    protocol.SUBAGENT_START,
    protocol.BEFORE_TOOL,
    protocol.AFTER_TOOL,
)

_TOOL_EVENTS = (protocol.BEFORE_TOOL, protocol.AFTER_TOOL)

# Finds fn's shared folder. Git is asked only in a worktree, a submodule or a subfolder.
_FIND_RECORD = "d=.git/fn; [ -d $d ] || d=$(git rev-parse --git-common-dir 2>/dev/null)/fn"
_WITHOUT_GIT = '[ "$d" = /fn ] && d=.fn'
_ENTER = f'{MARK} exec 2>/dev/null; cd "${paths.PROJECT_VARIABLE}"'
# The record runs in a subshell, as a damaged one would exit 2, which blocks the call. Output of
# the fn on PATH counts only on success, because another program has that name too.
_RUN = '(. "$d/hook.sh") || { o=$(fn hook) && printf %s "$o"; }; exit 0'
_YIELD_TO_RESIDENT = (
    f"l={paths.LOCAL_SETTINGS}; [ -f $l ] && grep -q '\"{RESIDENT_TOOL}\"' $l && exit 0"
)


def command_handler(event: str) -> Handler:
    yielding = [_YIELD_TO_RESIDENT] if event == protocol.BEFORE_TOOL else []
    command = "; ".join([_ENTER, *yielding, _FIND_RECORD, _WITHOUT_GIT, _RUN])
    if event == protocol.AFTER_TOOL:
        return {"type": "command", "command": command, "timeout": 30, "async": True}
    return {"type": "command", "command": command, "timeout": 5}


def resident_handler() -> Handler:
    keys = ("hook_event_name", "tool_name", "tool_input", "cwd", "session_id", "agent_id")
    return {
        "type": "mcp_tool",
        "server": SERVER,
        "tool": RESIDENT_TOOL,
        # The client would otherwise hold a call back for the seconds the server takes to start.
        "timeout": 0.5,
        "input": {key: f"${{{key}}}" for key in keys},
    }


def resident_payload(arguments: dict[str, Any]) -> dict[str, Any]:
    """The payload that `resident_handler` was filled from. Objects arrive as JSON text."""
    tool_input = arguments["tool_input"]
    return {
        **arguments,
        "tool_input": json.loads(tool_input) if isinstance(tool_input, str) else tool_input,
    }


def server_entry() -> dict[str, Any]:
    start = '[ -x "$d/bin/fn" ] && exec "$d/bin/fn" mcp; exec fn mcp'
    return {"command": "sh", "args": ["-c", f"{MARK} {_FIND_RECORD}; {_WITHOUT_GIT}; {start}"]}


def is_our_server(entry: Any) -> bool:
    return isinstance(entry, dict) and MARK in str(entry.get("args"))


def is_resident(handler: Handler) -> bool:
    return (handler.get("type"), handler.get("tool")) == ("mcp_tool", RESIDENT_TOOL)


def is_ours(handler: Handler) -> bool:
    return is_resident(handler) or str(handler.get("command")).startswith(MARK)


def handlers(settings: JsonFile) -> Iterator[tuple[str, Handler]]:
    """Every handler of the events that fn uses, with its event."""
    for event in EVENTS:
        for group in _groups(settings, event):
            yield from ((event, handler) for handler in group.get("hooks", []))


def ours(settings: JsonFile) -> dict[str, Handler]:
    return {event: handler for event, handler in handlers(settings) if is_ours(handler)}


def command_answers(project: Repo) -> bool:
    """Whether a client started in `project` has a command hook there that does not stand down."""
    shared, personal = (JsonFile(project, path) for path in (paths.SETTINGS, paths.LOCAL_SETTINGS))
    handler = (ours(shared) | ours(personal)).get(protocol.BEFORE_TOOL)
    return handler is not None and not is_resident(handler)


def set_ours(settings: JsonFile, wanted: dict[str, Handler]) -> None:
    """Make fn's handlers exactly these, one an event, and leave all others as they are."""
    hooks = settings.section("hooks")
    had_ours = bool(ours(settings))
    for event in EVENTS:
        groups = _groups(settings, event)
        present = [h for group in groups for h in group.get("hooks", []) if is_ours(h)]
        if present == ([wanted[event]] if event in wanted else []):
            continue
        kept = [group for group in map(_without_ours, groups) if group is not None]
        if event in wanted:
            matcher = {"matcher": "|".join(protocol.TOOLS)} if event in _TOOL_EVENTS else {}
            kept.append({**matcher, "hooks": [wanted[event]]})
        hooks[event] = kept
        if not kept:
            del hooks[event]
    if hooks:
        settings.data["hooks"] = hooks
    elif had_ours:
        del settings.data["hooks"]


def _without_ours(group: dict[str, Any]) -> dict[str, Any] | None:
    theirs = [handler for handler in group.get("hooks", []) if not is_ours(handler)]
    if theirs == group.get("hooks", []):
        return group
    return {**group, "hooks": theirs} if theirs else None


def _groups(settings: JsonFile, event: str) -> list[dict[str, Any]]:
    groups: list[dict[str, Any]] = settings.section("hooks").get(event, [])
    if not _is_list_of_objects(groups) or not all(
        _is_list_of_objects(g.get("hooks", [])) for g in groups
    ):
        raise settings.refusal(f'"{event}" must be a list of objects that each have a list "hooks"')
    return groups


def _is_list_of_objects(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)
