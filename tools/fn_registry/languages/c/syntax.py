"""The scopes and names of C and C++. Hook path."""

from __future__ import annotations

import re

from fn_registry.languages.c.language import declared_name
from fn_registry.languages.shared.meanings import WILDCARD, Declared, Meaning
from fn_registry.languages.shared.syntax import Syntax, before, children, roles, words
from fn_registry.languages.shared.syntax_trees import ancestors, child, field, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from tree_sitter import Node

    from fn_registry.languages.shared.meanings import Key, Site
    from fn_registry.languages.shared.syntax import Part

# A line that defines `@`, and does not just declare it.
_DEFINES = (
    r"#\s*define\s+@(?!\w)|\b(?:struct|class|enum|union)\s+@\s*(?:[{:]|$)|(?:\}|\btypedef\b.*\W)\s*@;"
    r"|^(?:static|inline|const|constexpr|using)\b[^;(=]*\W@\s*[(=\[]|^\s*@\s*(?:=.*)?,"
)


class CSyntax(Syntax):
    is_rewritten = True
    functions = words("function_definition lambda_expression")
    scopes = words("""compound_statement for_statement for_range_loop if_statement while_statement
        switch_statement catch_clause function_declarator""")
    blocks = words("compound_statement case_statement")
    classes = words("class_specifier struct_specifier union_specifier")
    bases = words("base_class_clause")
    namespaces = words("namespace_definition")
    containers = words("declaration_list field_declaration_list")
    names = words("identifier type_identifier")
    outside_names = words("namespace_identifier")
    members = words("field_identifier statement_identifier")
    accesses = words("field_expression qualified_identifier")
    strings = words("string_literal raw_string_literal")
    unparsed = words("preproc_arg")
    literals = words("number_literal char_literal true false null nullptr")
    types = words("template_argument_list type_descriptor trailing_return_type")
    wrappers = Syntax.wrappers | {"condition_clause"}
    parameters = words("parameter_declaration optional_parameter_declaration")
    patterns = words("reference_declarator parenthesized_declarator structured_binding_declarator")
    punctuated = words("for_statement")
    places = roles(
        declares="""declaration.declarator parameter_declaration.declarator
            optional_parameter_declaration.declarator""",
        declares_after="for_range_loop.declarator lambda_capture_initializer.left",
        generic="type_parameter_declaration>type_identifier",
        inherits="""init_declarator.declarator pointer_declarator.declarator
            array_declarator.declarator template_function.name template_type.name
            template_method.name""",
        member="qualified_identifier.name",
        outside="struct_specifier.name enum_specifier.name union_specifier.name",
        ask="""declaration>storage_class_specifier function_declarator.declarator
            parameter_declaration.type""",
    )
    receivers = words("this")
    builtins = words("""std NULL EOF FILE errno stdin stdout stderr assert abs calloc malloc realloc
        free exit fclose fgets fopen fprintf fputs fread fwrite printf puts snprintf sprintf sscanf
        getenv memchr memcmp memcpy memmove memset strcasecmp strcat strchr strcmp strcpy strdup
        strlen strncmp strncpy strrchr strstr strtod strtol strtoul atoi isalnum isalpha isdigit
        isspace tolower toupper static_cast const_cast dynamic_cast reinterpret_cast""")
    also_members = words("abs exit free")
    of_the_file = words("__FILE__")
    of_the_function = words("__func__ __FUNCTION__ __PRETTY_FUNCTION__ __LINE__ __COUNTER__")
    escapes = words("goto co_return co_yield co_await alloca va_start")
    # A macro may turn its arguments into strings, or paste them into other names.
    spelling = r"\b(?!MIN\b|MAX\b|ARRAY_SIZE\b)[A-Z][A-Z0-9_]+ ?\(([^;{]*)"
    embedded = r""""(?:\\.|[^"\\])*"|\b([^\W\d]\w*)"""
    held = r"[\w:]*(?:[lL]ock|[gG]uard)\w*(?:<.*>)? \w+ ?[({]"
    by_reference = r"sizeof[ (]*@(?![\w\[])"
    copies_arguments = True
    has_implicit_receiver = True
    has_packages = True
    declaration = "auto {name} = {call}"
    static_call = "{owner}::{name}"

    def role_of(self, parent: Node, node: Node) -> str:
        """To the grammar, `Lock held(mutex);` is a prototype."""
        if parent.type == "function_declarator":
            return "declares_above"
        if parent.type == "parameter_declaration":
            return "use" if parent.named_child_count == 1 else ""
        if text_of(node) == "extern":
            return "unique"
        is_fixed = re.search(r"\bconst(?:expr)?\b[^*=(]*(?:=[^(]*)?$", text_of(parent))
        return "unique" if text_of(node) in ("static", "thread_local") and not is_fixed else ""

    def parts(self, function: Node) -> list[Part]:
        name = declared_name(function)
        found: list[Part] = []
        pending = children(function)[::-1]
        while pending:
            node, place = pending.pop()
            if node == name:
                found.append((node, "name"))
            elif node.type.endswith("_declarator"):
                pending += children(node)[::-1]
            else:
                found.append((node, place))
        return found

    def makes_its_receiver(self, function: Node) -> bool:
        return function.type == "function_definition" and not field(function, "type")

    def heading(self, function: Node) -> list[Node]:
        return before(function, "template_parameter_list")

    def spelt_names(self, function: Node, source: bytes) -> Iterable[str]:
        """A macro of the file sees the locals that it names, and with `#` its arguments."""
        text = text_of(function)
        for name, body in re.findall(rb"#\s*define\s+(\w+)((?:.*\\\n)*.*)", source):
            if re.search(rf"\b{name.decode()}\b", text):
                yield from re.findall(
                    r"\w+", text if b"#" in body else body.decode(errors="replace")
                )

    def declared(self, node: Node) -> Iterable[Declared]:
        if node.type == "preproc_include":
            path = field(node, "path")
            yield from [Declared(WILDCARD, ("#", path[1:-1]))] if path.startswith('"') else ()
        elif node.type == "using_declaration":
            path_words = tuple(text_of(node.named_children[-1]).split("::"))
            yield Declared(WILDCARD if child(node, "namespace") else path_words[-1], path_words)
        elif node.type in ("template_declaration", "linkage_specification", "declaration_list") or (
            node.type == "namespace_definition" and not field(node, "name")
        ):
            for inner in node.named_children:
                yield from self.declared(inner)
        elif node.type != "namespace_definition":
            for found in self._defined(node):
                found.is_of_the_file = (
                    text_of(node).startswith("static ") and node.type != "field_declaration"
                )
                yield found

    def _defined(self, node: Node) -> Iterator[Declared]:
        if node.type.startswith("preproc_"):
            parts = [node.child_by_field_name(name) for name in ("parameters", "value")]
            yield Declared(field(node, "name"), value=parts)
            return
        if node.type == "function_definition":
            yield Declared(text_of(declared_name(node)), function=node)
            return
        kind = node.child_by_field_name("type") or node
        if body := kind.child_by_field_name("body"):
            items = body.named_children if kind.type == "enum_specifier" else []
            yield from (Declared(field(item, "name")) for item in (kind, *items))
        elif node.type == "alias_declaration":
            yield Declared(field(node, "name"))
        for declarator in node.children_by_field_name("declarator"):
            yield from _variable(node, declarator)

    def module(self, site: Site) -> Meaning:
        return Meaning((), site.path)

    def may_inherit(self, site: Site) -> bool:
        """Outside its class, a method has its fellow members out of sight too."""
        return bool(_qualifier(site)) or super().may_inherit(site)

    def unbound(self, name: str, use: str, site: Site) -> Meaning:
        is_method = site.classes or _qualifier(site)
        if is_method and use != "type" and not name.isupper():
            return site.of_the_receiver(name)
        others = sorted(".".join(key) for key in site.wildcards if key[0] != "#")
        for header in (key[1] for key in site.wildcards if key[0] == "#"):
            path = site.files.nearest(site.path, header, f"include/{header}", f"src/{header}")
            if not path:
                others.append(header)
            elif name in (text := site.files.text(path)) and _defines(text, name):
                return Meaning((name,), path)
        spaces = site.nesting[: len(site.nesting) - len(site.classes)]
        meaning = Meaning((*spaces, *others, name))
        meaning.maybe = [(*spaces[:depth], name) for depth in range(len(spaces) + 1)]
        return meaning

    def owner(self, site: Site) -> Key:
        qualifier = _qualifier(site)
        return (site.folder, *site.nesting, *qualifier) if qualifier else super().owner(site)


