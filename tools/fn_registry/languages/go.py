"""Exported Go functions, and main packages."""

import posixpath
import re
from collections.abc import Iterator

import tree_sitter_go
from tree_sitter import Language, Node, Parser

from fn_registry.core.function import Function
from fn_registry.core.names import snake_case
from fn_registry.core.tree import Tree, UnparsableError
from fn_registry.languages import comments, syntax_trees
from fn_registry.languages.invocation import go_command
from fn_registry.languages.preamble import Preamble
from fn_registry.languages.syntax_trees import field, first_line, last_line, text_of

_LANGUAGE = Language(tree_sitter_go.language())
_MODULE = re.compile(r'^[ \t]*module[ \t]+"?([^\s"]+)', re.MULTILINE)
_IGNORED = re.compile(r"^//go:build ignore\b", re.MULTILINE)
_TEST_HANDLE = re.compile(r"\btesting\.(?:TB|[TBFM])\b")
_DECLARATIONS = ("import_declaration", "const_declaration", "var_declaration")


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    root = Parser(_LANGUAGE).parse(text.encode() + b"\n").root_node
    syntax_trees.check_syntax(root, path)
    nodes = root.named_children
    clause = next((n for n, node in enumerate(nodes) if node.type == "package_clause"), None)
    if clause is None:
        raise UnparsableError("does not parse: the package clause is missing", path, 1)
    package = text_of(nodes[clause].named_children[0])
    preamble = Preamble()
    wanted = []
    for index, node in enumerate(nodes):
        if node.type in _DECLARATIONS:
            _declare(preamble, node)
        elif node.type == "function_declaration" or (private and node.type == "method_declaration"):
            if (
                package == "main"
                and node.type == "function_declaration"
                and field(node, "name") == "main"
            ):
                return [_program(tree, path, text, nodes, clause, index)]
            if private or (package != "main" and _is_public(node)):
                wanted.append(index)
    if not wanted:
        return []

    import_line = "" if package == "main" else _import_line(path, package, *_module(tree, path))
    return [_function(nodes, index, path, preamble, import_line) for index in wanted]


def _is_public(function: Node) -> bool:
    name = field(function, "name")
    is_for_tests = name.endswith(("ForTest", "ForTests", "ForTesting"))
    return (
        name[:1].isupper()
        and not is_for_tests
        and not _TEST_HANDLE.search(field(function, "parameters"))
    )


def _function(
    nodes: list[Node], index: int, path: str, preamble: Preamble, native: str
) -> Function:
    node = nodes[index]
    name, receiver = field(node, "name"), field(node, "receiver")
    owner = receiver.partition("[")[0].strip("()").replace("*", " ").split()[-1:]
    symbol = ".".join([*owner, name])
    source = text_of(node)
    doc = comments.from_comment(syntax_trees.comment_above(nodes, index))
    return Function(
        name=snake_case(symbol),
        lang="go",
        path=path,
        kind="method" if owner else "function",
        symbol=symbol,
        description=doc.description,
        notes=doc.notes,
        signature=syntax_trees.one_line(source.removesuffix(field(node, "body"))),
        line=first_line(node),
        end_line=last_line(node),
        native=native if name[:1].isupper() else "",
        body=preamble.before(source),
    )


def _program(
    tree: Tree, path: str, text: str, nodes: list[Node], clause: int, main: int
) -> Function:
    folder, file_name = posixpath.split(path)
    module_folder, module_name = _module(tree, path)
    if not module_name or _IGNORED.search(text):
        stem = file_name.removesuffix(".go")
        name = posixpath.basename(folder) if folder and stem == "main" else stem
        native = go_command("", path)
    else:
        name = posixpath.basename(folder) or _package_name(module_name)
        native = go_command(module_folder, posixpath.relpath(f"/{folder}", f"/{module_folder}"))
    docs = [comments.from_comment(syntax_trees.comment_above(nodes, at)) for at in (clause, main)]
    doc = next((each for each in docs if each.description), comments.Doc(f"The {name} program."))
    return Function(
        name=snake_case(name),
        lang="go",
        path=path,
        kind="script",
        symbol="main",
        description=doc.description,
        notes=doc.notes,
        signature=native,
        line=first_line(nodes[main]),
        end_line=last_line(nodes[main]),
        native=native,
        runner="go",
        body=text,
    )


def _declare(preamble: Preamble, declaration: Node) -> None:
    keyword = declaration.type.partition("_")[0]
    for spec in _specs(declaration):
        if keyword == "import":
            name = field(spec, "name") or _package_name(field(spec, "path").strip('"`'))
            preamble.add_import(name, f"import {text_of(spec)}")
        else:
            preamble.add_constant(field(spec, "name"), f"{keyword} {text_of(spec)}")


def _specs(declaration: Node) -> Iterator[Node]:
    for child in declaration.named_children:
        if child.type.endswith("_list"):
            yield from _specs(child)
        elif child.type.endswith("_spec"):
            yield child


def _package_name(import_path: str) -> str:
    """The name that a path such as `gopkg.in/yaml.v3` or `x/go-gh/v2` is known by."""
    last = re.sub(r"[./]v\d+$", "", import_path).rpartition("/")[2]
    return last.removeprefix("go-").removesuffix("-go")


def _module(tree: Tree, path: str) -> tuple[str, str]:
    """The folder and name of the nearest go.mod; empty without one."""
    folder = path
    while folder:
        folder = posixpath.dirname(folder)
        go_mod = posixpath.join(folder, "go.mod")
        if tree.exists(go_mod) and (found := _MODULE.search(tree.text(go_mod))):
            return folder, found[1]
    return "", ""


def _import_line(path: str, package: str, module_folder: str, module_name: str) -> str:
    inside = posixpath.dirname(path).removeprefix(module_folder).strip("/")
    import_path = "/".join(filter(None, (module_name, inside))) or package
    alias = "" if import_path.rpartition("/")[2] == package else f"{package} "
    return f'import {alias}"{import_path}"'
