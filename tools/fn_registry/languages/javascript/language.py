"""TypeScript and JavaScript. `exports` and `modules` have their imports."""

from __future__ import annotations

import re

from fn_registry.languages.javascript import exports, modules
from fn_registry.languages.javascript.exports import CASTS, DEFAULT, wraps_a_function
from fn_registry.languages.shared import syntax_trees
from fn_registry.languages.shared.language import FRAME, Language, Place
from fn_registry.languages.shared.parsed import Definition, Parsed
from fn_registry.languages.shared.syntax_trees import child, field, first_line, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

    from fn_registry.core.function import Record
    from fn_registry.core.tree import Tree
    from fn_registry.languages.shared.entries import E, Lookup
    from fn_registry.languages.shared.neighbours import Neighbours
    from fn_registry.languages.shared.preamble import Preamble
    from fn_registry.languages.shared.uses_in_code import Code

_DECLARED = ("function_declaration", "generator_function_declaration")
_CLASSES = ("class_declaration", "abstract_class_declaration", "class")
_EXPRESSIONS = ("arrow_function", "function_expression", "generator_function")
_REQUIRED = ("method_signature", "abstract_method_signature")  # of an interface or a base class
_VARIABLES = ("lexical_declaration", "variable_declaration")
_FIELDS = ("public_field_definition", "field_definition")
_TEST_CALLS = ("it", "test", "bench", "beforeEach", "afterEach", "beforeAll", "afterAll")
_MINIFIED_LINE = 500


