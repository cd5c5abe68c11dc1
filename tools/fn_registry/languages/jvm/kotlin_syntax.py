"""Kotlin's scopes and names. Hook path."""

from __future__ import annotations

import re

from fn_registry.languages.shared.meanings import WILDCARD, Declared, Meaning, constant
from fn_registry.languages.shared.syntax import Syntax, roles, words
from fn_registry.languages.shared.syntax_trees import ancestors, child, field, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from tree_sitter import Node

    from fn_registry.languages.shared.meanings import Key, Site

_OF_ANY_OBJECT = words("javaClass hashCode toString equals copy name ordinal")


class KotlinSyntax(Syntax):
    is_rewritten = True
    functions = words("function_declaration anonymous_function")
    scopes = words("block lambda_literal for_statement catch_block when_expression")
    blocks = words("block lambda_literal")
    classes = words("class_declaration object_declaration companion_object object_literal")
    bases = words("delegation_specifiers")
    containers = words("class_body enum_class_body")
    accesses = words("navigation_expression user_type")
    strings = words("string_literal multiline_string_literal")
    literals = words("number_literal float_literal character_literal true false null")
    types = words("user_type nullable_type function_type type_arguments type_parameters")
    wrappers = Syntax.wrappers | {"interpolation"}
    parameters = words("parameter")
    patterns = words("variable_declaration multi_variable_declaration")
    implicit_parameters = {"lambda_literal": ("it",)}
    places = roles(
        declares="""lambda_parameters>variable_declaration
            lambda_parameters>multi_variable_declaration catch_block>identifier""",
        declares_after="""property_declaration>variable_declaration
            for_statement>variable_declaration property_declaration>multi_variable_declaration
            for_statement>multi_variable_declaration when_subject>variable_declaration""",
        generic="type_parameter>identifier",
        inherits="parameter>identifier",
        member="return_expression.label this_expression>identifier",
        later_member="""navigation_expression>identifier user_type>identifier
            callable_reference>identifier""",
        ask="value_argument>identifier",
    )
    layout = Syntax.layout | words(": ${")
    branches = Syntax.branches | words("when ?:")
    receivers = words("this super this@ super@")
    builtins = words("""kotlin java break continue Any Array Boolean Byte ByteArray Char
        CharSequence Collection Comparable Double Exception Float Int IntArray Iterable List Long
        Map Math Nothing MutableList MutableMap MutableSet Number Pair Regex RegexOption Result
        Sequence Set String StringBuilder System Throwable Triple Unit ArrayList HashMap
        IllegalArgumentException IllegalStateException RuntimeException
        UnsupportedOperationException Suppress JvmStatic Deprecated OptIn Throws arrayOf buildList
        buildString check checkNotNull compareBy downTo emptyList emptyMap emptySet error lazy
        listOf listOfNotNull mapOf maxOf minOf mutableListOf mutableMapOf mutableSetOf println
        repeat require requireNotNull run runCatching setOf step to until with and or shl shr
        xor ArrayDeque HashSet LinkedHashMap LinkedHashSet Comparator IntRange LongArray Short
        Charsets NumberFormatException NoSuchElementException TODO arrayListOf hashMapOf hashSetOf
        linkedMapOf sortedMapOf byteArrayOf intArrayOf sequenceOf buildMap buildSet print""")
    also_members = words("check error print run step")
    embedded = r"\\.|\$([^\W\d]\w*)"
    always_embeds = True
    constant_makers = r'Regex|""\.toRegex|Pattern\.compile|listOf|setOf|mapOf'
    has_implicit_receiver = True
    has_packages = True
    declaration = "val {name} = {call}"
    statement = "{call}"

    def role_of(self, parent: Node, node: Node) -> str:
        following = node.next_sibling
        return "keyword" if following and following.type == "=" else ""

    def spelt_names(self, function: Node, source: bytes) -> Iterable[str]:
        """`title(title)` calls a function of that name, unless the local is itself one."""
        text = text_of(function)
        callable_ones = re.findall(r"(\w+) ?(?::[^,=\n]*\(|= ?(?:\{|fun\b))|\bfun (\w+)", text)
        return set(re.findall(r"(?<![\w.])(\w+)(?:\(| \{)", _without_heads(text))).difference(
            *callable_ones
        )

    def declared(self, node: Node) -> Iterable[Declared]:
        if node.type == "import":
            path = tuple(text_of(child(node, "qualified_identifier")).split("."))
            alias = WILDCARD if child(node, "*") else text_of(child(node, "identifier"))
            found = Declared(alias or path[-1], path)
            found.may_be_a_member = found.name[0].islower()
            yield found
        elif node.type == "companion_object":
            body = child(node, "class_body")
            for inner in body.named_children if body else ():
                yield from self.declared(inner)
        elif member := self._member(node):
            member.is_of_the_file = "private" in text_of(child(node, "modifiers"))
            member.may_be_a_member = child(node, ".") is not None
            yield member

    def _member(self, node: Node) -> Declared | None:
        if variable := child(node, "variable_declaration"):
            equals = child(node, "=") if child(node, "val") and not child(node, "getter") else None
            kind = child(variable, "user_type", "nullable_type")
            value = equals.next_named_sibling if equals else None
            return constant(self, text_of(variable.children[0]), value, kind)
        name = field(node, "name") or text_of(child(node, "identifier"))
        return (
            Declared(name, function=node if node.type in self.functions else None) if name else None
        )

    def module(self, site: Site) -> Meaning:
        return Meaning(site.package or (site.folder,), site.path)

    def is_builtin(self, name: str, site: Site) -> bool:
        if name in ("append", "appendLine"):
            return "buildString" in text_of(site.node)
        return name in self.builtins and not site.has_beside(f"{name}.kt")

    def unbound(self, name: str, use: str, site: Site) -> Meaning:
        is_a_class = use == "type" or (name[0].isupper() and not name.isupper())
        inherits = self.may_inherit(site)
        if site.classes and not is_a_class and (inherits or name in _OF_ANY_OBJECT):
            return site.of_the_receiver(name)
        around = (node for node in ancestors(site.node) if node.type != "source_file")
        if not is_a_class and any(
            child(node, ".") or node.type == "lambda_literal" for node in around
        ):
            return site.own(name)  # it may be a member of a receiver further out
        if not is_a_class and child(site.node, "."):
            return Meaning(("extended", name))  # the header has its type, which is compared
        return site.from_wildcards(name, site.module.key, site.has_beside(f"{name}.kt"))

    def owner(self, site: Site) -> Key:
        is_extension = child(site.node, ".") and "this@" not in text_of(site.node)
        return ("extended",) if is_extension and not site.classes else super().owner(site)


def _without_heads(text: str) -> str:
    return re.sub(r"\bfun [^(]*", "", text)


SYNTAX = KotlinSyntax()
