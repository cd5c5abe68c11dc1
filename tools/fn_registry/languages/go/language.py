"""Go: functions, methods and main packages."""

from __future__ import annotations

import posixpath
import re

from fn_registry.languages.go import builds, modules
from fn_registry.languages.shared import conventions, syntax_trees
from fn_registry.languages.shared.language import Language, Place
from fn_registry.languages.shared.neighbours import InTree
from fn_registry.languages.shared.parsed import Definition, Parsed
from fn_registry.languages.shared.syntax_trees import field, first_line, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tree_sitter import Node

    from fn_registry.core.function import Function, Record
    from fn_registry.core.tree import Tree
    from fn_registry.languages.shared.entries import E, Lookup
    from fn_registry.languages.shared.neighbours import Neighbours
    from fn_registry.languages.shared.preamble import Preamble
    from fn_registry.languages.shared.uses_in_code import Code

_TEST_CASES = ("Test", "Benchmark", "Fuzz", "Example")
_NOT_FOR_ALL = " limited"  # its import line does not work in every file
# Methods of the standard library's interfaces.
_CONVENTIONAL = frozenset(
    """
    String GoString Error Unwrap Is As Len Less Swap Read Write Close ServeHTTP RoundTrip Scan Value
    MarshalJSON UnmarshalJSON MarshalText UnmarshalText MarshalYAML UnmarshalYAML
    """.split()  # noqa: SIM905
)