def _qualifier(site: Site) -> list[str]:
    """The `A` of `A::f`, also for a lambda in that method."""
    around = (
        node for node in (site.node, *ancestors(site.node)) if node.type == "function_definition"
    )
    return text_of(declared_name(next(around, site.node))).split("::")[:-1]


def _defines(header: str, name: str) -> bool:
    lines = (line for line in header.split("\n") if name in line)
    return any(re.search(_DEFINES, line.replace(name, "@")) for line in lines)


def _variable(declaration: Node, declarator: Node) -> Iterator[Declared]:
    """Nothing for a prototype or an `extern`, whose definition is elsewhere."""
    head = text_of(declarator).partition("=")[0]
    name = re.search(r"(?!const\b)\b[^\W\d]\w*", head)
    words_before = text_of(declaration).partition("=")[0]
    is_prototype = declaration.type == "declaration" and re.search(r"\w\s*\(", head)
    if name is None or words_before.startswith("extern ") or (is_prototype and '"' not in head):
        return
    value = declarator.child_by_field_name("value") or declaration.child_by_field_name(
        "default_value"
    )
    is_fixed = re.search(r"\bconstexpr\b|\bconst\b[^*]*$", words_before) and value
    kind = declaration.child_by_field_name("type")
    is_plain = is_fixed and not re.search(r"\w\(", text_of(value))
    yield Declared(name[0], value=[kind, value] if is_plain else None)


SYNTAX = CSyntax()
