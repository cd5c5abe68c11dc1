"""The one type that every reader produces and the index stores."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal

# "script" is a file that is executed; "task" is a Make target, just recipe or package script.
# "missing" is a card whose source is gone, or no longer has its `symbol`.
Kind = Literal["function", "class", "method", "script", "task", "missing"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Function:
    name: str
    lang: str
    path: str  # the source, relative to the root; the card, if there is no source
    kind: Kind = "function"
    symbol: str = ""  # the name as the source spells it; "Class.method" for a method
    description: str = ""
    signature: str = ""
    line: int = 1
    end_line: int = 1
    native: str = ""  # the import line or command that works without fn, from the root
    runner: str = ""  # the program that starts a task, or a script that is not executable
    body: str = ""  # only for matching: functions loaded from the index come without it

    # Set when a function is registered, not by the source readers.
    id: str = ""
    domain: str = ""
    usage: str = ""  # the line to type or import

    # From a card.
    card: str = ""
    groups: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    params: tuple[tuple[str, str], ...] = ()  # name, description
    output: str = ""
    version: str = ""
    created: str = ""  # ISO date
    uses_functions: tuple[str, ...] = ()
    replaces: tuple[str, ...] = ()
    notes: str = ""  # the card's Markdown, or the rest of a doc comment
    example: str = ""
    extra: dict[str, Any] = field(default_factory=dict)  # other front-matter fields, as typed

    @property
    def origin(self) -> str:
        """The file whose reading produced this function."""
        return self.card or self.path

    @property
    def has_source(self) -> bool:
        return self.path != self.card

    @property
    def missing_symbol(self) -> str:
        return f"{self.path} has no `{self.symbol}`; correct `symbol`, or delete the card"

    @property
    def is_command(self) -> bool:
        return self.kind in ("script", "task")

    def as_json(self) -> dict[str, Any]:
        """What `fn list`, `fn show` and the MCP tools give."""
        first = ("id", "name", "lang", "domain", "description", "signature", "path", "usage")
        keys = dict.fromkeys((*first, *(f.name for f in fields(self))))
        data = {key: getattr(self, key) for key in keys if key not in ("body", "runner")}
        return {**data, "params": [{"name": name, "desc": desc} for name, desc in self.params]}


def make_id(name: str, lang: str, domain: str) -> str:
    return f"{name}_{lang}_{domain}"
