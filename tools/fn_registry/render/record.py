"""Reads an earlier choice back from the generated files, which are its only record.

In the shipped layouts the visible lines say it all. A user's template may show the functions in any
way, so its output gets a comment with the ids as well.
"""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping

from fn_registry import languages
from fn_registry.core.function import Function, make_id
from fn_registry.core.names import snake_case
from fn_registry.sources.discovery import domain_of

_COMMENT = re.compile(r"<!-- fn:ids:(\w+) (.*)-->")
_LINE = re.compile(r"[-*] +`([^`]+)`(?: in `([^`]+)`|(: `))?")
_MAP_LINE = re.compile(r"[-*] +`([^`]+)`: `([^`]+)`")
_SHELL_PARAMETERS = re.compile(r"^([\w:.-]+) [<\[].*")
_NAME = re.compile(r"(?:(\w+)[.#]|(\w+)::)?([\w$?!]+)(?:<[^()]*>|\[[^()]*\])?(?:\(|$)")


def comment(name: str, ids: Iterable[str]) -> str:
    return f"<!-- fn:ids:{name} {''.join(f'{function_id} ' for function_id in ids)}-->\n"


def from_comments(name: str, lines: Iterable[str]) -> list[str] | None:
    """None if there is no such comment. A merge conflict leaves two, and both count."""
    found = [m[2] for line in lines if (m := _COMMENT.fullmatch(line.strip())) and m[1] == name]
    return " ".join(found).split() if found else None


def visible(lead: str, lines: Iterable[str]) -> list[str]:
    """The ids in code spans that directly follow `lead`, a pattern, at the start of a line."""
    return [found[1] for line in lines if (found := re.match(rf"{lead} +`([^`]+)`", line))]


class Lines:
    """Tells which function a line of the block is for, mostly without an id."""

    def __init__(self, functions: Mapping[str, Function]) -> None:
        self._functions = functions
        ranked = sorted(functions.values(), key=lambda function: function.id, reverse=True)
        self._by_command = {f.usage: f.id for f in ranked if f.is_command}
        self._by_place = {(f.path, bare_name(f)): f.id for f in ranked if not f.is_command}

    def needs_id(self, function: Function, call: str) -> bool:
        place = "" if function.is_command else function.path
        return "`" in call + place or self._id_of(call, place) != function.id

    def listed(self, lines: Iterable[str]) -> list[str]:
        found = filter(None, map(_LINE.match, lines))
        return [self._id_of(line[1], line[2] or "") for line in found if not line[3]]

    def mapped(self, lines: Iterable[str]) -> Iterator[str]:
        for line in filter(None, map(_MAP_LINE.match, lines)):
            places = ((line[1], name) for name in line[2].split())
            yield from (self._by_place[place] for place in places if place in self._by_place)

    def can_map(self, function: Function) -> bool:
        name = bare_name(function)
        is_plain = bool(re.fullmatch(r"[^`\s]+", name)) and "`" not in function.path
        return is_plain and self._by_place.get((function.path, name)) == function.id

    def _id_of(self, first: str, path: str) -> str:
        """Worked out, and not looked up, so that a function that has moved can be followed."""
        if path:
            found = _NAME.search(_SHELL_PARAMETERS.sub(r"\1", first))
            owner, name = (found[1] or found[2] or "", found[3]) if found else ("", "")
            # A method's signature may lack its class, which then mostly names the file.
            owners = (owner, "", posixpath.basename(path).partition(".")[0])
            names = (snake_case(f"{each}.{name}" if each else name) for each in owners)
            ids = [make_id(each, languages.of_path(path), domain_of(path)) for each in names]
            return next((each for each in ids if each in self._functions), ids[0])
        words = first.split(" ")
        starts = (" ".join(words[:end]) for end in range(len(words), 0, -1))
        commands = (self._by_command[start] for start in starts if start in self._by_command)
        return first if first in self._functions else next(commands, first)


def bare_name(function: Function) -> str:
    return function.symbol.rpartition(".")[2]
