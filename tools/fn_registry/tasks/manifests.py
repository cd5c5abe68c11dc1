"""JSON, TOML and YAML files that hold tasks, where any value may have the wrong type."""

import json
import re
import tomllib
from collections.abc import Callable
from typing import Any

from fn_registry.core import jsonc
from fn_registry.core.tree import UnparsableError
from fn_registry.languages.shared import comments, neighbours

UNPARSABLE = "does not parse"  # how the message about a broken file starts
MAX_VALUE = 500  # keeps expansion linear when variables feed on each other
_MAX_ITEMS = 200
_KEY = re.compile(
    r"""^\[[\w.]*?\.["']?([^"'\].]+)["']?\]|"([^"\n]*)"\s*[:=]|^\s*+'?([\w:.*-]+)'?\s*(?:=|:(?!\S))"""
)


def from_json(path: str, text: str, allows_comments: bool = False) -> dict[str, Any]:
    return _parsed(jsonc.loads if allows_comments else json.loads, path, text)


def from_toml(path: str, text: str) -> dict[str, Any]:
    return _parsed(tomllib.loads, path, text)


def from_yaml(path: str, text: str) -> dict[str, Any]:
    """Every scalar stays text. An alias shares its value, so nothing grows."""
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    try:
        return _parsed(YAML(typ="base", pure=True).load, path, text)
    except (YAMLError, TypeError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or "not valid YAML"
        line = mark.line + 1 if mark else 1
        raise UnparsableError(f"{UNPARSABLE}: {problem}", path, line) from error


def from_any(path: str, text: str) -> dict[str, Any]:
    """By the file's suffix."""
    if path.endswith((".yaml", ".yml")):
        return from_yaml(path, text)
    return from_json(path, text) if path.endswith(".json") else from_toml(path, text)


def _parsed(parse: Callable[[str], Any], path: str, text: str) -> dict[str, Any]:
    try:
        return table(parse(text))
    except json.JSONDecodeError as error:
        problem, line = error.msg, error.lineno
        before = text[: error.pos].rstrip()
        if before.endswith(",") and text[error.pos :].startswith(("}", "]")):
            problem, line = "JSON allows no comma after the last item", before.count("\n") + 1
        raise UnparsableError(f"{UNPARSABLE}: {problem}", path, line) from error
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        problem = f"{UNPARSABLE}: {str(error).partition(' (at ')[0]}"
        last = text.rstrip().count("\n") + 1
        raise UnparsableError(problem, path, int(place[1]) if place else last) from error
    except (RecursionError, ValueError) as error:
        raise UnparsableError(f"{UNPARSABLE}: a value is too deep or too long", path, 1) from error


def table(value: Any, *keys: str) -> dict[str, Any]:
    """The table below these keys, with what YAML's `<<` merges in; empty if there is none."""
    value = neighbours.table(value, *keys)
    merged = [each for each in items(value.get("<<")) if isinstance(each, dict)]
    pairs = (pair for each in (*merged, value) for pair in each.items())
    return {key: each for key, each in pairs if isinstance(key, str) and key != "<<"}


def items(value: Any) -> list[Any]:
    """A list, for a value that may also be given alone."""
    return value[:_MAX_ITEMS] if isinstance(value, list) else [value] if value else []


def texts(value: Any) -> list[str]:
    return [each for each in items(value) if isinstance(each, str)]


def text_of(value: Any) -> str:
    return value if isinstance(value, str) else ""


def is_true(value: Any) -> bool:
    """YAML's scalars stay text here, and runners take its older spellings too."""
    return value is True or text_of(value).lower() in ("true", "yes", "on", "y")


def doc(value: Any) -> comments.Doc:
    return comments.from_docstring(text_of(value).encode(errors="replace").decode())


class Lines:
    """Where each key first stands after a word such as "scripts"."""

    def __init__(self, text: str, after: str) -> None:
        self._lines: dict[str, int] = {}
        start = max(text.find(after), 0)
        first = text.count("\n", 0, start) + 1
        for number, line in enumerate(text.split("\n")[first - 1 :], first):
            for key in _KEY.findall(line[:2000]):
                self._lines.setdefault("".join(key), number)

    def of(self, key: str) -> tuple[int, int]:
        line = self._lines.get(key, 1)
        return line, line


def with_defaults(command: str) -> str:
    """Puts in the default of `{args:default}`, as PDM and Hatch write it."""
    return re.sub(r"\{args(?::([^{}]*))?\}", lambda found: found[1] or "${args}", command)


def is_secret(name: str) -> bool:
    """A variable of such a name is never put into a task's body."""
    return bool(re.search(r"(?i)token|secret|passw|credential|(?:api|access|private)_?key", name))


def value_of(name: str, variables: dict[str, Any]) -> str:
    """A variable's text, if it may stand in a task's body."""
    value = text_of(variables.get(name))
    return "" if is_secret(name) or len(value) > MAX_VALUE else value
