"""Exported TypeScript and JavaScript functions, and scripts with a shebang."""

import json
import posixpath
import re
from functools import cache
from typing import NamedTuple

from tree_sitter import Language, Node, Parser

from fn_registry import languages
from fn_registry.core.function import Function
from fn_registry.core.names import snake_case
from fn_registry.core.tree import Tree
from fn_registry.languages import comments, syntax_trees
from fn_registry.languages.preamble import Preamble
from fn_registry.languages.scripts import script, shebang
from fn_registry.languages.syntax_trees import field, first_line, last_line, text_of

_DECLARED = ("function_declaration", "generator_function_declaration")
_EXPRESSIONS = ("arrow_function", "function_expression", "generator_function", "method_definition")
_WRAPPERS = ("parenthesized_expression", "as_expression", "satisfies_expression")
_VARIABLES = ("lexical_declaration", "variable_declaration")
_ES_MODULE = re.compile(r'"type"\s*:\s*"module"')


class _Definition(NamedTuple):
    function: Node
    statement: Node  # the smallest piece of source that holds both its name and its text
    comment: list[str]


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    lang = languages.of_path(path) or "js"
    grammar = "tsx" if path.endswith(".tsx") else lang
    root = Parser(_language(grammar)).parse(text.encode()).root_node
    syntax_trees.check_syntax(root, path)
    module = _Module(root)
    functions = []
    if shebang(text):
        comment = _header(root)
        functions.append(
            script(tree, path, text, lang=lang, runner="node", comment=comment, body=text)
        )
    exports = {
        name: (local, how)
        for name, (local, how) in module.exports.items()
        if local in module.definitions
    }
    if private:
        exported = {local for local, _ in exports.values()}
        exports |= {name: (name, "") for name in module.definitions if name not in exported}
    seen = set()
    for name, (local, how) in sorted(exports.items(), key=lambda item: item[0] == "default"):
        if local in seen or (name.startswith("_") and not private):
            continue
        seen.add(local)
        symbol = name if name != "default" else local if local != "default" else _file_symbol(path)
        function, statement, comment = module.definitions[local]
        doc = comments.from_comment(comment)
        functions.append(
            Function(
                name=snake_case(symbol),
                lang=lang,
                path=path,
                symbol=symbol,
                description=doc.description,
                notes=doc.notes,
                signature=_signature(function, symbol),
                line=first_line(statement),
                end_line=last_line(statement),
                native=_import_line(tree, path, how, symbol, is_default=name == "default"),
                body=module.preamble.before(text_of(statement)),
            )
        )
    return sorted(functions, key=lambda each: each.line)


