"""Python: functions, classes, methods and scripts. `modules` has its import rules."""

from __future__ import annotations

import re

from fn_registry.languages import shebang
from fn_registry.languages.python import modules, projects
from fn_registry.languages.shared.language import Language, Place
from fn_registry.languages.shared.neighbours import InTree
from fn_registry.languages.shared.parsed import Definition, Parsed
from fn_registry.languages.shared.syntax_trees import child, field, first_line, last_line, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tree_sitter import Node

    from fn_registry.core.function import Function, Kind, Record
    from fn_registry.core.tree import Tree
    from fn_registry.languages.shared.comments import Doc
    from fn_registry.languages.shared.entries import E, Lookup
    from fn_registry.languages.shared.neighbours import Neighbours
    from fn_registry.languages.shared.preamble import Preamble
    from fn_registry.languages.shared.uses_in_code import Code

# With these a definition is an attribute, and nobody calls it.
_NOT_CALLED = {"property", "cached_property", "setter", "deleter", "fixture"}
_CONVENTIONAL = {"setUp", "tearDown", "setUpClass", "setup_method", "teardown_method"}
_SUITE = "suite"  # the `form` in a file of test cases, which nothing should import
_SCRIPT_FOLDERS = {"scripts", "script", "bin"}
_ACTIONS = ("for_statement", "while_statement", "with_statement", "raise_statement")


