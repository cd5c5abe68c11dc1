"""fn's entries among the user's, in a JSON file that lists hooks by event.

An entry is a handler or, in most clients, a group with a matcher and a list "hooks" of handlers.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from fn_registry.clients import MARK
from fn_registry.clients.shared.json_file import JsonFile

Entry = dict[str, Any]
Place = tuple[int, int]  # of an entry in its event's list, and of a handler in that entry

SERVER = "fn"
RESIDENT_TOOL = "fn_hook"  # the unlisted tool through which the server answers a hook


class HookFile:
    def __init__(self, file: JsonFile, events: Iterable[str]) -> None:
        self.file = file
        self._events = list(events)

    def handlers(self) -> Iterator[tuple[str, Place, Entry]]:
        """Every handler of the events that fn uses, with its event."""
        for event in self._events:
            for outer, entry in enumerate(self._entries(event)):
                for inner, handler in enumerate(_handlers(entry)):
                    yield event, (outer, inner), handler

    def ours(self) -> dict[str, Entry]:
        return {event: handler for event, _, handler in self.handlers() if is_ours(handler)}

    def set_ours(self, wanted: Mapping[str, Entry]) -> None:
        """Make fn's entries exactly these, one an event. No other moves if that can be helped."""
        hooks, had_ours = self.file.section("hooks"), bool(self.ours())
        for event in self._events:
            old, new = self._entries(event), []
            unplaced = [wanted[event]] if event in wanted else []
            for entry in old:
                theirs = [handler for handler in _handlers(entry) if not is_ours(handler)]
                if theirs == _handlers(entry):
                    new.append(entry)
                elif theirs:
                    new.append({**entry, "hooks": theirs})
                elif unplaced:
                    new.append(unplaced.pop())
            if new or unplaced:
                hooks[event] = new + unplaced
            elif old:
                del hooks[event]
        if hooks:
            self.file.data["hooks"] = hooks
        elif had_ours:
            del self.file.data["hooks"]

    def _entries(self, event: str) -> list[Entry]:
        entries: list[Entry] = self.file.section("hooks").get(event, [])
        if not _are_objects(entries) or not all(_are_objects(_handlers(e)) for e in entries):
            raise self.file.refusal(f'"{event}" must be a list of objects, as must their "hooks"')
        return entries


def line_of(handler: Entry) -> str:
    return str(handler.get("command", handler.get("bash", "")))


def is_resident(handler: Entry) -> bool:
    return (handler.get("type"), handler.get("tool")) == ("mcp_tool", RESIDENT_TOOL)


def is_ours(handler: Entry) -> bool:
    return is_resident(handler) or line_of(handler).startswith(MARK)


def _handlers(entry: Entry) -> list[Entry]:
    handlers: list[Entry] = entry.get("hooks", [entry])
    return handlers


def _are_objects(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)
