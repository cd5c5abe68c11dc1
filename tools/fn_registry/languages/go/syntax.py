"""Go's scopes and names. Hook path."""

from __future__ import annotations

import posixpath
import re

from fn_registry.languages.go import modules
from fn_registry.languages.shared.meanings import WILDCARD, Declared, Meaning, constant
from fn_registry.languages.shared.syntax import Syntax, before, roles, words
from fn_registry.languages.shared.syntax_trees import ancestors, child, field, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from tree_sitter import Node

    from fn_registry.languages.shared.meanings import Key, Site

_OFTEN_DECLARED = words("clear max min")  # by packages that are older than these builtins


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
    directives = r"//(?:go:(?!generate)|export ).*"
    copies_arguments = True
    binds_methods = True
    has_packages = True
    declaration = "{name} := {call}"
    statement = "{call}"

    def role_of(self, parent: Node, node: Node) -> str:
        if parent.type != "keyed_element":
            return "declares_after" if child(parent, ":=") else ""
        kind = _type_of(parent)
        if kind is None or kind.type == "qualified_type":
            return "" if text_of(node)[:1].islower() else "key"  # others' fields are capitalised
        is_named_map = kind.type == "type_identifier" and (
            f"{text_of(kind)} map[".encode() in (ancestors(kind)[-1].text or b"")
        )
        has_keys = is_named_map or kind.type.endswith(("map_type", "slice_type", "array_type"))
        return "" if has_keys else "key"

    def is_a_key(self, node: Node, site: Site) -> bool:
        kind = _type_of(node)
        if kind is None or kind.type in ("qualified_type", "struct_type"):
            return kind is None or kind.type != "struct_type"
        name = re.escape(field(kind, "type") or text_of(kind))
        pattern = rf"(?m)^(?:type |\t){name}(?:\[.*?\])? +(?:= )?(?:map)?\["
        if texts := _package_texts(site):
            return any(re.search(pattern, text) for text in texts)
        return not re.search(rf"\b{name}(?:\[.*?\])? +struct\b", site.names.text)  # in doubt

    def is_builtin(self, name: str, site: Site) -> bool:
        if name not in _OFTEN_DECLARED:
            return name in self.builtins
        starts = (f"\nfunc {name}(", f"\nfunc {name}[", f"\nvar {name} ")
        return not any(start in text for text in _package_texts(site) for start in starts)

    def heading(self, function: Node) -> list[Node]:
        return before(function, "comment")

    def passed(self, argument: str, own_type: str, parameter_type: str) -> str:
        return f"&{argument}" if own_type and parameter_type == f"*{own_type}" else argument

    def imported(self, origin: Key, site: Site) -> Meaning:
        """Each file says in a comment what its `C` has."""
        return site.own("C") if origin == ("C",) else Meaning(origin)

    def can_declare(self, name: str) -> bool:
        return name != "_"

    def receiver(self, function: Node) -> tuple[Node, str] | None:
        listed = function.child_by_field_name("receiver")
        declaration = child(listed, "parameter_declaration") if listed else None
        return (listed, field(declaration, "name")) if listed and declaration else None

    def declared(self, node: Node) -> Iterable[Declared]:
        return (found for found in self._declared(node) if self.can_declare(found.name))

    def _declared(self, node: Node) -> Iterator[Declared]:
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


def _package_texts(site: Site) -> list[str]:
    def read() -> list[str]:
        return list(map(site.files.text, site.files.beside(site.folder, (".go",))))

    return site.files.remembered(("go package", site.folder), read)


def _type_of(element: Node) -> Node | None:
    """That of the literal which has this element."""
    node, depth = element, 0
    while node.parent and node.type != "composite_literal":
        node, depth = node.parent, depth + (node.type == "literal_value")
    kind = node.child_by_field_name("type")
    for _ in range(depth - 1):
        kind = kind and (kind.child_by_field_name("element") or kind.child_by_field_name("value"))
    return kind


SYNTAX = GoSyntax()
