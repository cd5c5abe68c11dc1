"""The one type that every reader produces and the index stores."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal

from fn_registry.core.text import without_controls

# "script" is a file that is executed; "task" is a Make target, just recipe or package script.
# "missing" is a card whose source is gone, or no longer has its `symbol`.
Kind = Literal["function", "class", "method", "script", "task", "missing"]
# "package" is what only its own package or crate may call, "private" only its file or class, and
# "local" only the function that it is nested in.
Visibility = Literal["public", "package", "private", "local"]

_NOT_IN_JSON = ("body", "runner", "package", "form", "yields_id", "definition")

_TEXTS = (
    *("symbol", "description", "signature", "native", "module", "owner", "replaced_by", "tags"),
    *("params", "output", "version", "uses_functions", "replaces", "notes", "example", "extra"),
)


@dataclass(frozen=True, slots=True, kw_only=True, init=False, repr=False, eq=False)
class Located:
    """Which definition it is, and whether to point at it: the least that the index is asked for."""

    id: str = ""  # set when it is registered, not by the source readers
    name: str
    path: str  # the source, relative to the root; the card, if there is no source
    kind: Kind = "function"
    symbol: str = ""  # the name as the source spells it; "Class.method" for a method
    line: int = 1
    end_line: int = 1
    visibility: Visibility = "public"
    overrides: bool = False  # its name and shape are set by a base class or an interface
    deprecated: bool = False


@dataclass(frozen=True, slots=True, kw_only=True, init=False, repr=False, eq=False)
class Record(Located):
    """What a hook knows of a function. It gets a `store.reader.Entry`, which has these fields."""

    lang: str
    description: str = ""
    signature: str = ""
    usage: str = ""  # the line to type or import, set when it is registered
    native: str = ""  # the import line or command that works without fn, from the root
    runner: str = ""  # the program that starts a task, or a script that is not executable
    card: str = ""

    owner: str = ""  # the class, type or function that holds it: `symbol` less its last part
    listed: bool = True  # whether it is on the block, the pages and plain `fn list`
    is_test_helper: bool = False
    replaced_by: str = ""  # an id from a card, or a name from a deprecation mark

    # What its language spells an import from, for any file or folder: see `languages.usage`.
    module: str = ""  # what an import names: `pkg.text`, `example.com/app/text`, `./src/text.js`
    package: str = ""  # the folder of its package, crate or Go module
    form: str = ""  # the language's own word for how it is imported or run

    # The name that the user gave another checkout, if it is from there; `path` is then absolute.
    library: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Function(Record):
    body: str = ""  # only for matching: functions loaded from the index come without it
    # Of a sort that 0.2.0 did not list, so it never takes an id from a sort that it did.
    yields_id: bool = False
    # Its `languages.parsed.Definition`, straight from a reader only. It holds a whole parse tree.
    definition: Any = field(default=None, compare=False, repr=False)

    domain: str = ""  # set when it is registered
    # The folder of one that `include` does not name. Like `library`, it enters no committed file.
    submodule: str = ""

    # From a card.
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

    def __post_init__(self) -> None:
        """No reader or card can put a control character on a page or a terminal."""
        for name in _TEXTS:
            if (value := getattr(self, name)) and (clean := _cleaned(value)) is not value:
                object.__setattr__(self, name, clean)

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
        data = {key: getattr(self, key) for key in keys if key not in _NOT_IN_JSON}
        return {**data, "params": [{"name": name, "desc": desc} for name, desc in self.params]}


def _cleaned(value: Any) -> Any:
    if isinstance(value, str):
        return value if value.replace("\n", "").isprintable() else without_controls(value)
    if isinstance(value, dict):
        return {_cleaned(key): _cleaned(each) for key, each in value.items()}
    return type(value)(map(_cleaned, value)) if isinstance(value, tuple | list) else value


def make_id(name: str, lang: str, domain: str) -> str:
    return f"{name}_{lang}_{domain}"
