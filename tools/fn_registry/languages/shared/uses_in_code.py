"""Follows a file's imports to the functions that it uses. Hook path.

A name alone proves little, since `get` and `Run` are everywhere. An edit comes without its file's
imports, so there a call also counts when its name is of several words and only one function has it.
"""

from __future__ import annotations

import os

from fn_registry import languages
from fn_registry.languages.shared.code_lines import without_comments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.languages.shared.entries import E, Lookup

# Keeps what makes up a dotted name or opens a call, and turns the rest into spaces.
_KEPT = b"_.$("
_TO_SPACES = bytes(
    byte if byte > 127 or chr(byte).isalnum() or byte in _KEPT else 32 for byte in range(256)
)
_DEFINERS = frozenset(
    ("def", "class", "func", "function", "const", "let", "var", "fn", "fun", "sub")
)


class Code:
    """The names in some code, found without parsing it."""

    def __init__(self, text: str, path: str, family: str) -> None:
        self.path = path
        self.folder = os.path.dirname(path)
        self.family = family.lstrip(".")
        self.lines = without_comments(text, family)
        spaced = " ".join(self.lines).encode(errors="replace").translate(_TO_SPACES)
        words = spaced.replace(b"(", b"( ").replace(b"...", b" ").decode().split()
        distinct = set(words)
        self.calls = {word[:-1] for word in distinct if word[-1] == "("}
        self.names = {word.rstrip("(") for word in distinct}
        self.defined = {
            words[at].rstrip("(") for at in range(1, len(words)) if words[at - 1] in _DEFINERS
        }

    @property
    def new_calls(self) -> set[str]:
        """The calls of what it does not define, counting methods that have no keyword."""
        headers = (line for line in self.lines if line.endswith("{") and _is_header(line))
        methods = {line.partition("(")[0].rpartition(" ")[2] for line in headers}
        return self.calls - self.defined - methods

    def by_name_alone(self, index: Lookup[E], calls: set[str]) -> list[E]:
        telling = [call for call in calls if "." not in call and _has_several_words(call)]
        namesakes: dict[str, list[E]] = {}
        for entry in index.by_symbol(telling) if telling else ():
            is_callable = entry.kind in ("function", "class")
            if is_callable and languages.family(entry.lang) == self.family:
                namesakes.setdefault(entry.symbol, []).append(entry)
        return [entries[0] for entries in namesakes.values() if len(entries) == 1]


def find(index: Lookup[E], text: str, file_path: str, family: str) -> list[E]:
    code = Code(text, file_path, family)
    if language := languages.for_path(file_path) or languages.get(family):
        found = language.uses(index, code)
    else:
        found = code.by_name_alone(index, {call.rpartition(".")[2] for call in code.new_calls})
    return list({entry.id: entry for entry in found}.values())


def _is_header(line: str) -> bool:
    return line.count("(") == line.count(")") > 0 and "=" not in line.partition("(")[0]


def _has_several_words(name: str) -> bool:
    return "_" in name.strip("_") or not (name[1:].islower() or name.isupper() or len(name) < 2)