class _Module:
    def __init__(self, root: Node) -> None:
        self.preamble = Preamble()
        self.definitions: dict[str, _Definition] = {}
        self.exports: dict[str, tuple[str, str]] = {}  # name -> local name, "import" or "require"
        self._overloads: dict[str, list[str]] = {}
        nodes = root.named_children
        for index, node in enumerate(nodes):
            if node.type == "import_statement":
                self._import(node)
            elif node.type != "comment":
                self._statement(node, syntax_trees.comment_above(nodes, index))

    def _statement(self, node: Node, comment: list[str]) -> None:
        if node.type == "expression_statement":
            self._common_js(node, comment)
        elif node.type != "export_statement":
            self._declare(node, node, comment)
        elif declaration := node.child_by_field_name("declaration"):
            is_default = any(child.type == "default" for child in node.children)
            for name in self._declare(declaration, node, comment):
                self.exports["default" if is_default else name] = (name, "import")
        elif value := node.child_by_field_name("value"):
            self._export_value("default", value, node, comment, "import")
        elif not node.child_by_field_name("source"):
            for clause in node.named_children:
                for each in clause.named_children if clause.type == "export_clause" else ():
                    local = field(each, "name")
                    if (name := field(each, "alias") or local).replace("$", "_").isidentifier():
                        self.exports[name] = (local, "import")

    def _declare(self, node: Node, statement: Node, comment: list[str]) -> list[str]:
        if node.type == "function_signature":
            self._overloads.setdefault(field(node, "name"), comment)
        elif node.type in _DECLARED:
            name = field(node, "name")
            self.definitions[name] = _Definition(
                node, statement, comment or self._overloads.get(name, [])
            )
            return [name]
        elif node.type in _VARIABLES:
            declarators = [
                each for each in node.named_children if each.type == "variable_declarator"
            ]
            for each in declarators:
                self._variable(each, statement if len(declarators) == 1 else each, comment)
            return [field(each, "name") for each in declarators]
        return []

    def _variable(self, declarator: Node, statement: Node, comment: list[str]) -> None:
        name = field(declarator, "name")
        if function := _function_in(declarator.child_by_field_name("value")):
            self.definitions[name] = _Definition(function, statement, comment)
        else:
            text = text_of(statement)
            for bound in re.findall(r"\w+", name):  # also `const { a, b } = require("c")`
                self.preamble.add_constant(bound, text)

    def _common_js(self, statement: Node, comment: list[str]) -> None:
        assignment = statement.named_children[0]
        value = assignment.child_by_field_name("right")
        if assignment.type != "assignment_expression" or value is None:
            return
        target = field(assignment, "left")
        owner, _, name = target.rpartition(".")
        if owner in ("exports", "module.exports"):
            self._export_value(name, value, statement, comment, "require")
        elif target == "module.exports" and value.type != "object":
            self._export_value("default", value, statement, comment, "require")
        elif target == "module.exports":
            members = value.named_children
            for index, member in enumerate(members):
                name = field(member, "key") or field(member, "name") or text_of(member)
                if name.isidentifier():
                    inner = member.child_by_field_name("value") or member
                    comment = syntax_trees.comment_above(members, index)
                    self._export_value(name, inner, member, comment, "require")

    def _export_value(
        self, name: str, value: Node, statement: Node, comment: list[str], how: str
    ) -> None:
        if function := _function_in(value):
            local = (name == "default" and field(function, "name")) or name
            self.definitions[local] = _Definition(function, statement, comment)
            self.exports[name] = (local, how)
        elif value.type.endswith("identifier"):
            self.exports[name] = (text_of(value), how)

    def _import(self, statement: Node) -> None:
        source = field(statement, "source")
        clauses = [each for each in statement.named_children if each.type == "import_clause"]
        for part in clauses[0].named_children if clauses else ():
            is_list = part.type == "named_imports"
            for binding in map(text_of, part.named_children if is_list else [part]):
                spelt = f"{{ {binding} }}" if is_list else binding
                self.preamble.add_import(
                    binding.rpartition(" ")[2], f"import {spelt} from {source}"
                )


@cache
def _language(grammar: str) -> Language:
    if grammar == "js":
        import tree_sitter_javascript

        return Language(tree_sitter_javascript.language())
    import tree_sitter_typescript as typescript

    return Language(
        typescript.language_tsx() if grammar == "tsx" else typescript.language_typescript()
    )


def _function_in(value: Node | None) -> Node | None:
    while value and value.type in _WRAPPERS and value.named_children:
        value = value.named_children[0]
    return value if value and value.type in _EXPRESSIONS else None


def _signature(function: Node, symbol: str) -> str:
    parameters = field(function, "parameters") or f"({field(function, 'parameter')})"
    keyword = "async function" if function.children[0].type == "async" else "function"
    generics, result = field(function, "type_parameters"), field(function, "return_type")
    return syntax_trees.one_line(f"{keyword} {symbol}{generics}{parameters}{result}")


def _header(root: Node) -> list[str]:
    lines = []
    for node in root.named_children[1:]:
        if node.type != "comment":
            break
        lines += syntax_trees.comment_lines(node)
    return lines


def _file_symbol(path: str) -> str:
    """What importers call a default export that has no name."""
    folder, file_name = posixpath.split(path)
    stem = file_name.partition(".")[0]
    first, *rest = snake_case(
        posixpath.basename(folder) if folder and stem == "index" else stem
    ).split("_")
    return ("_" if first[0].isdigit() else "") + first + "".join(map(str.capitalize, rest))


def _import_line(tree: Tree, path: str, how: str, symbol: str, is_default: bool) -> str:
    if not how:
        return ""
    specifier = json.dumps(f"./{_importable_path(tree, path)}", ensure_ascii=False)
    binding = symbol if is_default else f"{{ {symbol} }}"
    if how == "require":
        return f"const {binding} = require({specifier})"
    return f"import {binding} from {specifier}"


def _importable_path(tree: Tree, path: str) -> str:
    """TypeScript is imported by the name of its output, whose suffix an ES module must spell."""
    stem, suffix = posixpath.splitext(path)
    if suffix in (".mts", ".cts"):
        return stem + suffix.replace("ts", "js")
    if suffix not in (".ts", ".tsx"):
        return path
    folder = path
    while folder:
        folder = posixpath.dirname(folder)
        if tree.exists(posixpath.join(folder, "deno.json")):
            return path
        if tree.exists(manifest := posixpath.join(folder, "package.json")):
            return f"{stem}.js" if _ES_MODULE.search(tree.text(manifest)) else stem
    return stem
