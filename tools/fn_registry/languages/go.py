"""Go: functions, methods and main packages."""

# language: name=go suffixes=.go aliases=golang

from __future__ import annotations

import posixpath
import re

from fn_registry.languages import syntax_trees
from fn_registry.languages.invocation import relative
from fn_registry.languages.language import Language, Place
from fn_registry.languages.neighbours import InTree
from fn_registry.languages.parsed import Definition, Parsed
from fn_registry.languages.syntax_trees import field, first_line, text_of
from fn_registry.shell.quoting import dotted, path_word, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tree_sitter import Node

    from fn_registry.core.function import Function
    from fn_registry.core.tree import Tree
    from fn_registry.languages.entries import E, Entry, Lookup
    from fn_registry.languages.neighbours import Neighbours
    from fn_registry.languages.preamble import Preamble
    from fn_registry.languages.uses_in_code import Code

_TEST_CASES = ("Test", "Benchmark", "Fuzz", "Example")
# Methods of the standard library's interfaces.
_CONVENTIONAL = frozenset(
    """
    String GoString Error Unwrap Is As Len Less Swap Read Write Close ServeHTTP RoundTrip Scan Value
    MarshalJSON UnmarshalJSON MarshalText UnmarshalText MarshalYAML UnmarshalYAML
    """.split()  # noqa: SIM905
)


class Go(Language):
    """`form` is the package's name; for a program, whether it is run as a "package" or a "file"."""

    test_files = r".*_test\.go|mock_.*\.go"
    generated_files = r".*[._-](?:gen|generated)\.go|zz_generated.*|.*\.pb(?:\.\w+)?\.go"
    grammar = "tree_sitter_go:language"
    definition_types = frozenset(("function_declaration", "method_declaration", "func_literal"))
    header = r"\bfunc +(?:\([^)\n]*\) *)?{0}\b|\b{0} *:?= *func\b"
    other_header = r"\b(?:type|const|var) +{0}\b"
    deprecation_mark = r"^\s*Deprecated:"
    test_case = r"^func (?:Test|Benchmark)\w*\(.*\{(?P<body>\n(?:\t.*\n|\n)*+)(?=\})"
    script_hides_functions = True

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

    def damage(self, file: Parsed) -> tuple[int, set[str] | None] | None:
        return super().damage(file) if _package(file) else (1, None)

    def script(self, tree: Tree, file: Parsed) -> Function | None:
        from fn_registry.core.function import Function
        from fn_registry.core.names import snake_case
        from fn_registry.languages import comments

        main = next((each for each in file.definitions if each.symbol == "main"), None)
        if main is None or _package(file) != "main":
            return None
        file.definitions.remove(main)
        folder, file_name = posixpath.split(file.path)
        module_folder, module_name = _module(tree, file.path)
        if not module_name or re.search(r"^//go:build ignore\b", file.text, re.MULTILINE):
            stem = file_name.removesuffix(".go")
            name, form = posixpath.basename(folder) if folder and stem == "main" else stem, "file"
        else:
            name, form = posixpath.basename(folder) or _package_name(module_name), "package"
        clause = next(node for node in file.top if node.type == "package_clause")
        above_clause = syntax_trees.comment_above(file.lines, first_line(clause) - 1, self)
        docs = [comments.from_comment(above_clause), self.doc(main)]
        doc = next((each for each in docs if each.description), None)
        native = _go_run(file.path, form, module_folder, "")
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
        module_folder, module_name = _module(tree, file.path)
        inside = posixpath.dirname(file.path).removeprefix(module_folder).strip("/")
        import_path = "/".join(filter(None, (module_name, inside))) or package
        return Place("" if package == "main" else import_path, module_folder, package)

    def add_preamble(self, file: Parsed, preamble: Preamble) -> None:
        for node in file.top:
            keyword = node.type.removesuffix("_declaration")
            for spec in _specs(node) if keyword in ("import", "const", "var") else ():
                if keyword == "import":
                    name = field(spec, "name") or _package_name(field(spec, "path").strip('"`'))
                    preamble.add_import(name, f"import {text_of(spec)}")
                else:
                    preamble.add_constant(field(spec, "name"), f"{keyword} {text_of(spec)}")

    def spell(self, entry: Entry, folder: str) -> str:
        if entry.visibility != "public" or not entry.module:
            return ""
        alias = "" if entry.module.rpartition("/")[2] == entry.form else f"{entry.form} "
        return f'import {alias}"{entry.module}"'

    def spell_script(self, entry: Entry, folder: str) -> str:
        return _go_run(entry.path, entry.form, entry.package, folder)

    def spell_in(self, entry: Entry, file_path: str, files: Neighbours) -> str:
        if posixpath.dirname(entry.path) == posixpath.dirname(file_path):
            return f"// same package: call {entry.symbol}, with no import"
        return self.spell(entry, "")

    def reaches(self, entry: Entry, file_path: str, files: Neighbours) -> bool:
        package = posixpath.dirname(entry.path)
        if package == posixpath.dirname(file_path):
            return entry.visibility != "local"
        if entry.kind == "script" or not self.spell(entry, ""):
            return False
        parent, internal, _ = f"/{package}/".rpartition("/internal/")
        return not internal or f"/{file_path}".startswith(f"{parent}/")

    def uses(self, index: Lookup[E], code: Code) -> list[E]:
        imports = _imports(code.lines)
        names = {name for name in code.names if name.count(".") == 1} | (code.calls - code.defined)
        found = []
        for entry in index.by_symbol({name.rpartition(".")[2] for name in names}):
            if entry.lang != "go" or entry.kind != "function":
                continue
            if posixpath.dirname(entry.path) == code.folder and entry.symbol in names:
                found.append(entry)
            elif self.spell(entry, ""):
                package = imports.get(entry.module) or entry.form
                is_imported = not imports or any(path.endswith(entry.module) for path in imports)
                if is_imported and f"{package}.{entry.symbol}" in names:
                    found.append(entry)
        return found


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