class Go(Language):
    """`form` is the package's name, and maybe `_NOT_FOR_ALL`; for a program, see `modules`."""

    test_files = r".*_test\.go|mock_.*\.go"
    generated_files = r".*[._-](?:gen|generated)\.go|zz_generated.*|.*\.pb(?:\.\w+)?\.go"
    setup_files = r"[_.].*\.go"  # the go command ignores these
    grammar = "tree_sitter_go:language"
    definition_types = frozenset(("function_declaration", "method_declaration", "func_literal"))
    keywords = (b"func",)
    header = r"\bfunc +(?:\([^)\n]*\) *)?{0}\b|\b{0} *:?= *func\b"
    other_header = r"\b(?:type|const|var) +{0}\b"
    test_case = r"^func (?:Test|Benchmark)\w*\(.*\{(?P<body>\n(?:\t.*\n|\n)*+)(?=\})"
    script_hides_functions = True

    def share_an_interface(self, symbol: str, other: str) -> bool:
        (owner, _, name), (other_owner, _, same) = symbol.partition("."), other.partition(".")
        return name == same and name[:1].isupper() and owner != other_owner

    def platform_of(self, path: str) -> set[str]:
        return conventions.systems_in(posixpath.basename(path).partition("_")[2])

    def define(self, file: Parsed, node: Node, parent: Definition | None) -> Definition | None:
        if node.type == "func_literal":
            return _closure(file, node, parent)
        name, receiver = field(node, "name"), field(node, "receiver")
        found = Definition(file, name, "method" if receiver else "function", parent).at(node)
        if receiver:
            words = receiver.partition("[")[0].strip("()").replace("*", " ").split()
            found.qualifier = words[-1] if words else ""
        found.visibility = "public" if name[:1].isupper() else "package"
        found.is_test_case = file.path.endswith("_test.go") and name.startswith(_TEST_CASES)
        parameters = field(node, "parameters")
        found.is_test_helper = name.endswith(("ForTest", "ForTests", "ForTesting")) or (
            "testing." in parameters and bool(re.search(r"\btesting\.(?:TB|[TBFM])\b", parameters))
        )
        found.listed = found.visibility == "public" and not (receiver or found.is_test_helper)
        return found

    def settle(self, file: Parsed) -> None:
        is_main = _package(file) == "main"
        is_built = builds.is_built(file.text)
        interfaces = "".join(
            text_of(node) for node in file.top if node.type == "type_declaration"
        ).partition("interface {")[2]
        for each in file.definitions:
            if each.kind == "method":
                each.overrides = each.name in _CONVENTIONAL or f"\t{each.name}(" in interfaces
            else:
                each.overrides = each.name in ("main", "init")
            if is_main and each.visibility == "public":
                each.visibility, each.listed = "package", False
            if not (is_built or file.is_test):
                each.visibility, each.listed = "private", False

    def damage(self, file: Parsed) -> tuple[int, set[str] | None] | None:
        return super().damage(file) if _package(file) else (1, None)

    def script(self, tree: Tree, file: Parsed) -> Function | None:
        from fn_registry.core.function import Function
        from fn_registry.core.names import snake_case
        from fn_registry.languages.shared import comments

        main = next((each for each in file.definitions if each.symbol == "main"), None)
        if main is None or _package(file) != "main":
            return None
        file.definitions.remove(main)
        folder, file_name = posixpath.split(file.path)
        module_folder, module_name = modules.module_of(tree, file.path)
        form = modules.program_form(tree, file.path, file.text)
        if modules.AS_FILE in form:
            stem = file_name.removesuffix(".go")
            name = posixpath.basename(folder) if folder and stem == "main" else stem
        else:
            name = posixpath.basename(folder) or modules.package_name(module_name)
        clause = next(node for node in file.top if node.type == "package_clause")
        above_clause = syntax_trees.comment_above(file.lines, first_line(clause) - 1, self)
        docs = [comments.from_comment(above_clause), self.doc(main)]
        doc = next((each for each in docs if each.description), None)
        native = modules.run_command(file.path, form, module_folder, "")
        return Function(
            name=snake_case(name),
            lang="go",
            path=file.path,
            kind="script",
            symbol="main",
            description=doc.description if doc else f"The {name} program.",
            notes=doc.notes if doc else "",
            signature=native,
            line=main.line,
            end_line=main.end_line,
            native=native,
            runner="go",
            body=file.text,
            package=module_folder,
            form=form,
        )

    def locate(self, tree: Tree, file: Parsed) -> Place:
        package = _package(file)
        module_folder, module_name = modules.module_of(tree, file.path)
        inside = posixpath.dirname(file.path).removeprefix(module_folder).strip("/")
        import_path = "/".join(filter(None, (module_name, inside))) or package
        constraint = builds.constraint_of(file.path, file.text)
        twins = _files_beside(tree, file.path) if constraint else []
        for definition in file.definitions:
            is_portable = not constraint or _is_in_each_build(definition.symbol, twins, "")
            if not (module_name and is_portable) or file.path.endswith("_test.go"):
                definition.form = package + _NOT_FOR_ALL
        return Place("" if package == "main" else import_path, module_folder, package)

    def add_preamble(self, file: Parsed, preamble: Preamble) -> None:
        for node in file.top:
            keyword = node.type.removesuffix("_declaration")
            for spec in _specs(node) if keyword in ("import", "const", "var") else ():
                if keyword == "import":
                    name = field(spec, "name") or modules.package_name(
                        field(spec, "path").strip('"`')
                    )
                    preamble.add_import(name, f"import {text_of(spec)}")
                else:
                    preamble.add_constant(field(spec, "name"), f"{keyword} {text_of(spec)}")

    def spell(self, entry: Record, folder: str) -> str:
        return "" if entry.form.endswith(_NOT_FOR_ALL) else _import_line(entry)

    def spell_script(self, entry: Record, folder: str) -> str:
        return modules.run_command(entry.path, entry.form, entry.package, folder)

    def spell_in(self, entry: Record, file_path: str, files: Neighbours) -> str:
        if _is_beside(entry, file_path, files):
            return f"// same package: call {entry.symbol}, with no import"
        if files.exists(entry.path):
            is_sure = modules.are_in_modules(files, entry.path, file_path)
            line = _import_line(entry) if is_sure else ""
        else:
            line = self.spell(entry, "")
        return line and line + modules.missing_requirement(entry, file_path, files)

    def reaches(self, entry: Record, file_path: str, files: Neighbours) -> bool:
        if not _is_built_with(entry, file_path, files):
            return False
        if _is_beside(entry, file_path, files):
            return entry.visibility in ("public", "package")
        if entry.kind == "script" or entry.path.endswith("_test.go") or not _import_line(entry):
            return False
        if not modules.may_import(entry, file_path, files):
            return False
        is_imported_by_none = _is_in_other_package(entry, file_path, files) or (
            _package_of(file_path, files).endswith("_test") and file_path.endswith("_test.go")
        )
        return is_imported_by_none or not modules.would_make_cycle(entry, file_path, files)

    def uses(self, index: Lookup[E], code: Code) -> list[E]:
        imports = modules.imports_in(code.lines)
        names = {name for name in code.names if name.count(".") == 1} | (code.calls - code.defined)
        found = []
        for entry in index.by_symbol({name.rpartition(".")[2] for name in names}):
            if entry.lang != "go" or entry.kind != "function":
                continue
            if posixpath.dirname(entry.path) == code.folder and entry.symbol in names:
                found.append(entry)
            elif _import_line(entry):
                package = imports.get(entry.module) or entry.form.removesuffix(_NOT_FOR_ALL)
                is_imported = not imports or any(path.endswith(entry.module) for path in imports)
                if is_imported and f"{package}.{entry.symbol}" in names:
                    found.append(entry)
        return found


