"""Go's scopes and names. Hook path."""

from __future__ import annotations

import posixpath

from fn_registry.languages.go import modules
from fn_registry.languages.shared.meanings import WILDCARD, Declared, Meaning, constant
from fn_registry.languages.shared.syntax import Syntax, roles, words
from fn_registry.languages.shared.syntax_trees import child, field, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from tree_sitter import Node

    from fn_registry.languages.shared.meanings import Key, Site


class GoSyntax(Syntax):
    functions = words("function_declaration method_declaration func_literal")
    scopes = words("""block if_statement for_statement expression_switch_statement expression_case
        type_switch_statement type_case default_case communication_case function_type""")
    blocks = words("block statement_list")
    names = words("identifier type_identifier")
    outside_names = words("package_identifier")
    members = words("field_identifier label_name")
    accesses = words("selector_expression qualified_type")
    strings = words("interpreted_string_literal raw_string_literal")
    literals = words("int_literal float_literal imaginary_literal rune_literal true false nil")
    wrappers = Syntax.wrappers | words("expression_list literal_element")
    parameters = words("parameter_declaration")
    patterns = words("expression_list")
    punctuated = words("for_clause")
    places = roles(
        declares="type_spec.name",
        declares_after="""short_var_declaration.left var_spec.name const_spec.name
            parameter_declaration.name variadic_parameter_declaration.name
            type_switch_statement.alias""",
        generic="type_parameter_declaration.name",
        inherits="literal_element>identifier",
        member="qualified_type.name",
        ask="range_clause.left receive_statement.left keyed_element.key",
    )
    receivers = frozenset()
    builtins = words("""_ any append bool byte cap clear close comparable complex copy delete error
        float32 float64 int int8 int16 int32 int64 len make max min new panic print println recover
        rune string uint uint8 uint16 uint32 uint64 uintptr""")
    escapes = words("goto recover")
    exits = words("return defer")
    constant_makers = r"regexp\.MustCompile"
    copies_arguments = True
    has_packages = True
    declaration = "{name} := {call}"
    statement = "{call}"

    def role_of(self, parent: Node, node: Node) -> str:
        if parent.type != "keyed_element":
            return "declares_after" if child(parent, ":=") else ""
        return "" if _has_keys(parent, text_of(node)) else "member"

    def can_declare(self, name: str) -> bool:
        return name != "_"

    def receiver(self, function: Node) -> tuple[Node, str] | None:
        listed = function.child_by_field_name("receiver")
        declaration = child(listed, "parameter_declaration") if listed else None
        return (listed, field(declaration, "name")) if listed and declaration else None

    def declared(self, node: Node) -> Iterable[Declared]:
        if node.type == "import_spec":
            path = field(node, "path")[1:-1]
            name = field(node, "name") or modules.package_name(path)
            yield Declared(WILDCARD if name == "." else name, (path,))
        elif node.type in ("const_spec", "var_spec"):
            yield from self._values(node)
        elif node.type in ("function_declaration", "type_spec", "type_alias"):
            yield Declared(field(node, "name"), function=node if "func" in node.type else None)
        elif node.type != "method_declaration" and node.type.endswith(("_declaration", "_list")):
            for inner in node.named_children:
                yield from self.declared(inner)

    def _values(self, spec: Node) -> Iterator[Declared]:
        names = [text_of(name) for name in spec.children_by_field_name("name")]
        value, kind = spec.child_by_field_name("value"), spec.child_by_field_name("type")
        if len(names) > 1 or value is None or "iota" in text_of(value):
            yield from map(Declared, names)
        elif spec.type == "const_spec":
            yield Declared(names[0], value=[kind, value])
        else:
            is_pattern = text_of(value).startswith("regexp.MustCompile(")
            yield constant(self, names[0], value if is_pattern else None)

    def module(self, site: Site) -> Meaning:
        files = site.files
        folder, name = files.remembered(
            ("go.mod", site.folder), lambda: modules.module_in(files, site.path)
        )
        path = posixpath.join(name or "/", site.folder.removeprefix(folder).strip("/")).rstrip("/")
        is_external_test = "".join(site.package).endswith("_test")
        return Meaning((path + "_test" * is_external_test,), site.path)

    def unbound(self, name: str, use: str, site: Site) -> Meaning:
        return site.from_wildcards(name, site.module.key)

    def owner(self, site: Site) -> Key:
        """With the `*` of a pointer, without which the method has a copy."""
        listed = site.node.child_by_field_name("receiver")
        declaration = child(listed, "parameter_declaration") if listed else None
        return (*site.module.key, field(declaration, "type")) if declaration else site.identity


def _has_keys(element: Node, key: str) -> bool:
    """Whether a literal's keys are values, as a map's are, and not the names of fields."""
    node, depth = element, 0
    while node.parent and node.type != "composite_literal":
        node, depth = node.parent, depth + (node.type == "literal_value")
    kind = node.child_by_field_name("type")
    for _ in range(depth - 1):
        kind = kind and (kind.child_by_field_name("element") or kind.child_by_field_name("value"))
    if kind is None or kind.type == "qualified_type":
        return key[:1].islower()  # another package's fields are capitalised
    while node.parent:
        node = node.parent
    is_named_map = kind.type == "type_identifier" and (kind.text or b"") + b" map[" in (
        node.text or b""
    )
    return is_named_map or kind.type.endswith(("map_type", "slice_type", "array_type"))


SYNTAX = GoSyntax()