class JavaScript(Language):
    test_files = r".*-test\.[jt]s|.*\.(?:test|spec|e2e|stories|bench)\.[cm]?[jt]sx?"
    generated_files = r".*[._-](?:gen|generated)\.[jt]s|.*\.(?:d|min|bundle)\.[cm]?[jt]sx?"
    setup_files = r".*\.(?:config|fixtures?)\.[cm]?[jt]sx?"
    definition_types = frozenset(
        (*_DECLARED, *_CLASSES, *_EXPRESSIONS, *_REQUIRED, "method_definition")
    )
    fragment_frames = ((f"class {FRAME} {{ ", "}"), ("void { ", "}"))
    header = (
        r"\b(?:class|function\*?) +{0}(?![\w$])"
        r"|\b(?:const|let|var) +{0}(?::[^=\n]*)? *= *(?:async\b|function\b|\(.*(?:=>|$)|\w+ *=>)"
    )
    test_case = r"^([ \t]*)(?:it|test)\(.*\{(?P<body>\n(?:\1[ \t].*\n|[ \t]*\n)*+)(?=\1\})"
    other_header = (
        r"(?:\b(?:const|let|var|as|type|interface|enum) +|exports\.|prototype\.){0}(?![\w$])"
        r"|^[ \t]*(?:(?:public|private|protected|static|async|override|readonly|get|set) +)*\*?{0}"
        r"(?:(?:<.*>)?\((?:.*\{\}?)?$| *[:=].*(?:=>|\bfunction\b|\($))"
    )
    script_runner = "node"

    def is_machine_made(self, text: str) -> bool:
        is_minified = len(text) > _MINIFIED_LINE * (text.count("\n") + 1)
        is_template = text.startswith(("{%", "{{", "<%"))
        return is_minified or is_template or super().is_machine_made(text)

    def grammar_of(self, file: Parsed) -> str:
        if self.lang_of(file) == "js":
            return "tree_sitter_javascript:language"
        dialect = "tsx" if file.path.endswith(".tsx") else "typescript"
        return f"tree_sitter_typescript:language_{dialect}"

    def define(self, file: Parsed, node: Node, parent: Definition | None) -> Definition | None:
        is_class = node.type in _CLASSES
        found = Definition(file, field(node, "name"), "class" if is_class else "function", parent)
        found.visibility, found.yields_id = "private", is_class
        if node.type == "method_definition":
            return _member(found, node, node)
        if node.type in _REQUIRED:
            return _required(found, node)
        if node.type.endswith("_declaration"):
            return _declared(found, node, node)
        if file.is_test and (call := _test_call(node)):
            found.name, found.visibility, found.is_test_case = "test", "local", True
            return found.at(node, call)
        value, holder = _held(node, is_nested=parent is not None)
        found.yields_id |= value.type == "call_expression"
        if holder.type == "variable_declarator":
            found.name = field(holder, "name")
            return _declared(found, node, holder) if _is_name(found.name) else None
        if holder.type in ("pair", *_FIELDS):
            found.name = field(holder, "key") or field(holder, "name") or field(holder, "property")
            return _member(found, node, holder)
        if holder.type == "assignment_expression":
            return _assigned(found, node, holder)
        if holder.type == "export_statement":
            found.name = found.name or DEFAULT
            return found.at(node, holder)
        found.visibility = "local"
        return found.at(node) if found.name else None

    def settle(self, file: Parsed) -> None:
        exports.apply(file)

    def comment_of(self, definition: Definition) -> list[str]:
        lines, index = definition.file.lines, definition.first_line - 1
        if lines[index].lstrip().startswith("/*") and "*/" in lines[index]:
            return syntax_trees.comment_lines(lines[index].partition("*/")[0].strip() + "*/")
        while index and lines[index - 1].lstrip().startswith("@"):  # a member's decorators
            index -= 1
        found = syntax_trees.comment_above(lines, index, self)
        if not found and definition.node.type in _DECLARED:
            overload = None
            before = definition.outer.prev_named_sibling
            while before and (before.type == "comment" or _overloads(before, definition.node)):
                overload = overload if before.type == "comment" else before
                before = before.prev_named_sibling
            if overload:
                return syntax_trees.comment_above(lines, first_line(overload) - 1, self)
        return found

    def locate(self, tree: Tree, file: Parsed) -> Place:
        return modules.locate(tree, file)

    def add_preamble(self, file: Parsed, preamble: Preamble) -> None:
        functions = {each.outer.start_byte for each in file.definitions}
        for node in file.top:
            declaration = node.child_by_field_name("declaration") or node
            if node.type == "import_statement":
                _add_import(node, preamble)
            elif declaration.type in _VARIABLES and node.start_byte not in functions:
                variables = declarators(declaration)
                for each in (each for each in variables if each.start_byte not in functions):
                    text = text_of(node if len(variables) == 1 else each)
                    for bound in re.findall(r"\w+", field(each, "name")):  # also `const { a, b }`
                        preamble.add_constant(bound, text)

    def signature(self, definition: Definition) -> str:
        node, symbol = definition.node, definition.symbol
        generics = field(node, "type_parameters")
        if definition.kind == "class":
            members = definition.body.named_children if definition.body else []
            made = next((each for each in members if field(each, "name") == "constructor"), None)
            parameters = field(made, "parameters") if made else ""
            return syntax_trees.one_line(f"class {symbol}{generics}{parameters}")
        parameters = field(node, "parameters") or f"({field(node, 'parameter')})"
        words = [each.type for each in node.children if each.type in ("static", "async", "get")]
        keyword = " ".join(words if definition.kind == "method" else [*words, "function"])
        result = field(node, "return_type")
        return syntax_trees.one_line(f"{keyword} {symbol}{generics}{parameters}{result}")

    def spell(self, entry: Record, folder: str) -> str:
        return modules.import_line(entry, folder)

    def route(self, entry: Record, file_path: str, files: Neighbours) -> str | None:
        return modules.import_line_in(entry, file_path, files)

    def reaches(self, entry: Record, file_path: str, files: Neighbours) -> bool:
        if entry.card:
            return True
        is_shared = entry.visibility == "public" and bool(entry.form)
        return is_shared and self.route(entry, file_path, files) is not None

    def uses(self, index: Lookup[E], code: Code) -> list[E]:
        found, imported = modules.follow_imports(index, code)
        return found + code.by_name_alone(index, code.new_calls - imported)


def _test_call(callback: Node) -> Node | None:
    """The `it(...)` or `test.each(...)(...)` that a function is the callback of."""
    arguments = callback.parent
    call = arguments.parent if arguments and arguments.type == "arguments" else None
    first, _, rest = field(call, "function").partition(".") if call else ("", "", "")
    return call if first in _TEST_CALLS and not rest.startswith("describe") else None


def _held(node: Node, is_nested: bool) -> tuple[Node, Node]:
    """The value that a function is, once cast or wrapped as in `memo(...)`, and what holds that."""
    while holder := node.parent:
        call = holder.parent if holder.type == "arguments" else None
        if holder.type in CASTS:
            node = holder
        elif call and wraps_a_function(call, node, is_nested):
            node = call
        else:
            return node, holder
    return node, node


