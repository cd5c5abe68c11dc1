"""The shell's scopes and names. Hook path."""

from __future__ import annotations

import posixpath
import re

from fn_registry.languages.shared.meanings import WILDCARD, Declared, Meaning
from fn_registry.languages.shared.syntax import Syntax, roles, words
from fn_registry.languages.shared.syntax_trees import field, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from tree_sitter import Node

    from fn_registry.languages.shared.meanings import Key, Site

_LOCAL = r"(?:local|declare|typeset)\b(?! +-\w*g)"


class ShellSyntax(Syntax):
    grammar = "tree_sitter_bash:language"
    functions = words("function_definition")
    blocks = words("compound_statement do_group if_statement elif_clause else_clause case_item")
    names = words("variable_name special_variable_name")
    strings = words("string raw_string heredoc_body")
    literals = words("number word regex extglob_pattern ansi_c_string")
    wrappers = words("command_name")
    aliases = {"simple_expansion": "expansion", "raw_string": "string"}
    places = roles(
        inherits="variable_assignment.name",
        outside="command_name>word",
        spelt="subscript.index",
        member="command>variable_assignment",
        ask="""declaration_command>variable_assignment declaration_command>variable_name
            command.argument""",
    )
    punctuated = words("c_style_for_statement")
    layout = words("; ( ) { } $ ${ do done fi esac")
    branches = Syntax.branches | words("case until")
    receivers = frozenset()
    builtins = words("""@ * # ? $ ! - _ : 1 2 3 4 5 6 7 8 9 BASH_REMATCH EUID HOME IFS OPTARG OPTIND
        OSTYPE PATH PWD RANDOM REPLY SECONDS TMPDIR USER awk basename break cat cd chmod command
        continue cp curl cut date dirname du echo exit false find getopts git grep head kill ls
        mapfile mkdir mktemp mv printf pwd read return rm sed set shift sleep sort stat sudo tail
        tee test touch tr trap true type uname uniq wait wc xargs""")
    of_the_file = words("0 BASH_SOURCE eval source .")
    of_the_function = words("FUNCNAME LINENO BASH_LINENO")
    escapes = words("@ * # 1 2 3 4 5 6 7 8 9 shift getopts")
    # Other programs and the shell itself read variables in capitals.
    spelling = (
        r"\beval\b|\$\{!\w+\}|\b(?:local|declare) -\w*[nx]"
        r"|\b(?:trap|let|export) (.*)|\b([A-Z_]+)=|\[([\w +-]+)\]"
    )
    opening_parameters = r"""local(?: -r)?(?: \w+="?\$\{?[1-9](?::?-)?\}?"?)+"""
    has_packages = True
    statement = "{call}"

    def role_of(self, parent: Node, node: Node) -> str:
        if parent.type == "declaration_command":
            return "declares_after" if re.match(_LOCAL, text_of(parent)) else ""
        if node.type != "word" or not text_of(node).isidentifier():
            return ""
        return "named" if field(parent, "name") in ("read", "mapfile") else "spelt"

    def spelt_names(self, function: Node, source: bytes) -> Iterable[str]:
        """A function sees the locals of its caller."""
        called = set(re.findall(r"[\w:-]+", text_of(function)))
        for other in function.parent.named_children if function.parent else ():
            if (
                other.type in self.functions
                and other != function
                and field(other, "name") in called
            ):
                text = text_of(other)
                own = re.findall(r"(?<![$\w{])\w+", " ".join(re.findall(rf"{_LOCAL}.*", text)))
                yield from set(re.findall(r"\w+", text)).difference(own)

    def call(self, name: str, arguments: list[str]) -> str:
        return " ".join([name, *(f'"${{{variable}}}"' for variable in arguments)])

    def declared(self, node: Node) -> Iterable[Declared]:
        value = node.child_by_field_name("value")
        if node.type == "function_definition":
            yield Declared(field(node, "name"), function=node)
            text = text_of(node)
            own = re.findall(r"\w+", " ".join(re.findall(rf"{_LOCAL}.*", text)))
            for name in set(re.findall(r"(?m)^\s*([A-Z_]\w*)\+?=", text)).difference(own):
                yield Declared(name)
        elif node.type == "variable_assignment":
            is_fixed = value and value.type != "array" and not re.search(r"\$\(|`", text_of(value))
            yield Declared(field(node, "name"), value=[value] if is_fixed else None)
        elif node.type == "command":
            if field(node, "name") in ("source", "."):
                yield Declared(WILDCARD, (field(node, "argument").strip("\"'"),))
        else:
            for inner in node.named_children:
                yield from self.declared(inner)

    def module(self, site: Site) -> Meaning:
        return Meaning((), site.path)

    def imported(self, origin: Key, site: Site) -> Meaning:
        """A sourced file is named from a variable, which is taken to hold a folder above."""
        path = re.sub(r"^.*[$)}]\w*/", "", origin[0])
        beside = posixpath.normpath(posixpath.join(site.folder, path))
        return Meaning(
            (beside if site.files.exists(beside) else site.files.nearest(site.path, path) or path,)
        )

    def unbound(self, name: str, use: str, site: Site) -> Meaning:
        """A variable that the function sets is the shell's own, whatever has been sourced."""
        word = re.escape(name)
        is_set = re.search(rf"\b(?:for {word} in\b|{word}=|read .*\b{word}\b)", text_of(site.node))
        return site.from_wildcards(name, is_there=bool(is_set))


SYNTAX = ShellSyntax()