def _import_line(entry: Record) -> str:
    if entry.visibility != "public" or not entry.module:
        return ""
    package = entry.form.removesuffix(_NOT_FOR_ALL)
    alias = "" if entry.module.rpartition("/")[2] == package else f"{package} "
    return f'import {alias}"{entry.module}"'


def _package_of(path: str, files: Neighbours) -> str:
    return modules.package_clause(files.text(path, builds.HEAD_BYTES))


def _is_beside(entry: Record, file_path: str, files: Neighbours) -> bool:
    is_in_folder = posixpath.dirname(entry.path) == posixpath.dirname(file_path)
    return is_in_folder and not _is_in_other_package(entry, file_path, files)


def _is_in_other_package(entry: Record, file_path: str, files: Neighbours) -> bool:
    """In the entry's own folder: a `package x_test`, or a generator's `package main`."""
    if posixpath.dirname(entry.path) != posixpath.dirname(file_path) or entry.kind == "script":
        return False
    return _package_of(file_path, files) not in ("", entry.form.removesuffix(_NOT_FOR_ALL))


def _is_built_with(entry: Record, file_path: str, files: Neighbours) -> bool:
    """Whether each build of the file has the entry, or its twin for another platform."""
    if entry.path.endswith("_test.go") and not file_path.endswith("_test.go"):
        return False
    ours, theirs = (
        builds.constraint_of(path, files.text(path, builds.HEAD_BYTES))
        for path in (file_path, entry.path)
    )
    if builds.cover([theirs], ours):
        return True
    beside = files.beside(posixpath.dirname(entry.path), (".go",))
    return _is_in_each_build(entry.symbol, _constrained(beside, files), ours)


def _files_beside(tree: Tree, path: str) -> list[tuple[str, str]]:
    key, files = ("*.go", posixpath.dirname(path)), InTree(tree)
    return tree.remembered(key, lambda: _constrained(tree.matching(*key), files))


def _constrained(paths: list[str], files: Neighbours) -> list[tuple[str, str]]:
    """The constraint and the text of those that only some builds take, less the tests."""
    texts = ((path, files.text(path)) for path in paths if not path.endswith("_test.go"))
    found = ((builds.constraint_of(path, text), text) for path, text in texts)
    return [(constraint, text) for constraint, text in found if constraint]


def _is_in_each_build(symbol: str, twins: list[tuple[str, str]], caller: str) -> bool:
    owner, _, name = map(re.escape, symbol.rpartition("."))
    receiver = rf"\([^)]*\b{owner}\b[^)]*\) *" if owner else ""
    header = rf"\n(?:func|var) +{receiver}{name}\b"
    defining = (rule for rule, text in twins if name in text and re.search(header, text))
    return builds.cover(defining, caller)


def _closure(file: Parsed, node: Node, parent: Definition | None) -> Definition | None:
    """`name := func...` or `var name = func...`. Any other literal is part of what holds it."""
    values = node.parent
    holder = values and values.parent
    if not (values and holder) or values.type != "expression_list" or values.named_child_count > 1:
        return None
    name = field(holder, "name") or field(holder, "left")
    if not name.isidentifier():
        return None
    found = Definition(file, name, "function", parent).at(node, holder)
    found.visibility = "public" if name[0].isupper() else "package"
    return found


def _package(file: Parsed) -> str:
    clause = next((node for node in file.top if node.type == "package_clause"), None)
    return text_of(clause.named_child(0)) if clause and clause.named_child_count else ""


def _specs(declaration: Node) -> Iterator[Node]:
    for child in declaration.named_children:
        if child.type.endswith("_list"):
            yield from _specs(child)
        elif child.type.endswith("_spec"):
            yield child


LANGUAGE = Go()