def _declared(found: Definition, node: Node, declared: Node) -> Definition:
    statement = declared
    if declared.type == "variable_declarator" and declared.parent:
        statement = declared.parent
    is_alone = statement is declared or len(declarators(statement)) == 1
    if statement.parent and statement.parent.type == "export_statement":
        statement = statement.parent
    scope = statement.parent
    namespace = scope.parent if scope and scope.type == "statement_block" else None
    if namespace and namespace.type == "internal_module":
        found.qualifier, found.yields_id = field(namespace, "name"), True
        found.visibility = "public" if statement.type == "export_statement" else "private"
    elif scope and scope.type not in ("program", "ERROR"):
        found.visibility = "local"
    return found.at(node, statement if is_alone else declared)


def _member(found: Definition, node: Node, member: Node) -> Definition | None:
    found.name = found.name.strip("'\"")
    body = member.parent
    if body is None or not _is_name(found.name.lstrip("#").replace("-", "_")):
        return None
    found.at(node, member)
    is_hidden = found.name.startswith(("#", "_"))
    is_hidden |= text_of(child(member, "accessibility_modifier")) in ("private", "protected")
    found.visibility = "private" if is_hidden else "public"
    if body.type == "class_body":
        heritage = body.parent and child(body.parent, "class_heritage")
        implements = heritage and child(heritage, "implements_clause")
        found.overrides = (
            found.name == "constructor"
            or child(member, "override_modifier") is not None
            or bool(implements and not is_hidden and not child(member, "static"))
        )
    elif (name := _object_name(body)) == "module.exports":
        found.visibility = "private"
        return found
    elif name:
        found.qualifier = name
    else:  # an argument or a result, whose members are named by whoever takes it
        found.visibility, found.overrides = "local", True
    found.kind, found.yields_id = "class" if found.kind == "class" else "method", True
    return found


def _required(found: Definition, node: Node) -> Definition | None:
    """A method that others implement. An overload's signature is part of what follows it."""
    holder = node.parent.parent if node.parent else None
    if holder and holder.type in ("interface_declaration", "type_alias_declaration"):
        found.qualifier = field(holder, "name")
    elif node.type == "method_signature":
        return None
    found.kind, found.overrides = "method", True
    return found.at(node) if _is_name(found.name) else None


def _object_name(value: Node) -> str:
    """`a.b` for the object in `const a = { b: {} }`; "" for one that has no name."""
    keys: list[str] = []
    while (holder := value.parent) and holder.type in (*CASTS, "pair", "object"):
        if holder.type == "pair":
            keys.insert(0, field(holder, "key").strip("'\""))
        value = holder
    if holder is None or holder.type not in (
        *("variable_declarator", "assignment_expression", "export_statement"),
    ):
        return ""
    name = ".".join([field(holder, "name") or field(holder, "left") or DEFAULT, *keys])
    name = name.removeprefix("module.exports.").removeprefix("exports.")
    return name.removesuffix(".prototype") if _is_name(name.replace(".", "_")) else ""


def _assigned(found: Definition, node: Node, assignment: Node) -> Definition | None:
    target = field(assignment, "left")
    owner, _, name = target.rpartition(".")
    statement = assignment.parent
    is_statement = statement is not None and statement.type == "expression_statement"
    _declared(found, node, statement if statement and is_statement else assignment)
    if target == "module.exports":
        found.name = found.name or DEFAULT
    elif owner in ("", "exports", "module.exports"):
        found.name = name
    else:
        found.name, found.qualifier = name, owner.removesuffix(".prototype")
        found.kind, found.yields_id = "method", True
        if found.visibility != "local" and not name.startswith("_"):
            found.visibility = "public"
    return found if _is_name(target.replace(".", "_")) else None


def _is_name(word: str) -> bool:
    return word.replace("$", "_").isidentifier()


def declarators(declaration: Node) -> list[Node]:
    return [each for each in declaration.named_children if each.type == "variable_declarator"]


def _overloads(statement: Node, function: Node) -> bool:
    node = statement.child_by_field_name("declaration") or statement
    return node.type == "function_signature" and field(node, "name") == field(function, "name")


def _add_import(statement: Node, preamble: Preamble) -> None:
    source, clause = field(statement, "source"), child(statement, "import_clause")
    for part in clause.named_children if clause else ():
        is_list = part.type == "named_imports"
        for binding in map(text_of, part.named_children if is_list else [part]):
            spelt = f"{{ {binding} }}" if is_list else binding
            preamble.add_import(binding.rpartition(" ")[2], f"import {spelt} from {source}")


LANGUAGE = JavaScript()
