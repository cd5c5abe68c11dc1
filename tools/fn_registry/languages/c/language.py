"""C: functions, and the header that declares each. `cpp` builds on it."""

from __future__ import annotations

import posixpath
import re
from collections import Counter

from fn_registry import languages
from fn_registry.languages.c import headers as c_headers
from fn_registry.languages.c.headers import CPP_SOURCES, HEADERS, INCLUDE, Header
from fn_registry.languages.shared import conventions
from fn_registry.languages.shared.invocation import relative
from fn_registry.languages.shared.language import Language, Place
from fn_registry.languages.shared.neighbours import InTree
from fn_registry.languages.shared.parsed import Definition, Parsed
from fn_registry.languages.shared.syntax_trees import comment_above, field, first_line, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

    from fn_registry.core.function import Record
    from fn_registry.core.tree import Tree
    from fn_registry.languages.shared.neighbours import Neighbours

_IS_CPP = r"^[ \t]*(?:namespace\b|template ?<|class +\w|(?:public|private):)|\bstd::"
_NOT_NAMES = ("if", "for", "while", "switch", "catch", "else", "return", "sizeof")
# Macros that stand where the grammar allows no word: alone on a line, or before a declaration.
_STRAY_MACROS = (
    r"^[ \t]*[A-Z_]+_(?:BEGIN|END|OBJECT|DECLS)\w*[ \t]*$"
    r"|\b[A-Z][A-Z0-9_]*(?:API|EXPORT|EXTERN|INLINE|NODISCARD|CONSTEXPR|NOEXCEPT|CALL)\b"
    r"(?=[ \t]+[\w{])"
)
# As in `static void printflike(1, 2) f(`.
_ATTRIBUTE_MACRO = r"^((?:\w+[ *]+){0,6})\w+\(\d[\d, ]*\)(?=\s+[\w*][\w\s*]{0,80}\()"
_WRAPPED_HEADER = r"^[A-Z_]+\((\w[\w *]+[ *]\w+\([^(){};]*\))\)(\s*\{)"  # UNUSED(int f(void)) {
_MAIN = r"(?m)^(?:int\s+)?main ?\("
_NAMESPACE_MACRO = r"(?m)^(\w*(?:(?:BEGIN|OPEN|START)_(?:NAMESPACE|NS)|(?:NAMESPACE|NS)_BEGIN)\w*)"
_MAX_INCLUDES = 12

STATIC = "static "  # starts the `form` of a method that needs no object


class Declared(Definition):
    """A definition, with what its declaration in a header adds."""

    header_comment: tuple[str, ...] = ()
    header_line = ""
    namespace: tuple[str, ...] = ()  # what comes before its symbol, outermost first


