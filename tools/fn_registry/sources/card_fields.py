"""A card's fields, read as people type them and checked."""

import difflib
import re
import unicodedata
from datetime import datetime
from typing import Any

from fn_registry.core.errors import FnError
from fn_registry.sources.frontmatter import FrontMatter

REQUIRED = ("name", "lang", "domain", "description")
_READ = (
    *REQUIRED,
    *("signature", "tags", "group", "version", "created", "params", "output", "symbol"),
    *("uses_functions", "entry_point", "dir_path", "replaces"),
)
# Documented, and shown as they were typed.
_SHOWN = ("uses_types", "framework", "repo_url", "deprecated", "replaced_by")

# It becomes part of an id, a file name and a command, so it must be harmless in all three.
_WORD = re.compile(r"\w[\w+-]*(\.[\w+-]+)*")
_MAX_WORD = 150


def is_word(text: str) -> bool:
    return len(text.encode()) <= _MAX_WORD and bool(_WORD.fullmatch(text))


class CardFields:
    def __init__(self, matter: FrontMatter) -> None:
        self._values: dict[str, Any] = {}
        self._lines: dict[str, int] = {}
        for typed, value in matter.fields.items():
            plain = re.sub(r"[ -]", "_", typed.strip().lower())
            key = plain if plain in _READ + _SHOWN else typed
            if key in self._values:
                raise FnError(f"`{key}` is given twice; keep one", line=matter.lines[typed])
            is_null = value in ("~", "null") and key not in REQUIRED
            self._values[key], self._lines[key] = "" if is_null else value, matter.lines[typed]
        self._check_required()

    def line(self, key: str) -> int:
        return self._lines.get(key, 1)

    def error(self, key: str, message: str) -> FnError:
        return FnError(f"`{key}` {message}", line=self.line(key))

    def extra(self) -> dict[str, Any]:
        return {key: value for key, value in self._values.items() if key not in _READ}

    def text(self, key: str) -> str:
        """One line, however it was wrapped."""
        value = self._values.get(key) or ""
        if not isinstance(value, str):
            raise self.error(key, "must be text; put the value in double quotes")
        return " ".join(value.split())

    def items(self, key: str, separator: str = ",") -> tuple[str, ...]:
        """A list, or one text with its items between separators."""
        value = self._values.get(key) or []
        items = value.split(separator) if isinstance(value, str) else value
        if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
            raise self.error(key, "must be a list of text; quote an item that has a colon")
        return tuple(dict.fromkeys(item.strip() for item in items if item.strip()))

    def word(self, key: str, typed: str) -> str:
        word = unicodedata.normalize("NFC", typed)
        if not is_word(word):
            example = "_".join(re.findall(r"\w+", word))[:60] or "my_name"
            rule = f"may hold only letters, digits, `_`, `-` and inner dots, at most {_MAX_WORD}"
            raise self.error(key, f"{rule}; write `{example}`")
        return word

    def deprecation(self) -> tuple[bool, str]:
        """Whether it is deprecated, and for what. A reason, such as "since 2.0", counts as yes."""
        mark, successor = (self._values.get(key) or "" for key in ("deprecated", "replaced_by"))
        successor = successor.strip().strip("[]`") if isinstance(successor, str) else ""
        is_denied = str(mark).strip().lower() in ("false", "no", "off", "0", "falso")
        return not is_denied and bool(mark or successor), successor

    def domain(self) -> str:
        domains = self.items("domain")
        if len(domains) != 1:
            raise self.error("domain", "must be one word; list any others under `group`")
        return self.word("domain", domains[0].lower())

    def groups(self) -> tuple[str, ...]:
        names = ("-".join(group.lower().split()) for group in self.items("group"))
        return tuple(dict.fromkeys(self.word("group", name) for name in names))

    def created(self) -> str:
        if not (typed := self.text("created")):
            return ""
        year_first = re.sub(
            r"^(\d{4})[-/.](\d\d?)[-/.](\d\d?)\b", lambda m: f"{m[1]}-{m[2]:0>2}-{m[3]:0>2}", typed
        )
        try:
            return datetime.fromisoformat(year_first).date().isoformat()
        except ValueError as error:
            raise self.error("created", f"must be a date as YYYY-MM-DD, not `{typed}`") from error

    def params(self) -> tuple[tuple[str, str], ...]:
        value = self._values.get("params") or []
        if isinstance(value, str):
            value = list(self.items("params"))
        if isinstance(value, dict):
            is_one = "name" in value and value.keys() & {"desc", "description"}
            value = [value] if is_one else [{"name": k, "desc": v} for k, v in value.items()]
        return tuple(map(self._param, value))

    def _param(self, item: Any) -> tuple[str, str]:
        if isinstance(item, str):
            return item.strip(), ""
        name = description = None
        if isinstance(item, dict):
            plain = {key.lower(): value for key, value in item.items()}
            name, description = plain.get("name"), plain.get("desc", plain.get("description", ""))
            if name is None and len(item) == 1:
                [(name, description)] = item.items()
        if not isinstance(name, str) or not isinstance(description, str):
            raise self.error("params", "must be a list whose items have `name` and `desc` as text")
        return " ".join(name.split()), " ".join(description.split())

    def _check_required(self) -> None:
        for key in REQUIRED:
            value = self._values.get(key)
            if value.strip() if isinstance(value, str) else value:
                continue
            if key in self._values:
                raise self.error(key, "is empty; fill it in, in quotes if it starts with `#`")
            if near := difflib.get_close_matches(key, self.extra(), n=1, cutoff=0.65):
                message = f"the card has no `{key}`; is `{near[0]}` meant to be it?"
                raise FnError(message, line=self.line(near[0]))
            raise FnError(f"the card has no `{key}`; add a line `{key}: ...`", line=1)
