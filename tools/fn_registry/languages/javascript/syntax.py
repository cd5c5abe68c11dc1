"""The scopes and names of JavaScript and TypeScript. Hook path."""

from __future__ import annotations

import re

from fn_registry.languages.javascript.packages import pattern_for, stem_of
from fn_registry.languages.javascript.settings import Settings
from fn_registry.languages.shared.meanings import Declared, Meaning, constant
from fn_registry.languages.shared.neighbours import joined
from fn_registry.languages.shared.syntax import Syntax, before, roles, words
from fn_registry.languages.shared.syntax_trees import ancestors, child, field, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from tree_sitter import Node

    from fn_registry.languages.shared.meanings import Key, Site

_REQUIRE = r"""(?:require|import)\(\s*["']([^"']+)["']\s*\)((?:\.\w+)*)"""
_LOADERS = ("require", "import")
# Their default export is the module itself.
_OF_NODE = words("assert child_process crypto fs fs/promises http https net os path url util zlib")
_ENDINGS = (".ts", ".tsx", ".js", ".jsx", "/index.ts", "/index.tsx", "/index.js")


class JavaScriptSyntax(Syntax):
    functions = words("""function_declaration generator_function_declaration function_expression
        generator_function arrow_function method_definition""")
    scopes = words(
        "statement_block for_statement for_in_statement catch_clause switch_body function_type"
    )
    blocks = words("statement_block switch_case switch_default")
    classes = words("class_declaration abstract_class_declaration class")
    namespaces = words("internal_module")
    names = words("identifier type_identifier")
    members = words("property_identifier statement_identifier")
    outside_names = words("meta_property private_property_identifier")
    accesses = words("member_expression nested_type_identifier")
    strings = words("string template_string jsx_text")
    literals = words("number regex true false null undefined")
    types = words("type_annotation type_arguments type_parameters predefined_type")
    wrappers = Syntax.wrappers | words("template_substitution type_annotation parenthesized_type")
    parameters = words("required_parameter optional_parameter assignment_pattern")
    patterns = words("object_pattern array_pattern rest_pattern formal_parameters")
    punctuated = words("for_statement")
    shorthands = {
        "shorthand_property_identifier": "pair",
        "shorthand_property_identifier_pattern": "pair_pattern",
    }
    places = roles(
        declares="catch_clause.parameter function_type.parameters",
        generic="type_parameter.name",
        inherits="""required_parameter.pattern optional_parameter.pattern assignment_pattern.left
            object_assignment_pattern.left pair_pattern.value""",
        member="nested_type_identifier.name",
        ask="""variable_declarator.name for_in_statement.left jsx_opening_element.name
            jsx_closing_element.name jsx_self_closing_element.name arguments>string
            call_expression.function""",
    )
    layout = Syntax.layout | words(": ${")
    builtins = words("""Array ArrayBuffer BigInt Boolean Buffer Date Error Infinity Intl JSON Map
        Math NaN Number Object Promise RangeError Reflect RegExp Set String Symbol TypeError URL
        URLSearchParams Uint8Array WeakMap TextDecoder TextEncoder AbortController Blob Headers
        Request Response FormData arguments atob btoa clearInterval clearTimeout console crypto
        decodeURIComponent document encodeURIComponent fetch globalThis isFinite isNaN localStorage
        navigator parseFloat parseInt process require setInterval setTimeout structuredClone window
        Awaited Iterable NonNullable Omit Partial Pick Readonly ReadonlyArray Record ReturnType""")
    of_the_file = words("__dirname __filename import.meta module exports eval")
    of_the_function = words("new.target")
    escapes = words("yield arguments")
    spelling = r"(?<![\w.])(?:eval|with) ?\("
    constant_makers = (
        r"(?:new )?RegExp|Object\.freeze|(?:util\.)?promisify|Math\.(?:pow|floor|sqrt)"
    )
    hoists = True
    quotes_differ = False
    declaration = "const {name} = {call}"

    def role_of(self, parent: Node, node: Node) -> str:
        if node.type == "string":
            callee = field(parent.parent, "function") if parent.parent else ""
            return "module" if callee in (*_LOADERS, "require.resolve") else ""
        if parent.type == "call_expression":  # a computed path starts at the file that loads it
            is_loader = not node.named_child_count and text_of(node) in _LOADERS
            return "unique" if is_loader and not re.match(_REQUIRE, text_of(parent)) else ""
        if parent.type.startswith("jsx"):
            return "member" if node.type == "identifier" and text_of(node)[0].islower() else ""
        holder = parent.parent if parent.type == "variable_declarator" else parent
        keyword = child(holder or parent, "var", "let", "const", "using")
        return "" if keyword is None else "assigns" if keyword.type == "var" else "declares"

    def heading(self, function: Node) -> list[Node]:
        """Also the call that wraps it, as in `memo(...)`, and the type of what holds it."""
        found, node = [], function
        while (holder := node.parent) and holder.type.endswith(("arguments", "_expression")):
            if holder.type != "assignment_expression":
                found += [part for part in holder.named_children if part != node]
            node = holder
        kind = holder.child_by_field_name("type") if holder else None
        decorators = (
            [part for part in holder.children if part.type == "decorator"] if holder else []
        )
        is_field = holder and holder.type.endswith("field_definition")
        return [
            *(decorators if is_field else before(node, "decorator")),
            *found,
            *filter(None, [kind]),
        ]

    def declared(self, node: Node) -> Iterable[Declared]:
        node = node.child_by_field_name("declaration") or node
        name = field(node, "name")
        if node.type == "import_statement":
            yield from _imports(node)
        elif node.type in ("lexical_declaration", "variable_declaration"):
            for declarator in node.named_children:
                yield from self._variables(declarator, field(node, "kind") == "const")
        elif node.type in ("type_alias_declaration", "interface_declaration"):
            yield Declared(name, value=[*node.named_children[1:]])
        elif name and node.type != "function_signature":
            yield Declared(name, function=node if node.type in self.functions else None)
        elif node.type == "expression_statement" and node.named_child_count:
            inner = node.named_children[0]
            yield Declared(field(inner, "left") or field(inner, "name"))

    def _variables(self, declarator: Node, is_constant: bool) -> Iterator[Declared]:
        name, value = field(declarator, "name"), declarator.child_by_field_name("value")
        required = re.fullmatch(_REQUIRE, text_of(value))
        origin = (required[1], *required[2].split(".")[1:]) if required else ()
        if name.startswith(("{", "[")):
            origin = () if re.search(r"[=\[.]|.\{", name) else origin
            for key, alias in re.findall(r"([\w$]+)(?:\s*:\s*([\w$]+))?", name):
                yield Declared(alias or key, (*origin, key) if origin else ())
        elif origin or value is None or not is_constant or _keeps_its_place(name, value):
            yield Declared(name, origin)
        elif value.type in self.functions:
            yield Declared(name, function=value)
        elif re.fullmatch(r"(?s)[\[{][^(]*\bas const", text_of(value)):
            yield Declared(name, value=[value])
        else:
            yield constant(self, name, value, declarator.child_by_field_name("type"))

    def module(self, site: Site) -> Meaning:
        return Meaning(_file(site.path))

    def imported(self, origin: Key, site: Site) -> Meaning:
        specifier, names = origin[0].removeprefix("node:"), origin[1:]
        if specifier in _OF_NODE:
            return Meaning((f"node:{specifier}", *names[names[:1] == ("default",) :]))
        key = ("module", specifier, site.folder)
        return Meaning((*site.files.remembered(key, lambda: _resolved(specifier, site)), *names))

    def overriding(self, name: str, use: str, site: Site) -> Meaning | None:
        """A function or a required module that is set again."""
        is_set = f"{name} = " in site.names.text and site.says(r"(?m)(?:^|[;{)])\s*@ = ", name)
        return site.own(name) if is_set and site.says(r"(?:function|let|var) @\b", name) else None

    def unbound(self, name: str, use: str, site: Site) -> Meaning:
        """A component's macros, such as `defineProps`, are about that component."""
        if name.startswith("#"):
            return site.of_the_receiver(name)
        is_macro = site.path.endswith((".vue", ".svelte")) and name.startswith(("define", "$"))
        is_declared = site.says(r"(?:var|import|declare \w+) @\b", name)  # in a branch, say
        return site.own(name) if is_macro or is_declared else Meaning((name,))

    def owner(self, site: Site) -> Key:
        """In an object or a plain function, `this` is not that of a class around it."""
        holder = site.node.parent
        is_member = holder and holder.type.endswith(("class_body", "field_definition"))
        is_of_the_class = is_member or site.node.type == "arrow_function"
        return super().owner(site) if is_of_the_class else site.identity


