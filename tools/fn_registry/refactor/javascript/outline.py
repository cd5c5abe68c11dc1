"""What a file imports, declares and exports at its top level."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from tree_sitter import Node

from fn_registry.languages.javascript.exports import DEFAULT
from fn_registry.languages.javascript.language import declarators
from fn_registry.languages.shared.parsed import Parsed
from fn_registry.languages.shared.syntax_trees import ancestors, child, field, text_of
from fn_registry.refactor.javascript import names

WHOLE = "*"
VARIABLES = ("lexical_declaration", "variable_declaration")
TYPES = ("type_alias_declaration", "interface_declaration")
HOISTED = ("function_declaration", "generator_function_declaration")
_COMMON = re.compile(rb"\brequire\(|\bmodule\.exports\b|(?m:^exports\.)")
_WORD = re.compile(r"[\w$]+")
_REQUIRE = re.compile(r"""require\(\s*["']([^"']+)["']\s*\)(?:\.([\w$]+))?""")


class Binding(NamedTuple):
    name: str  # in the other module: `DEFAULT`, `WHOLE` or a plain one
    local: str
    node: Node
    is_type: bool = False


class Import(NamedTuple):
    statement: Node
    specifier: str
    bindings: list[Binding]
    braces: Node | None = None
    is_type: bool = False


class Outline:
    def __init__(self, file: Parsed) -> None:
        assert file.root
        self.file, self.path, self.root, self.source = file, file.path, file.root, file.source
        self.statements = [n for n in file.top if n.type not in ("comment", "hash_bang_line")]

    def place(self, node: Node) -> str:
        return f"{self.path}:{node.start_point[0] + 1}"

    @cached_property
    def imports(self) -> list[Import]:
        return [found for node in self.statements if (found := import_of(node))]

    @cached_property
    def imported(self) -> dict[str, tuple[Import, Binding]]:
        return {b.local: (found, b) for found in self.imports for b in found.bindings}

    @cached_property
    def directives(self) -> list[Node]:
        found = []
        for node in self.statements:
            if node.type != "expression_statement" or node.children[0].type != "string":
                break
            found.append(node)
        return found

    @cached_property
    def keyword(self) -> str:
        """Which of `import` and `require` it has shown that it writes; "" for neither."""
        if any(node.type in ("import_statement", "export_statement") for node in self.statements):
            return "import"
        starts = (found.start() for found in _COMMON.finditer(self.source))
        nodes = (self.root.descendant_for_byte_range(at, at + 1) for at in starts)
        return "require" if any(node and node.type == "identifier" for node in nodes) else ""

    @cached_property
    def declarations(self) -> dict[str, list[Node]]:
        """By name, the statements that declare it. Imports are not among them."""
        found: dict[str, list[Node]] = {}
        for node in self.statements:
            for name in () if import_of(node) else declared_by(node):
                found.setdefault(name, []).append(node)
        return found

    @cached_property
    def exports(self) -> dict[str, str]:
        """Each exported name, and the local one behind it if there is one."""
        found: dict[str, str] = {}
        is_replaced = False  # `exports` is then no longer what the module gives
        for node in self.statements:
            if (target := assignment_of(node)[0]) == "module.exports":
                found, is_replaced = {}, True
            if not (is_replaced and target.startswith("exports.")):
                found.update(_exported_by(node))
        return {name: local if _WORD.fullmatch(name) else "" for name, local in found.items()}

    def exported_as(self, local: str) -> list[str]:
        found = (name for name, own in self.exports.items() if own == local)
        return sorted(found, key=lambda name: (name != local, name == DEFAULT))

    def uses(self, name: str) -> list[Node]:
        """Of a top-level name, outside what declares or imports it."""
        own = [*self.declarations.get(name, ())]
        own += [self.imported[name][0].statement] if name in self.imported else []
        found = names.at_top_level(self.root, self.source, name)
        return [node for node in found if not any(names.holds(one, node) for one in own)]

    def has_name(self, name: str) -> bool:
        return any(names.occurrences(self.root, self.source, name))

    def needs(self, statement: Node) -> list[str]:
        """The file's other top-level names that a statement uses."""
        own = set(declared_by(statement))
        known = (
            n for n in names.spelt_in(statement) if n in self.declarations or n in self.imported
        )
        return [
            name
            for name in known
            if name not in own and any(names.holds(statement, use) for use in self.uses(name))
        ]

    def all_needs(self, statement: Node) -> list[str]:
        """Also those that they use in turn."""
        found = self.needs(statement)
        for name in found:  # it grows
            for other in self.declarations.get(name, ()):
                found += [n for n in self.needs(other) if n not in found]
        return [name for name in found if name not in declared_by(statement)]


@lru_cache(maxsize=16)
def of(file: Parsed) -> Outline:
    return Outline(file)