class C(Language):
    """`module` is the header's path. `form` is the namespace, such as `shop::text`."""

    test_files = r"test[-_].*|.*[-_](?:unit)?tests?\.\w+"
    generated_files = r".*\.(?:pb|pb-c|tab|yy)\.\w+|moc_.*|ui_.*\.h"
    vendored_folders = ("deps", "extern", "external")
    has_namesakes = True
    routes_to_libraries = False
    grammar = "tree_sitter_c:language"
    definition_types = frozenset(("function_definition",))
    header = r"^(?![ \t]|return\b|[A-Z_]+\()(?:[\w:<>,*& ]*[ *&:])?{0} ?\([^;{}]{0,600}\{"
    other_header = r"\b{0}\b"

    def platform_of(self, path: str) -> set[str]:
        return conventions.systems_in(path)

    def parse(self, path: str, text: str, fragment: bool = False) -> Parsed:
        """C++ keeps its headers in `.h` files too."""
        is_cpp = self is LANGUAGE and path.endswith(".h") and re.search(_IS_CPP, text, re.MULTILINE)
        cpp = languages.get("cpp") if is_cpp else None
        return cpp.parse(path, text, fragment) if cpp else super().parse(path, text, fragment)

    def lang_of(self, file: Parsed) -> str:
        return self.name

    def code_of(self, file: Parsed) -> str:
        text = re.sub(_STRAY_MACROS, "", _without_conditions(file.text), flags=re.MULTILINE)
        text = re.sub(_ATTRIBUTE_MACRO, r"\1", text, flags=re.MULTILINE)
        return re.sub(_WRAPPED_HEADER, r"\1\2", text, flags=re.MULTILINE)

    def define(self, file: Parsed, node: Node, parent: Definition | None) -> Definition | None:
        name = declared_name(node)
        if name is None or text_of(name) in _NOT_NAMES or (parent and parent.kind != "class"):
            return None  # inside a function, that is a macro that takes a block
        found = Declared(file, text_of(name), "function", parent)
        found.at(node)
        found.line = first_line(name)
        found.is_static = b"static" in file.source[node.start_byte : name.start_byte].split()
        is_header = file.path.endswith(HEADERS)
        found.visibility = "private" if found.is_static and not is_header else "public"
        found.overrides = found.name == "main" or _is_a_command(found.name, name)
        found.is_test_case = file.is_test and found.name.startswith(("test", "main"))
        is_a_macro = found.name.isupper() and found.name.isidentifier()
        if is_a_macro and name.parent and not node.child_by_field_name("type"):
            found.is_test_case = "TEST" in found.name or found.name.startswith("BENCH")
            words = re.findall(r"\w+", field(name.parent, "parameters"))  # a macro defines it
            found.name, found.visibility = "_".join(words[:2]) or found.name, "private"
        return found

    def settle(self, file: Parsed) -> None:
        """A static function that is only handed on is a callback: its taker sets its shape."""
        handed_on = set(re.findall(r"[(,=&]\s*(\w+)(?=\s*[,;)}])", file.text))
        calls = Counter(re.findall(r"\b(\w++)\(", file.text))
        for each in file.definitions:
            if each.is_static and each.name in handed_on:
                each.overrides |= calls[each.name] <= 2  # a prototype, and itself
        super().settle(file)

    def locate(self, tree: Tree, file: Parsed) -> Place:
        """What no header declares cannot be included, so it is private."""
        if file.path.endswith(HEADERS):
            return Place(file.path)
        shared = [each for each in file.definitions if each.visibility == "public"]
        headers = _headers(tree, file) if shared and not file.is_test else []
        for each in shared:
            assert isinstance(each, Declared)
            rows = ((header, self.declaration(each, header)) for header in headers)
            header, row = next((found for found in rows if found[1] is not None), (None, None))
            if header is None or row is None:
                each.visibility = "private"
                continue
            each.module = header.path
            each.header_comment = tuple(comment_above(header.lines, row, self))
            each.header_line = header.lines[row]
            file.may_be_deprecated |= (
                "deprecated" in f"{each.header_comment}{each.header_line}".lower()
            )
        self.list_offered(file)
        return Place()

    def declaration(self, definition: Declared, header: Header) -> int | None:
        """The row of the header that declares it."""
        return next(iter(header.rows.get(definition.name, ())), None)

    def comment_of(self, definition: Definition) -> list[str]:
        assert isinstance(definition, Declared)
        lines = list(definition.header_comment) or super().comment_of(definition)
        return [
            re.sub(r"^[!<]?\s*(?:[@\\]brief\b)?", "", line).replace("\\param", "@param")
            for line in lines
        ]

    def spell(self, entry: Record, folder: str) -> str:
        if entry.visibility != "public" or not entry.module:
            return ""
        return f'#include "{f"/{entry.module}".rpartition("/include/")[2].lstrip("/")}"'

    def route(self, entry: Record, file_path: str, files: Neighbours) -> str | None:
        if not (line := self.spell(entry, "")):  # a card on what no header declares
            is_only_cpp = entry.lang == "cpp" and not entry.native.endswith('.h"')
            return None if is_only_cpp and file_path.endswith(".c") else ""
        name = self.name_in(entry, file_path, files)
        if file_path == entry.module:
            return f"// declared in this file: call {name}"
        text, header = files.text(file_path), files.text(entry.module)
        if re.search(_MAIN, text) and re.search(_MAIN, files.text(entry.path)):
            return None  # two programs cannot be linked into one
        for_c = c_headers.is_c(file_path, files)
        if for_c is None:  # a header among headers, which is taken to be like the entry's
            for_c = c_headers.is_c(entry.path, files)
        if for_c is not None and not _compiles(entry, for_c, files):
            return None
        if for_c is not None and header and not _links(entry, for_c, files):
            is_wrapped = not for_c and c_headers.is_included_as_c(entry.module, text)
            return f"// already included: call {name}" if is_wrapped else None
        macro = re.search(_NAMESPACE_MACRO, header)
        if macro and not for_c and macro[1] not in text:
            return ""  # the name to call is not known
        line = _as_included_nearby(entry.module, file_path, files, line)
        return f"{line} // call {name}" if "::" in name else line

    def name_in(self, entry: Record, file_path: str, files: Neighbours) -> str:
        if self.needs_an_object(entry):
            return entry.symbol
        return "::".join(filter(None, (entry.form.removeprefix(STATIC), *entry.symbol.split("."))))

    def needs_an_object(self, entry: Record) -> bool:
        return entry.kind == "method" and not entry.form.startswith(STATIC)


def _compiles(entry: Record, for_c: bool, files: Neighbours) -> bool:
    if for_c and not entry.module.endswith(".h"):
        return False
    is_proved_by_its_source = entry.path.endswith(".c" if for_c else CPP_SOURCES)
    return is_proved_by_its_source or c_headers.suits(entry.module, for_c, files)


