"""Ruby's scopes and names. Hook path."""

from __future__ import annotations

import re

from fn_registry.languages.shared.meanings import Declared, Meaning, constant
from fn_registry.languages.shared.syntax import Syntax, children, roles, words
from fn_registry.languages.shared.syntax_trees import field, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from tree_sitter import Node

    from fn_registry.languages.shared.meanings import Key, Site
    from fn_registry.languages.shared.syntax import Part

_ACRONYMS = words("CGI CSV ERB IO JWT HTTP YAML")


class RubySyntax(Syntax):
    functions = words("method singleton_method")
    scopes = words("block do_block lambda")
    blocks = words("body_statement block_body then else do begin ensure")
    classes = words("class module")
    bases = words("superclass")
    containers = words("body_statement")
    outside_names = words("constant global_variable instance_variable class_variable")
    members = words("hash_key_symbol")
    accesses = words("scope_resolution")
    strings = words("string regex heredoc_body")
    literals = words("integer float simple_symbol true false nil")
    wrappers = words("parenthesized_statements interpolation")
    parameters = words("optional_parameter keyword_parameter")
    patterns = words("""left_assignment_list destructured_left_assignment rest_assignment
        destructured_parameter splat_parameter hash_splat_parameter block_parameter
        block_parameters lambda_parameters exception_variable""")
    punctuated = words("block_parameters left_assignment_list")
    aliases = {"do_block": "closure", "block": "closure"}
    implicit_parameters = dict.fromkeys(("block", "do_block"), ("it", "_1", "_2"))
    places = roles(
        assigns="assignment.left operator_assignment.left for.pattern rescue.variable",
        declares="block.parameters do_block.parameters lambda.parameters",
        inherits="optional_parameter.name keyword_parameter.name",
        member="scope_resolution.name",
        ask="call.method pair.key",
    )
    layout = Syntax.layout | words("do end then : #{")
    branches = Syntax.branches | words("unless until elsif case rescue")
    receivers = words("self super")
    builtins = words("""Array ArgumentError Comparable Date Dir ENV File Float Hash Integer JSON
        Kernel Math NotImplementedError Numeric Object Range Rational Regexp RuntimeError Set
        StandardError String Struct Symbol Time URI block_given? catch fail format lambda loop p
        print proc puts raise rand require sleep sprintf throw warn""")
    also_members = words("fail format print warn")
    of_the_file = words("__FILE__ __dir__ require_relative eval binding")
    of_the_function = words("__method__ __LINE__ __callee__")
    escapes = words("yield rescue ensure block_given?")
    # `in {name:}` and a named group each set a variable.
    spelling = r"\b(?:binding|eval|local_variables)\b|\bin [\[{A-Z](.*)|\(\?<(\w+)>"
    constant_makers = r"Regexp\.(?:new|union)"
    assigns_outwards = True
    returns_last = True
    has_implicit_receiver = True
    has_packages = True
    statement = "{call}"

    def role_of(self, parent: Node, node: Node) -> str:
        if parent.type == "pair":
            return "" if parent.child_by_field_name("value") else "shorthand"
        return "member" if parent.child_by_field_name("receiver") else "outside"

    def parts(self, function: Node) -> list[Part]:
        return [
            part for part in children(function) if part[1] != "object" and part[0].type not in ".="
        ]

    def declared(self, node: Node) -> Iterable[Declared]:
        name, value = field(node, "left"), node.child_by_field_name("right")
        if node.type in self.functions:
            yield Declared(field(node, "name"), function=node)
        elif node.type in self.classes:
            yield Declared(field(node, "name"))
        elif name[:1].isupper() and value:
            is_frozen = re.fullmatch(r"(?s)(?:%[wi])?[\[{(][^()]*[\]})]\.freeze", text_of(value))
            yield Declared(name, value=[value]) if is_frozen else constant(self, name, value)

    def module(self, site: Site) -> Meaning:
        return Meaning((), site.path)

    def unbound(self, name: str, use: str, site: Site) -> Meaning:
        is_constant = name[0].isupper()
        if name[0] == "$":
            return Meaning((name,))
        may_be_inherited = not is_constant or (name.isupper() and name not in _ACRONYMS)
        if name[0] == "@" or (site.classes and may_be_inherited):
            return site.of_the_receiver(name)
        # An autoloader finds a constant in the file that is named after it, from the inside out.
        stem = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()
        is_near = is_constant and len(site.nesting) > 1 and site.has_beside(f"{stem}.rb")
        return Meaning((*site.nesting[:-1], name) if is_near else (name,))

    def owner(self, site: Site) -> Key:
        holder = site.node.parent.parent if site.node.parent else None
        is_static = site.node.type == "singleton_method" or (
            holder and holder.type == "singleton_class"
        )
        return (*super().owner(site), "class" if is_static else "instance")


SYNTAX = RubySyntax()