class Python(Language):
    line_comments = ("#",)
    block_comment = None
    test_files = r"test_.*\.py|conftest\.py|tests\.py"
    generated_files = r".*_pb2(?:_grpc)?\.py"
    setup_files = r"setup\.py|noxfile\.py"
    has_namesakes = True
    grammar = "tree_sitter_python:language"
    definition_types = frozenset(("function_definition", "class_definition"))
    keywords = (b"def", b"class")
    header = r"\b(?:def|class) +{0}\b"
    test_case = r"^([ \t]*)(?:async )?def test\w*(?P<body>\(.*\n(?:\1[ \t)].*\n|[ \t]*\n)*+)"
    test_stub = "(): ..."

    def code_of(self, file: Parsed) -> str:
        """The grammar is quadratic in a run of comment lines, so long ones are blanked."""
        if len(file.text) < 20_000:
            return file.text
        return re.sub(r"\n(?:[ \t]*+#.*+\n\n?){100,}+", _blanked, file.text)

    def define(self, file: Parsed, node: Node, parent: Definition | None) -> Definition | None:
        above = node.parent
        outer = above if above and above.type == "decorated_definition" else node
        decorators = _decorators(outer)
        if "overload" in decorators:
            return None
        name, is_member = field(node, "name"), bool(parent and parent.kind == "class")
        kind: Kind = "method" if is_member else "function"
        kind = "class" if node.type == "class_definition" else kind
        found = Definition(file, name, kind, parent).at(node, outer)
        found.line, found.end_line = first_line(node), _last_line_of_code(node)
        is_special = name.startswith("__") and name.endswith("__")
        found.visibility = "private" if name.startswith("_") else "public"
        found.is_test_helper = "fixture" in decorators
        if file.is_test and not found.is_test_helper:
            found.is_test_case = name.startswith("Test" if kind == "class" else "test")
        found.overrides = kind == "method" and (
            is_special
            or name in _CONVENTIONAL
            or not decorators.isdisjoint(("override", "abstractmethod"))
            or file.source.find(f"super().{name}(".encode(), node.start_byte, node.end_byte) >= 0
        )
        return found

    def settle(self, file: Parsed) -> None:
        by_start = {each.outer.start_byte: each for each in file.definitions if not each.parent}
        current: dict[str, Definition] = {}
        exported: set[str] | None = None
        for node, is_conditional in _module_level(file.top):
            if each := by_start.get(node.start_byte):
                if _is_called(each) and not (is_conditional and each.name in current):
                    current[each.name] = each
            elif file.source.startswith(b"__all__", node.start_byte):
                exported = _with_exports(exported, text_of(node))
        for name, each in current.items():
            each.listed = not name.startswith("_") if exported is None else name in exported
            if each.listed or each.visibility == "public":
                each.visibility = "public" if each.listed else "package"
        members = {
            (each.parent, each.name): each
            for each in file.definitions
            if each.kind == "method" and _is_plain_member(each)
        }
        for (owner, name), method in members.items():
            if owner is None or current.get(owner.name) is not owner:
                continue
            bases = field(owner.node, "superclasses").strip("()").split(",")
            method.overrides |= any((current.get(base.strip()), name) in members for base in bases)
            is_offered = owner.listed and method.visibility == "public"
            method.listed = is_offered and _is_called(method) and bool(_docstring(method))

    def text_of(self, definition: Definition) -> str:
        source = "\n".join(definition.file.lines[definition.first_line - 1 : definition.end_line])
        indent = source[: len(source) - len(source.lstrip())]
        return source[len(indent) :].replace(f"\n{indent}", "\n") if indent else source

    def script(self, tree: Tree, file: Parsed) -> Function | None:
        from fn_registry.languages.shared import comments
        from fn_registry.languages.shared.scripts import script

        path, text = file.path, file.text
        folder, _, file_name = path.rpartition("/")
        statements = [node for node, _ in _module_level(file.top)]
        has_guard = any(map(_is_main_guard, statements))
        is_meant_to_run = shebang(text) or folder.rpartition("/")[2] in _SCRIPT_FOLDERS
        if not (has_guard or (is_meant_to_run and any(map(_is_action, file.top)))):
            return None
        imports = (node for node in statements if node.type == "import_from_statement")
        if file_name == "__init__.py" or any(child(each, "relative_import") for each in imports):
            return None  # it cannot be run by its path
        if not is_meant_to_run and tree.exists(f"{folder}/__init__.py".lstrip("/")):
            return None  # inside a package, a guard is mostly a demonstration
        for each in file.definitions:  # importing an unguarded script would run it
            if not has_guard or each.symbol.partition(".")[0] == "main":
                each.listed = False
                each.visibility = "local" if each.visibility == "local" else "private"
        docstring = _string_of([node for node in file.top if node.type != "comment"][:1])
        comment = docstring.split("\n") if docstring else comments.header(_less_metadata(text))
        return script(tree, path, text, lang="py", runner="python3", comment=comment, body=text)

    def locate(self, tree: Tree, file: Parsed) -> Place:
        module = modules.as_imported(InTree(tree), file.path, file.text)
        form = "" if module.is_on_path else "sys.path"
        return Place(module.name, module.root, _SUITE if self.is_read_as_suite(file) else form)

    def add_preamble(self, file: Parsed, preamble: Preamble) -> None:
        from fn_registry.languages.shared.preamble import MAX_CONSTANT

        for node, _ in _module_level(file.top):
            if node.type in ("import_statement", "import_from_statement"):
                source = field(node, "module_name")
                for name in map(text_of, node.children_by_field_name("name")):
                    bound = name.rpartition(" ")[2].partition(".")[0]
                    line = f"from {source} import {name}" if source else f"import {name}"
                    preamble.add_import(bound, line)
            elif node.type == "expression_statement" and (inner := node.named_child(0)):
                is_short = node.end_byte - node.start_byte <= 4 * MAX_CONSTANT
                name = field(inner, "left") if inner.child_by_field_name("right") else ""
                lines = file.lines[first_line(node) - 1 : last_line(node)] if is_short else []
                is_constant = name.isidentifier() and name != "__all__"
                if is_constant and lines and len(lines[0]) <= MAX_CONSTANT:
                    preamble.add_constant(name, "\n".join(lines).lstrip())

    def signature(self, definition: Definition) -> str:
        from fn_registry.languages.python.signatures import parameters, without_self

        lines, node = definition.file.lines, definition.node
        if definition.kind == "class":
            constructor = _constructor(definition)
            taken = parameters(constructor, lines, definition.listed) if constructor else ""
            return f"class {definition.symbol}{without_self(taken.removesuffix(' -> None'))}"
        taken = parameters(node, lines, definition.listed)
        keyword = "async def" if node.children[0].type == "async" else "def"
        is_method = definition.kind == "method"
        return f"{keyword} {definition.symbol}{without_self(taken) if is_method else taken}"

    def doc(self, definition: Definition) -> Doc:
        from fn_registry.languages.shared import comments

        docstring = _docstring(definition)
        return comments.from_docstring(docstring) if docstring else super().doc(definition)

    def spell(self, entry: Record, folder: str) -> str:
        return "" if entry.form == _SUITE else modules.import_line(entry, folder)

    def spell_in(self, entry: Record, file_path: str, files: Neighbours) -> str:
        if line := modules.as_imported_nearby(entry, file_path, files):
            return line
        line = self.spell(entry, "")
        return line and line + projects.missing_dependency(entry.path, file_path, files)

    def reaches(self, entry: Record, file_path: str, files: Neighbours) -> bool:
        if not super().reaches(entry, file_path, files):
            return False
        if modules.would_make_cycle(entry, file_path, files):
            return False
        return projects.may_depend(entry.path, file_path, files) or bool(
            modules.as_imported_nearby(entry, file_path, files)
        )

    def uses(self, index: Lookup[E], code: Code) -> list[E]:
        found, imported = modules.follow_imports(index, code)
        return found + code.by_name_alone(index, code.calls - code.defined - imported)


