"""What a module imports and defines. It holds no nodes, so that many can be kept."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from tree_sitter import Node

from fn_registry.languages.python.syntax import SYNTAX
from fn_registry.languages.shared import syntax_trees
from fn_registry.languages.shared.parsed import Parsed
from fn_registry.languages.shared.syntax_trees import text_of
from fn_registry.refactor.python import effects, uses

IMPORTS = SYNTAX.imports | {"future_import_statement"}
_MAIN_GUARD = re.compile(r"""__name__ *== *["']__main__|__main__["'] *== *__name__""")


class When(Enum):
    ALWAYS = auto()
    MAYBE = auto()  # under an `if` or a `try`
    TYPING = auto()


class Import(NamedTuple):
    """`from source import name as alias`. A plain `import` has no name."""

    source: str
    name: str = ""
    alias: str = ""

    @property
    def bound(self) -> str:
        return self.alias or self.name or self.source.partition(".")[0]

    @property
    def item(self) -> str:
        return (self.name or self.source) + (f" as {self.alias}" if self.alias else "")


@dataclass
class Outline:
    imports: list[tuple[Import, When]] = field(default_factory=list)
    exported: set[str] | None = None  # its `__all__`
    bases: set[str] = field(default_factory=set)
    watched_classes: set[str] = field(default_factory=set)  # that notice their subclasses
    acts_at: int = 0  # the first line that does something on import
    gives_orders: bool = False  # it has statements that are there only for what they do
    is_script: bool = False

    @property
    def postpones_annotations(self) -> bool:
        return (Import("__future__", "annotations"), When.ALWAYS) in self.imports


def imports_of(statement: Node) -> list[Import]:
    is_future = statement.type == "future_import_statement"
    source = "__future__" if is_future else syntax_trees.field(statement, "module_name")
    if syntax_trees.child(statement, "wildcard_import"):
        return [Import(source, "*")]
    found = []
    for item in statement.children_by_field_name("name"):
        name = syntax_trees.field(item, "name") or text_of(item)
        alias = syntax_trees.field(item, "alias")
        found.append(Import(source, name, alias) if source else Import(name, "", alias))
    return found


def is_typing_block(node: Node) -> bool:
    condition = syntax_trees.field(node, "condition") if node.type == "if_statement" else ""
    return re.fullmatch(r"(?:\w+\.)?TYPE_CHECKING", condition) is not None


def run_on_import(nodes: list[Node], when: When = When.ALWAYS) -> Iterator[tuple[Node, When]]:
    """The statements and the conditions, out of their `if` and `try`."""
    for node in nodes:
        inner = When.MAYBE if when is When.ALWAYS else when
        if is_typing_block(node):
            yield from run_on_import(node.children_by_field_name("consequence"), When.TYPING)
            yield from run_on_import(node.children_by_field_name("alternative"), inner)
        elif node.type in ("if_statement", "try_statement", "block") or "_clause" in node.type:
            if not _MAIN_GUARD.search(syntax_trees.field(node, "condition")):
                yield from run_on_import(uses.code_in(node), inner)
        elif not node.is_extra:
            yield node, when


def of(file: Parsed) -> Outline:
    outline = Outline()
    conditions = (syntax_trees.field(n, "condition") for n in file.top if n.type == "if_statement")
    outline.is_script = file.text.startswith("#!") or any(map(_MAIN_GUARD.search, conditions))
    judge = effects.Judge()
    for node, when in run_on_import(file.top):
        if node.type in IMPORTS:
            for imported in imports_of(node):
                outline.imports.append((imported, when))
                judge.origins[imported.bound] = imported.source
            continue
        if file.source.startswith(b"__all__", node.start_byte):
            listed = re.findall(r"""["'](\w+)["']""", text_of(node))
            outline.exported = {*(outline.exported or ()), *listed}
        elif not outline.acts_at and when is not When.TYPING and judge.acts(node):
            outline.acts_at = node.start_point[0] + 1
        outline.gives_orders |= effects.is_an_order(node)
        _note_class(outline, node.child_by_field_name("definition") or node, file)
    if file.has_error:
        outline.acts_at = outline.acts_at or 1
    return outline


def _note_class(outline: Outline, node: Node, file: Parsed) -> None:
    if node.type != "class_definition":
        return
    bases = syntax_trees.field(node, "superclasses")
    outline.bases.update(re.findall(r"\w+", bases))
    has_hook = file.source.find(b"__init_subclass__", node.start_byte, node.end_byte) >= 0
    has_metaclass = re.search(r"metaclass *=(?! *(?:abc\.)?ABCMeta)", bases)
    if has_hook or has_metaclass or "__subclasses__" in file.text:
        outline.watched_classes.add(syntax_trees.field(node, "name"))
