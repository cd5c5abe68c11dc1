"""Adds an import in a file's own way, and drops what nothing uses any more."""

import re
from itertools import pairwise

from tree_sitter import Node

from fn_registry.languages.javascript.exports import DEFAULT
from fn_registry.languages.shared.syntax_trees import text_of
from fn_registry.refactor.javascript import comments, graph, loading, names, outline, style
from fn_registry.refactor.javascript.outline import WHOLE, Binding, Import, Outline
from fn_registry.refactor.javascript.style import Style
from fn_registry.refactor.shared import splices
from fn_registry.refactor.shared.splices import Splice

_BUILTIN, _PACKAGE, _ALIAS, _PARENT, _SIBLING = range(5)


class Wanted:
    def __init__(self, specifier: str, name: str, local: str, is_type: bool = False) -> None:
        self.specifier, self.name, self.local, self.is_type = specifier, name, local, is_type

    def item(self, keyword: str) -> str:
        joint = " as " if keyword == "import" else ": "
        return self.name if self.name == self.local else f"{self.name}{joint}{self.local}"

    def statement(self, keyword: str, look: Style) -> str:
        source = look.quoted(self.specifier)
        if keyword == "import":
            before, after = "import " + "type " * self.is_type, f" from {source}{look.semicolon}"
        else:
            before, after = "const ", f" = require({source}){look.semicolon}"
        if self.name not in (DEFAULT, WHOLE):
            return look.braced(before, [self.item(keyword)], after)
        return before + "* as " * (self.name == WHOLE) + self.local + after


def in_time(module: Outline, name: str = "") -> list[Import]:
    """Those that have run before any of the file's functions can. `tsc` hoists no import."""
    limit = loading.first_caller(module, name)
    return [found for found in module.imports if found.statement.start_byte < limit]


def local_name(files: graph.Graph, module: Outline, home: str, name: str) -> str:
    """What the file calls a value that it imports from `home` already; "" for nothing."""
    for found in in_time(module):
        text = text_of(found.statement)
        if files.resolve(module.path, found.specifier) != home or text.startswith("let"):
            continue
        is_whole = re.search(r"= require\([^()]*\);?$", text)
        for binding in found.bindings:
            is_it = binding.name == (DEFAULT if name == WHOLE and is_whole else name)
            if is_it and not binding.is_type:
                return binding.local
    return ""


def added(module: Outline, look: Style, keyword: str, wanted: Wanted, last: bool) -> list[Splice]:
    """With `last` it goes after the other imports, so that they load in the order they did."""
    imports = in_time(module, wanted.local)
    for found in imports if wanted.name not in (DEFAULT, WHOLE) else ():
        is_ours = (found.statement.type == "import_statement") == (keyword == "import")
        if found.specifier != wanted.specifier or found.is_type != wanted.is_type or not is_ours:
            continue
        if found.braces:
            return style.with_item(module, look, found.braces, wanted.item(keyword))
        if (
            keyword == "import"
            and [b.name for b in found.bindings] == [DEFAULT]
            and not found.is_type
        ):
            before, after = style.lines_around(module, node := found.bindings[0].node)
            whole = look.braced(f"{before}{text_of(node)}, ", [wanted.item(keyword)], after)
            return [Splice.over(node, whole[len(before) : len(whole) - len(after)])]
    line = wanted.statement(keyword, look) + "\n"
    if {found.statement.type for found in module.imports} == {"variable_declaration"}:
        line = line.replace("const", "var", 1)
    if not (block := imports if last else _opening(module, imports)):
        return [_first_import(module, line)]
    if last:
        return [_after(module, block[-1], line)]
    return [_among(module, block, wanted.specifier, line)]


def _opening(module: Outline, imports: list[Import]) -> list[Import]:
    """The first run of them."""
    for count, (one, other) in enumerate(pairwise(imports), 1):
        if module.statements.index(other.statement) > module.statements.index(one.statement) + 1:
            return imports[:count]
    return imports


def _kind(specifier: str) -> int:
    if specifier.startswith("."):
        return _PARENT if specifier.startswith("..") else _SIBLING
    if re.match(r"[@~]/|[#$~]|(?:src|app|lib|utils|components)/", specifier):
        return _ALIAS
    return _BUILTIN if graph.is_builtin(specifier) else _PACKAGE


def _order(specifier: str) -> list[str]:
    """Folder by folder, the farthest first."""
    return specifier.lower().replace("../", " /").split("/")