def _module_level(nodes: list[Node], conditional: bool = False) -> Iterator[tuple[Node, bool]]:
    """The statements that run on import, and whether each is under an `if` or a `try`."""
    for node in nodes:
        if node.type not in ("if_statement", "try_statement") or _is_main_guard(node):
            yield node, conditional
            continue
        arms = [each for each in node.named_children if each.type != "finally_clause"]
        for arm in sorted(arms, key=lambda each: each.type == "except_clause"):
            block = arm if arm.type == "block" else child(arm, "block")
            if block and not _is_main_guard(arm) and node.start_point[1] < 200:
                yield from _module_level(block.named_children, conditional=True)


def _less_metadata(text: str) -> list[str]:
    """The lines of a script without its PEP 723 block."""
    return re.sub(r"(?m)^# /// [\w-]+\n(?:#.*\n){0,200}?# ///\n", "", text, count=1).split("\n")


def _blanked(run: re.Match[str]) -> str:
    return run[0] if '"""' in run[0] or "'''" in run[0] else "\n" * run[0].count("\n")


def _statements(block: Node | None) -> list[Node]:
    return [each for each in block.named_children if each.type != "comment"] if block else []


def _last_line_of_code(node: Node) -> int:
    """The grammar counts the comments after a block's last statement as part of it."""
    while count := node.child_count:
        while count > 1 and node.child(count - 1).type == "comment":
            count -= 1
        node = node.child(count - 1)
    return last_line(node)


def _decorators(outer: Node) -> set[str]:
    decorators = (each for each in outer.named_children if each.type == "decorator")
    return {text_of(each)[1:].partition("(")[0].rpartition(".")[2].strip() for each in decorators}


def _is_called(definition: Definition) -> bool:
    if definition.outer is definition.node:
        return True
    decorators = (each for each in definition.outer.named_children if each.type == "decorator")
    return _NOT_CALLED.isdisjoint(text_of(e.named_child(0)).rpartition(".")[2] for e in decorators)


def _is_plain_member(method: Definition) -> bool:
    """Not one under an `if` in its class's body."""
    block = method.outer.parent
    return bool(block and block.parent and block.parent.type == "class_definition")


def _constructor(owner: Definition) -> Node | None:
    members = (each.child_by_field_name("definition") or each for each in _statements(owner.body))
    return [None, *(each for each in members if field(each, "name") == "__init__")][-1]


def _docstring(definition: Definition) -> str:
    return _string_of(_statements(definition.body)[:1])


def _string_of(statement: list[Node]) -> str:
    is_expression = bool(statement) and statement[0].type == "expression_statement"
    node = statement[0].named_child(0) if is_expression else None
    if node is None or node.type not in ("string", "concatenated_string"):
        return ""
    text = text_of(statement[0])
    if text.startswith('"""') and node.type == "string" and "\\" not in text:
        return text[3:-3]
    from fn_registry.languages.python.signatures import string_value

    return string_value(text)


def _with_exports(exported: set[str] | None, statement: str) -> set[str] | None:
    names = set(re.findall(r"""["'](\w+)["']""", re.sub("#.*", "", statement)))
    is_spelt_out = names or re.search(r"=\s*(?:\[\s*\]|\(\s*\))", statement)
    return (exported or set()) | names if is_spelt_out else exported


def _is_main_guard(node: Node) -> bool:
    test = node.child_by_field_name("condition") if node.type != "while_statement" else None
    while test and test.type == "parenthesized_expression":
        test = test.named_child(0)
    sides = test.named_children if test and test.type == "comparison_operator" else []
    return any(side.type == "string" and text_of(side)[1:-1] == "__main__" for side in sides)


def _is_action(node: Node) -> bool:
    """A statement that does work, as opposed to set-up such as `sys.path.insert(...)`."""
    call = node.named_child(0) if node.type == "expression_statement" else None
    if call and call.type == "call":
        called = field(call, "function")
        return called.isidentifier() or called.rpartition(".")[2] in ("exit", "run", "main")
    return node.type in _ACTIONS


LANGUAGE = Python()
