"""Java's scopes and names. Hook path."""

from __future__ import annotations

import re

from fn_registry.languages.shared.meanings import WILDCARD, Declared, Meaning, constant
from fn_registry.languages.shared.syntax import Syntax, roles, words
from fn_registry.languages.shared.syntax_trees import ancestors, child, field, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from tree_sitter import Node

    from fn_registry.languages.shared.meanings import Site


_OF_ANY_OBJECT = words("getClass hashCode toString equals clone wait notify notifyAll name ordinal")
# What a wildcard import of the standard library surely has.
_STANDARD = {
    "java.io": words("""BufferedReader BufferedWriter ByteArrayOutputStream File FileInputStream
        FileOutputStream FileReader IOException InputStream InputStreamReader OutputStream"""),
    "java.math": words("BigDecimal BigInteger RoundingMode"),
    "java.nio.file": words("Files Path Paths"),
    "java.time": words("Duration Instant LocalDate LocalDateTime ZoneId"),
    "java.util": words("""ArrayDeque ArrayList Arrays Base64 Collection Collections Comparator Date
        Deque HashMap HashSet Iterator LinkedHashMap LinkedHashSet LinkedList List Locale Map
        Objects Optional Queue Random Set StringJoiner TreeMap TreeSet UUID"""),
    "java.util.function": words("BiFunction Consumer Function Predicate Supplier"),
    "java.util.regex": words("Matcher Pattern"),
    "java.util.stream": words("Collectors IntStream Stream"),
}


class JavaSyntax(Syntax):
    functions = words("method_declaration constructor_declaration lambda_expression")
    scopes = words("""block for_statement enhanced_for_statement catch_clause switch_block
        switch_rule try_with_resources_statement""")
    blocks = words("block constructor_body switch_block_statement_group")
    classes = words("class_declaration interface_declaration enum_declaration record_declaration")
    bases = words("superclass super_interfaces")
    containers = words("class_body interface_body enum_body enum_body_declarations")
    names = words("identifier type_identifier")
    accesses = words("field_access scoped_type_identifier")
    strings = words("string_literal")
    literals = words("""decimal_integer_literal hex_integer_literal octal_integer_literal true false
        binary_integer_literal decimal_floating_point_literal character_literal null_literal""")
    types = words("type_arguments type_parameters type_identifier")
    parameters = words("formal_parameter")
    punctuated = words("for_statement")
    places = roles(
        declares="""formal_parameter.name catch_formal_parameter.name resource.name
            instanceof_expression.name type_pattern>identifier""",
        declares_after="enhanced_for_statement.name",
        generic="type_parameter>type_identifier",
        member="""field_access.field element_value_pair.key labeled_statement>identifier
            break_statement>identifier continue_statement>identifier""",
        later_member="method_reference>identifier scoped_type_identifier>type_identifier",
        outer="""try_with_resources_statement>catch_clause
            try_with_resources_statement>finally_clause""",
        ask="method_invocation.name variable_declarator.name switch_label>identifier",
    )
    builtins = words("""java javax var Boolean Byte CharSequence Character Class Comparable
        Deprecated Double Enum Error Exception Float Integer Iterable Long Math Number Object
        Override Runnable Short String StringBuilder SuppressWarnings System Thread Throwable Void
        AssertionError IllegalArgumentException IllegalStateException IndexOutOfBoundsException
        RuntimeException InterruptedException NullPointerException NumberFormatException
        UnsupportedOperationException""")
    constant_makers = r"Pattern\.compile|(?:List|Set|Map)\.of|Duration\.of\w+"
    has_implicit_receiver = True
    has_packages = True
    declaration = "var {name} = {call}"

    def role_of(self, parent: Node, node: Node) -> str:
        if parent.type == "method_invocation":
            return "member" if parent.child_by_field_name("object") else "outside"
        if parent.type == "switch_label":  # an enum's member, unless the file has such a constant
            name = re.escape(text_of(node))
            is_known = re.search(rf"\b{name} =|\.{name};", text_of(ancestors(node)[-1]))
            return "" if is_known else "member"
        is_field = parent.parent and parent.parent.type == "field_declaration"
        return "member" if is_field else "declares"

    def declared(self, node: Node) -> Iterable[Declared]:
        if node.type == "import_declaration":
            path = tuple(re.findall(r"[\w$]+|\*", text_of(node)))[1 + bool(child(node, "static")) :]
            yield Declared(path[-1], path[:-1] if path[-1] == WILDCARD else path)
        elif name := field(node, "name"):
            yield Declared(name, function=node if node.type == "method_declaration" else None)
        is_final = node.type == "constant_declaration" or "final" in text_of(
            child(node, "modifiers")
        )
        for declarator in node.children_by_field_name("declarator"):
            value = declarator.child_by_field_name("value") if is_final else None
            yield constant(self, field(declarator, "name"), value, node.child_by_field_name("type"))

    def module(self, site: Site) -> Meaning:
        return Meaning(site.package or (site.folder,), site.path)

    def is_builtin(self, name: str, site: Site) -> bool:
        return name in self.builtins and not site.has_beside(f"{name}.java")

    def unbound(self, name: str, use: str, site: Site) -> Meaning:
        is_a_class = use == "type" or (name[0].isupper() and not name.isupper())
        inherits = self.may_inherit(site)
        if not is_a_class and (inherits or not site.wildcards or name in _OF_ANY_OBJECT):
            return site.of_the_receiver(name)
        is_there = site.has_beside(f"{name}.java")
        for package in () if is_there else site.wildcards:
            if name in _STANDARD.get(".".join(package), ()):
                return Meaning((*package, name))
        return site.from_wildcards(name, site.module.key, is_there)


SYNTAX = JavaSyntax()