def inner(statement: Node) -> Node:
    """Without its `export`."""
    return statement.child_by_field_name("declaration") or statement


def top_of(node: Node) -> Node:
    return [node, *ancestors(node)][-2]


def items(braces: Node) -> list[Node]:
    return [node for node in braces.named_children if node.type != "comment"]


def declared_by(statement: Node) -> list[str]:
    node = inner(statement)
    if node.type in ("ambient_declaration", "expression_statement") and node.named_child_count:
        node = node.named_children[0]
        if node.type not in (*VARIABLES, "internal_module", "function_signature"):
            return []
    if node.type not in VARIABLES:
        return [name] if (name := field(node, "name")) else []
    patterns = filter(None, (one.child_by_field_name("name") for one in declarators(node)))
    return [name for pattern in patterns for name in names.spelt_in(pattern)]


def assignment_of(statement: Node) -> tuple[str, Node | None]:
    """The target and the value, if the statement assigns."""
    node = statement.named_child(0) if statement.type == "expression_statement" else None
    if node is None or node.type != "assignment_expression":
        return "", None
    return field(node, "left"), node.child_by_field_name("right")


def import_of(statement: Node) -> Import | None:
    if statement.type == "import_statement":
        return _es_import(statement)
    if statement.type == "expression_statement":
        bare = _REQUIRE.fullmatch(text_of(statement).rstrip(";"))
        return Import(statement, bare[1], []) if bare else None
    if statement.type not in VARIABLES or len(found := declarators(statement)) != 1:
        return None
    value, target = (found[0].child_by_field_name(part) for part in ("value", "name"))
    is_call = value is not None and value.type in ("call_expression", "member_expression")
    if not (target and is_call and (required := _REQUIRE.fullmatch(text_of(value)))):
        return None
    if target.type == "identifier":
        whole = Binding(required[2] or DEFAULT, text_of(target), target)
        return Import(statement, required[1], [whole])
    bindings = [
        Binding(field(item, "key") or text_of(item), field(item, "value") or text_of(item), item)
        for item in items(target)
    ]
    is_plain = all(_WORD.fullmatch(b.name + b.local) for b in bindings)
    if required[2] or target.type != "object_pattern" or not is_plain:
        return None
    return Import(statement, required[1], bindings, target)


def _es_import(statement: Node) -> Import:
    is_type, clause = child(statement, "type") is not None, child(statement, "import_clause")
    if required := child(statement, "import_require_clause"):
        name = required.named_children[0]
        whole = Binding(WHOLE, text_of(name), name, is_type)
        return Import(statement, field(required, "source")[1:-1], [whole], None, is_type)
    bindings, braces = [], None
    for part in items(clause) if clause else ():
        if part.type == "identifier":
            bindings.append(Binding(DEFAULT, text_of(part), part, is_type))
        elif part.type == "namespace_import":
            bindings.append(Binding(WHOLE, text_of(part.named_children[-1]), part, is_type))
        else:
            braces = part
            for item in items(part):
                name_there, is_marked = field(item, "name"), child(item, "type") is not None
                local = field(item, "alias") or name_there
                bindings.append(Binding(name_there, local, item, is_type or is_marked))
    return Import(statement, field(statement, "source")[1:-1], bindings, braces, is_type)


def _local(value: Node | None) -> str:
    return text_of(value) if value and value.type in ("identifier", names.SHORTHAND) else ""


def _assigned(name: str, value: Node | None) -> tuple[str, str]:
    """`exports.default` is not what `require` returns."""
    return name, "" if name == DEFAULT else _local(value)


def _exported_by(statement: Node) -> Iterator[tuple[str, str]]:
    target, value = assignment_of(statement)
    if target == "module.exports" and value and value.type == "object":
        for item in items(value):
            name = field(item, "key") or field(item, "name") or text_of(item)
            yield _assigned(name, item.child_by_field_name("value") or item)
    elif target == "module.exports":
        yield DEFAULT, _local(value)
    elif target.startswith(("exports.", "module.exports.")):
        yield _assigned(target.partition("exports.")[2], value)
    elif statement.type == "export_statement":
        yield from _es_exports(statement)


def _es_exports(statement: Node) -> Iterator[tuple[str, str]]:
    if clause := child(statement, "export_clause"):
        is_passed_on = statement.child_by_field_name("source") is not None
        for item in items(clause):
            name = field(item, "name")
            is_own = not (is_passed_on or child(statement, "type") or child(item, "type"))
            yield field(item, "alias") or name, name if is_own else ""
    elif child(statement, DEFAULT):
        own = declared_by(statement) or [_local(statement.child_by_field_name("value"))]
        yield DEFAULT, own[0]
    elif whole := child(statement, "namespace_export"):
        yield text_of(whole.named_children[-1]), ""
    else:
        yield from ((name, name) for name in declared_by(statement))