def _imports(lines: list[str]) -> dict[str, str]:
    """Each import path and its alias, if it has one."""
    imports = {}
    for line in lines:
        words = line.partition(" //")[0].removeprefix("import ").split() if '"' in line else []
        alias = " ".join(words[:-1])
        is_path = bool(words) and words[-1][0] == words[-1][-1] == '"'
        if is_path and (not alias or (alias.isidentifier() and alias != "return")):
            imports[words[-1].strip('"')] = alias
    return imports


def _package_name(import_path: str) -> str:
    """The name that a path such as `gopkg.in/yaml.v3` or `x/go-gh/v2` is known by."""
    last = re.sub(r"[./]v\d+$", "", import_path).rpartition("/")[2]
    return last.removeprefix("go-").removesuffix("-go")


def _module(tree: Tree, path: str) -> tuple[str, str]:
    """The folder and name of the nearest go.mod; empty without one."""
    folder = posixpath.dirname(path)
    return tree.remembered(("go.mod", folder), lambda: _module_in(InTree(tree), path))


def _module_in(files: Neighbours, path: str) -> tuple[str, str]:
    go_mod = files.nearest(path, "go.mod")
    found = re.search(r'^[ \t]*module[ \t]+"?([^\s"]+)', files.text(go_mod), re.MULTILINE)
    return (posixpath.dirname(go_mod), found[1]) if found else ("", "")


def _go_run(path: str, form: str, module_folder: str, folder: str) -> str:
    if form == "file":  # outside any module, or left out of its package
        return f"go run {quote(dotted(relative(path, folder)))}"
    package = posixpath.dirname(path)
    if not module_folder or f"{folder}/".startswith(f"{module_folder}/"):
        return f"go run {quote(dotted(relative(package, folder)))}"
    module = path_word(relative(module_folder, folder))
    return f"go run -C {module} {quote(dotted(relative(package, module_folder)))}"


LANGUAGE = Go()
read = LANGUAGE.read