def _keeps_its_place(name: str, value: Node) -> bool:
    """A global regex remembers where its last match ended."""
    if value.type != "regex" or not {"g", "y"} & set(field(value, "flags")):
        return False
    text = text_of(ancestors(value)[-1])
    return bool(re.search(rf"\b{re.escape(name)}\.(?:test|exec|lastIndex)", text))


def _imports(statement: Node) -> Iterator[Declared]:
    source, clause = field(statement, "source")[1:-1], child(statement, "import_clause")
    for part in clause.named_children if clause else ():
        if part.type == "identifier":
            yield Declared(text_of(part), (source, "default"))
        elif part.type == "namespace_import":
            yield Declared(text_of(part.named_children[-1]), (source,))
        for item in part.named_children if part.type == "named_imports" else ():
            name = field(item, "name")
            yield Declared(field(item, "alias") or name, (source, name))


def _file(path: str) -> Key:
    return ("/" + stem_of(path).removesuffix("/index"),)


def _resolved(specifier: str, site: Site) -> Key:
    if specifier.startswith("."):
        return _file(joined(site.folder, specifier))
    files = site.files
    settings = files.remembered(("tsconfig", site.path), lambda: Settings(files, site.path))
    aliases = settings.aliases
    start, _, end = (pattern := pattern_for(aliases, specifier)).partition("*")
    inner = specifier.removeprefix(start).removesuffix(end)
    targets = [target.replace("*", inner) for target in aliases.get(pattern, ())]
    if targets and start:
        return _file(next((path for path in targets if _exists(path, site)), targets[0]))
    if "baseUrl" in settings.options:
        targets.append(joined(settings.options["baseUrl"], specifier))
    if found := next((path for path in targets if _exists(path, site)), ""):
        return _file(found)
    if specifier.startswith(("@/", "~", "#", "$")):  # an alias that a bundler knows
        return (f"{files.nearest(site.path, 'package.json')} {stem_of(specifier)}",)
    return (f"package {specifier}",)


def _exists(path: str, site: Site) -> bool:
    return any(site.files.exists(stem_of(path) + ending) for ending in _ENDINGS)


SYNTAX = JavaScriptSyntax()
