"""Python's scopes and names. Hook path."""

from __future__ import annotations

import builtins
import posixpath
import re

from fn_registry.languages.python import modules
from fn_registry.languages.shared.meanings import WILDCARD, Declared, Meaning, constant
from fn_registry.languages.shared.syntax import Syntax, before, roles, words
from fn_registry.languages.shared.syntax_trees import child, field, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from tree_sitter import Node

    from fn_registry.languages.shared.meanings import Key, Site

# Builtins that numpy, math, os and their like also export.
_OFTEN_EXPORTED = words("abs all any compile filter max min open pow round sum")


class PythonSyntax(Syntax):
    functions = words("function_definition lambda")
    scopes = words(
        "list_comprehension set_comprehension dictionary_comprehension generator_expression"
    )
    blocks = words("block")
    classes = words("class_definition")
    imports = words("import_statement import_from_statement")
    accesses = words("attribute")
    strings = words("string")
    literals = words("integer float true false none")
    types = words("type")
    parameters = words("typed_parameter default_parameter typed_default_parameter")
    patterns = words("""pattern_list tuple_pattern list_pattern list_splat_pattern tuple list
        dictionary_splat_pattern as_pattern_target typed_parameter parenthesized_expression""")
    punctuated = words("subscript slice tuple_pattern")
    aliases = {"expression_list": "tuple"}
    places = roles(
        assigns="""assignment.left augmented_assignment.left for_statement.left as_pattern.alias
            named_expression.name splat_pattern>identifier""",
        declares="for_in_clause.left",
        inherits="default_parameter.name typed_default_parameter.name",
        member="attribute.attribute keyword_pattern>identifier",
        keyword="keyword_argument.name",
        shared="global_statement>identifier",
        captured="nonlocal_statement>identifier",
        outer="typed_parameter.type typed_default_parameter.type function_definition.return_type",
        ask="""for_in_clause.right dotted_name>identifier default_parameter.value
            typed_default_parameter.value""",
    )
    layout = Syntax.layout | {":"}
    receivers = words("super __class__")
    builtins = frozenset(name for name in dir(builtins) if not name.startswith("_"))
    of_the_file = words("__file__ __name__ __package__ __doc__ __spec__ __path__ globals eval exec")
    spelling = (
        r"(?<![\w.])(?:(?:locals|vars|dir)\(\)|(?:eval|exec)\()|\{([^{}\n]+)=\s*[!:}]"
        r"|\.(?:query|eval)\([^@\n]*(@.*)"
    )
    mangled = r"__\w+(?<!__)"
    constant_makers = r"re\.compile|frozenset|tuple|(?:\w+\.)?(?:timedelta|Decimal|Path)|range"
    hoists = True
    names_its_receiver = True
    binds_methods = True
    quotes_differ = False
    statement = "{call}"
    keyword_argument = "{name}={value}"

    def role_of(self, parent: Node, node: Node) -> str:
        holder = parent.parent
        if parent.type.endswith("parameter"):
            return "unique" if _is_a_store(parent, node) else "outer"
        if parent.type == "for_in_clause":
            return "outer" if holder and child(holder, "for_in_clause") == parent else ""
        is_capture = parent.named_child_count == 1 and holder and holder.type != "class_pattern"
        return "assigns" if is_capture else "later_member"

    def heading(self, function: Node) -> list[Node]:
        return [node for node in before(function, "decorator") if text_of(node) != "@staticmethod"]

    def receiver(self, function: Node) -> tuple[Node, str] | None:
        listed = function.child_by_field_name("parameters")
        first = next((n for n in listed.named_children if not n.is_extra), None) if listed else None
        name = text_of(first).partition(":")[0].strip()
        if first is None or not name.isidentifier():
            return None
        holder = function.parent
        holder = holder.parent if holder and holder.type == "decorated_definition" else holder
        if holder and holder.parent and holder.parent.type in self.classes:
            is_static = "@staticmethod" in map(text_of, before(function, "decorator"))
            return None if is_static else (first, name)
        is_cut_out = holder and holder.type == "module" and function.start_point[1]
        return (first, name) if name == "self" or (is_cut_out and name == "cls") else None

    def declared(self, node: Node) -> Iterable[Declared]:
        node = node.child_by_field_name("definition") or node
        if node.type in self.imports:
            yield from _imports(node)
            return
        if node.type in ("class_definition", "function_definition"):
            yield Declared(field(node, "name"), function=None if "class" in node.type else node)
            for names in re.findall(r"(?m)^\s*global (.*)", text_of(node)):
                yield from map(Declared, re.findall(r"\w+", names))
        elif target := node.child_by_field_name("left") or node.child_by_field_name("alias"):
            yield from self._assigned(node, target)
        yield from map(Declared, re.findall(r"(\w+) *:=", field(node, "condition")))
        if node.type.endswith(("_statement", "_clause", "block", "with_item", "assignment")):
            for inner in node.named_children:
                yield from self.declared(inner)

    def _assigned(self, node: Node, target: Node) -> Iterator[Declared]:
        if node.type == "assignment" and target.type == "identifier":
            yield constant(self, text_of(target), node.child_by_field_name("right"))
        elif target.type in self.patterns or "operator" not in node.type:
            names = re.findall(r"(?<![\w.])\w+(?![\w.\[])", text_of(target))
            yield from map(Declared, names)

    def module(self, site: Site) -> Meaning:
        found = site.files.remembered(
            ("python module", site.path), lambda: modules.locate(site.path, site.files.exists)
        )
        inside = site.path.removeprefix(found.root).strip("/").removesuffix(".py")
        return Meaning(tuple(inside.removesuffix("/__init__").split("/")), f"{found.root}/")

    def imported(self, origin: Key, site: Site) -> Meaning:
        dots, first, *rest = (*origin, "") if len(origin) == 1 else origin
        module, names = site.module, tuple(filter(None, (first, *rest)))
        if dots:
            up = len(dots) - site.path.endswith("__init__.py")
            above = module.key[: max(len(module.key) - up, 0)]
            return Meaning((*above, *names), module.home)
        for root in (module.home, f"{site.folder}/" * (not site.has_beside("__init__.py"))):
            start = posixpath.join(root, first).lstrip("/")
            if root and any(map(site.files.exists, (f"{start}.py", f"{start}/__init__.py"))):
                inside = root.removeprefix(module.home.lstrip("/")) if root != module.home else ""
                return Meaning((*filter(None, inside.split("/")), *names), module.home)
        return Meaning(names)

    def overriding(self, name: str, use: str, site: Site) -> Meaning | None:
        """A header also sees the names of its class, and a later `import *` may set any name."""
        body = site.classes[0].child_by_field_name("body") if site.classes else None
        if body and name in site.names.within(body):
            header = [*self.heading(site.node), *site.node.children[:-1]]
            pattern = rf"(?<![\w.]){re.escape(name)}\b"
            if any(re.search(pattern, text_of(n)) for n in header if n.type != "identifier"):
                return site.of_the_receiver(name)
        is_set_later = site.wildcards and site.says(r"(?ms)^@\b.*^\s*from \S+ import \*", name)
        return site.own(name) if is_set_later else None

    def is_builtin(self, name: str, site: Site) -> bool:
        return name in self.builtins and not (name in _OFTEN_EXPORTED and site.wildcards)


def _is_a_store(parameter: Node, default: Node) -> bool:
    """A default is made once, so one that the function fills lasts from call to call."""
    if default.type not in ("list", "dictionary", "set", "call") or not parameter.parent:
        return False
    fills = r"(?:\[.*\] *\S?=[^=]|\.(?:append|add|extend|setdefault|update)\()"
    pattern = rf"(?<![\w.]){re.escape(field(parameter, 'name'))}{fills}"
    return re.search(pattern, text_of(parameter.parent.parent)) is not None


def _imports(node: Node) -> Iterator[Declared]:
    """An origin starts with the dots of a relative import."""
    source = field(node, "module_name")
    bare = source.lstrip(".")
    start = (source.removesuffix(bare), *filter(None, bare.split(".")))
    if child(node, "wildcard_import"):
        yield Declared(WILDCARD, start)
    for item in node.children_by_field_name("name"):
        alias, path = field(item, "alias"), (field(item, "name") or text_of(item)).split(".")
        yield Declared(alias or path[0], (*start, *(path if alias else path[:1])))


SYNTAX = PythonSyntax()