def _sorted_place(keys: list[list[str]], key: list[str]) -> int:
    """Where it is out of order with the fewest; last, among imports that are in no order."""
    if sum(one > other for one, other in pairwise(keys)) > (len(keys) + 1) // 4:
        return len(keys)

    def disorder(at: int) -> int:
        return sum(one > key for one in keys[:at]) + sum(one <= key for one in keys[at:])

    return min(reversed(range(len(keys) + 1)), key=disorder)


def _among(module: Outline, block: list[Import], specifier: str, line: str) -> Splice:
    kind, named = _kind(specifier), [found for found in block if found.bindings]
    if not named:  # those that set things up stay first
        return _after(module, block[-1], line)
    alike = [found for found in named if _kind(found.specifier) == kind]
    if alike:
        at = _sorted_place([_order(found.specifier) for found in alike], _order(specifier))
        return _after(module, alike[at - 1], line) if at else _before(module, alike[0], line)

    def is_parted(one: Import, other: Import) -> bool:
        return b"\n\n" in module.source[one.statement.end_byte : other.statement.start_byte]

    has_groups = any(is_parted(*pair) for pair in pairwise(block))
    earlier = [found for found in named if _kind(found.specifier) < kind]
    later = [found for found in named if _kind(found.specifier) > kind]
    if later and (not earlier or (kind == _PARENT and named.index(later[0]))):
        gap = has_groups and kind not in (_PARENT, _BUILTIN)
        return _before(module, later[0], line + "\n" * gap)
    is_own_group = has_groups and _kind(earlier[-1].specifier) < _ALIAS <= kind
    return _after(module, earlier[-1], "\n" * is_own_group + line)


def _before(module: Outline, found: Import, line: str) -> Splice:
    """A comment above the first import is about the file, unless it speaks to a tool."""
    is_first = found.statement == module.statements[len(module.directives)]
    if is_first and not re.search(
        "-ignore|-next-line|-expect-", comments.text_above(module, found.statement)
    ):
        return Splice.at(splices.line_start(module.file, found.statement.start_byte), line)
    return Splice.at(comments.start_of(module, found.statement), line)


def _after(module: Outline, found: Import, line: str) -> Splice:
    end = splices.line_end(module.file, found.statement.end_byte)
    is_unended = end == len(module.source) and not module.file.text.endswith("\n")
    return Splice.at(end, "\n" + line.rstrip("\n") if is_unended else line)


def _first_import(module: Outline, line: str) -> Splice:
    if not (rest := module.statements[len(module.directives) :]):
        return Splice.at(len(module.source), "\n" * bool(module.file.text.strip()) + line)
    # After the directives and the comment that opens the file, and above any heading.
    start, top = comments.start_of(module, rest[0]), module.file.top
    opening = [node for node in top if node.end_byte <= start]
    while opening and opening[-1].type == "comment" and comments.is_heading(opening[-1]):
        opening = opening[: -1 - len(splices.comments_above(module.file, opening[-1]))]
    at = top[len(opening)].start_byte
    is_close = bool(opening) and not module.source[:at].endswith(b"\n\n")
    is_passed_on = rest[0].child_by_field_name("source") is not None and at == rest[0].start_byte
    gap = "" if is_passed_on and module.imports else "\n"
    return Splice.at(splices.line_start(module.file, at), "\n" * is_close + line + gap)


def dropped(module: Outline, look: Style, found: Import, binding: Binding) -> Splice:
    others = [other for other in found.bindings if other != binding]
    if not others:
        return _without_statement(module, found.statement)
    inside = [other for other in others if found.braces and names.holds(found.braces, other.node)]
    if found.braces and inside and names.holds(found.braces, binding.node):
        return style.without_item(module, look, found.braces, binding.node)
    before = "import " + "type " * found.is_type
    clause = outline.items(found.statement)[0]
    after = module.source[clause.end_byte : found.statement.end_byte].decode()
    if not inside:
        return Splice.over(found.statement, before + text_of(others[0].node) + after)
    return Splice.over(
        found.statement, look.braced(before, [text_of(b.node) for b in inside], after)
    )


def _without_statement(module: Outline, statement: Node) -> Splice:
    above = splices.comments_above(module.file, statement)
    is_for_it = above and re.search("-ignore|-next-line|-expect-", text_of(above[-1]))
    return splices.deletion(module.file, above[-1] if is_for_it else statement, statement)