def _links(entry: Record, for_c: bool, files: Neighbours) -> bool:
    """Whether the caller and the definition agree on the name that the linker sees."""
    if entry.path == entry.module:
        # C leaves a plain `inline` function to be defined once more, in a source file.
        is_plain_inline = {"inline", "static"} & {*entry.signature.split()} == {"inline"}
        return not (for_c and is_plain_inline) or files.exists(f"{entry.path[:-2]}.c")
    if for_c == entry.path.endswith(".c"):
        return True
    if for_c and c_headers.is_included_as_c(entry.module, files.text(entry.path)):
        return True
    places = (entry.module, entry.path) if for_c else (entry.module,)
    return any(c_headers.has_c_linkage(path, entry.symbol, files) for path in places)


def _as_included_nearby(header: str, file_path: str, files: Neighbours, usual: str) -> str:
    """`usual` is the line that holds where `include/` is searched."""
    folder, is_public = posixpath.dirname(file_path), "/include/" in f"/{header}"

    def is_shadowed(name: str) -> bool:
        beside = posixpath.join(folder, name)
        return beside != header and files.exists(beside)

    for path, text in files.nearby(file_path, "", (".c", *CPP_SOURCES, *HEADERS), 40):
        for spelt in re.findall(INCLUDE, text, re.MULTILINE):
            name = spelt[1:-1]
            if not f"/{header}".endswith(f"/{name}") or is_shadowed(name):
                continue
            # One that its includer finds beside itself tells nothing of the build's folders.
            is_beside = files.exists(posixpath.join(posixpath.dirname(path), name))
            may_be_the_systems = spelt[0] == "<" and "/" not in name and f'"{name}"' not in usual
            if not is_beside and not may_be_the_systems:
                return f"#include {spelt}"
    if is_public and not is_shadowed(usual.split('"')[1]):
        return usual
    return f'#include "{relative(header, folder)}"'


def declared_name(function: Node) -> Node | None:
    """The name inside a declarator such as `*(*name(int))(void)`."""
    node, is_function = function.child_by_field_name("declarator"), False
    while node and node.type.endswith("_declarator"):
        is_function |= node.type == "function_declarator"
        named = node.named_children
        node = node.child_by_field_name("declarator") or (named[-1] if named else None)
    return node if node and (is_function or node.type == "operator_cast") else None


def _is_a_command(name: str, node: Node) -> bool:
    """A subcommand's entry point takes what `main` does. So does a parser of options."""
    parameters = field(node.parent, "parameters") if node.parent else ""
    return parameters.startswith("(int argc, ") and not re.search("(?i)pars|opt|arg", name)


def _without_conditions(text: str) -> str:
    """Blanks `#if` lines, which the grammar takes only around whole statements.

    Every arm stays, but for the later ones of those that each open a bracket.
    """
    if "#" not in text:
        return text
    lines = text.split("\n")
    arms: list[list[int]] = []  # for each open `#if`, the rows at which its arms start
    for row, line in enumerate(lines):
        found = re.match(r"[ \t]*#[ \t]*(if|el|endif)", line) if "#" in line[:20] else None
        if not found:
            continue
        is_never = line.split()[-2:] in (["#if", "0"], ["if", "0"])
        end = row
        while lines[end].endswith("\\") and end + 1 < len(lines):
            end += 1
        lines[row : end + 1] = [""] * (end + 1 - row)
        if found[1] == "if":
            arms.append([-row - 1 if is_never else row])
        elif arms:
            start = arms[-1][-1]
            arm = "\n".join(lines[abs(start) : row]) if len(arms) < 20 else ""
            is_open = arm.count("{") != arm.count("}") or arm.count("(") != arm.count(")")
            if start < 0 or (is_open and len(arms[-1]) > 1 and arms[-1][0] >= 0):
                lines[abs(start) : row] = [""] * (row - abs(start))
            arms[-1].append(row)
            arms = arms[:-1] if found[1] == "endif" else arms
    return "\n".join(lines)


def _headers(tree: Tree, file: Parsed) -> list[Header]:
    """The file's own header, then those that it includes."""
    files, stem = InTree(tree), posixpath.splitext(file.path)[0]
    found = [stem + suffix for suffix in HEADERS if files.exists(stem + suffix)]
    for spelt in re.findall(INCLUDE, file.text, re.MULTILINE):
        ending = "/" + spelt[1:-1].replace("../", "").removeprefix("./")
        paths = [
            each for each in tree.named(posixpath.basename(ending)) if f"/{each}".endswith(ending)
        ]
        found += sorted(paths, key=lambda path: -len(posixpath.commonprefix([path, stem])))[:1]

    def read(path: str) -> Header:
        return tree.remembered(("header", path), lambda: Header(path, files.text(path)))

    return [read(path) for path in dict.fromkeys(found[:_MAX_INCLUDES]) if path.endswith(HEADERS)]


LANGUAGE = C()
