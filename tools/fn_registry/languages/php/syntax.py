"""PHP's scopes and names. Hook path."""

from __future__ import annotations

import re

from fn_registry.languages.shared.meanings import Declared, Meaning
from fn_registry.languages.shared.syntax import Syntax, roles, words
from fn_registry.languages.shared.syntax_trees import field, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from tree_sitter import Node

    from fn_registry.languages.shared.meanings import Site

_SUPERGLOBAL = r"\$(?:_[A-Z]+|GLOBALS)"


class PhpSyntax(Syntax):
    """A closure's variables go with its function's of the same name: one renaming fits both."""

    functions = words("function_definition method_declaration anonymous_function arrow_function")
    blocks = words("compound_statement colon_block case_statement default_statement")
    classes = words(
        "class_declaration trait_declaration enum_declaration interface_declaration anonymous_class"
    )
    containers = words("declaration_list enum_declaration_list compound_statement")
    names = words("variable_name")
    outside_names = words("name qualified_name relative_name")
    accesses = words("member_access_expression class_constant_access_expression")
    strings = words("string encapsed_string heredoc_body")
    literals = words("integer float boolean null")
    types = words("named_type primitive_type")
    parameters = words("simple_parameter")
    punctuated = words("for_statement")
    aliases = {"encapsed_string": "string"}
    places = roles(
        declares="simple_parameter.name variadic_parameter.name",
        member="scoped_property_access_expression.name",
        later_member="class_constant_access_expression>name",
        keyword="argument.name",
        shared="global_declaration>variable_name",
        captured="anonymous_function_use_clause>variable_name",
        unique="static_variable_declaration.name",
        ask="""member_access_expression.name member_call_expression.name scoped_call_expression.name
            nullsafe_member_access_expression.name nullsafe_member_call_expression.name
            by_ref>variable_name""",
    )
    branches = Syntax.branches | {"elseif"}
    receivers = words("$this self static parent __CLASS__ get_called_class")
    of_the_file = words("__FILE__ __DIR__ __NAMESPACE__")
    of_the_function = words("__FUNCTION__ __METHOD__ __LINE__")
    escapes = words("yield goto func_get_args")
    spelling = (
        r"""\bcompact\(([\w\s,'"\[\]]*)\)|\$[${]"""
        r"|(?<![\w>:$])(?:compact|extract|get_defined_vars|eval|(?:include|require)(?:_once)?)"
        r"\b ?[($'\"_]"
    )
    whole_names = r"self::[A-Z_]\w*"
    by_reference = (
        r"\b(?:\w*sort|array_(?:push|pop|shift|unshift|splice|walk)|shuffle|unset)\(\s*@\b"
        r"|preg_match\w*\(.*,.*,\s*@\b"
    )
    hoists = True
    copies_arguments = True
    has_packages = True
    static_call = "{owner}::{name}"
    method_call = "${receiver}->{name}"

    def role_of(self, parent: Node, node: Node) -> str:
        if parent.parent and parent.parent.type == "anonymous_function_use_clause":
            return "captured"
        return "member" if node.type == "name" else ""

    def is_local_unless_shared(self, name: str, function: Node) -> bool:
        return function.type != "arrow_function" and not re.fullmatch(_SUPERGLOBAL, name)

    def declared(self, node: Node) -> Iterable[Declared]:
        if node.type == "namespace_use_declaration":
            text = re.sub(r"^use\s+(?:function\s+|const\s+)?", "", text_of(node))
            start, _, listed = text.rpartition("{")
            for path, alias in re.findall(r"([\w\\]+)(?:\s+as\s+(\w+))?", listed):
                origin = tuple(re.findall(r"\w+", f"{start} {path}"))
                yield Declared(alias or origin[-1], origin)
        elif node.type == "const_declaration":
            start = "self::" if node.parent and "declaration_list" in node.parent.type else ""
            for element in (part for part in node.children if part.type == "const_element"):
                yield Declared(start + text_of(element.children[0]), value=[element.children[-1]])
        elif node.type == "function_definition" or node.type in self.classes:
            yield Declared(field(node, "name"), function=node if "function" in node.type else None)

    def module(self, site: Site) -> Meaning:
        return Meaning(site.package, site.path)

    def unbound(self, name: str, use: str, site: Site) -> Meaning:
        first, *rest = name.split("\\")
        if name.startswith("self::"):
            return site.of_the_receiver(name)
        if name.startswith("$"):
            is_global = site.node.type not in ("anonymous_function", "arrow_function")
            return (
                Meaning((name,))
                if is_global or re.fullmatch(_SUPERGLOBAL, name)
                else site.own(name)
            )
        if rest:
            start = site.bound(first) if first else Meaning(())
            return Meaning((*(start.key if start else (*site.package, first)), *rest))
        if name[0].isupper() and not (name.isupper() and use == "value"):
            return Meaning((*site.package, name))
        meaning = Meaning((name,))  # a function or a constant falls back on the global one
        meaning.maybe = [(*site.package, name)]
        return meaning


SYNTAX = PhpSyntax()
