"""Adds and drops imports, in the order and the shape that isort and ruff give them."""

import posixpath
import re
import sys
from itertools import groupby

from tree_sitter import Node

from fn_registry import languages
from fn_registry.languages.shared.parsed import Parsed
from fn_registry.languages.shared.syntax_trees import text_of
from fn_registry.refactor.python import layout, uses
from fn_registry.refactor.python.graph import Graph
from fn_registry.refactor.python.layout import Style
from fn_registry.refactor.python.outline import IMPORTS, Import, imports_of
from fn_registry.refactor.shared import splices
from fn_registry.refactor.shared.refusal import Cause, RefusalError
from fn_registry.refactor.shared.splices import Splice

UNUSED = "  # noqa: F401"
_SET_UP = re.compile(
    r"sys\.path\b|sys\.modules\b|importorskip|pytest\.skip\(|os\.environ(?:\[.*\] *=|\.set|\.upd)"
    r"|load_dotenv\(|\.setup\(|addsitedir|monkey\.?_?patch"
)
_FUTURE, _STANDARD, _LIBRARY, _OWN, _RELATIVE = range(5)


def add(graph: Graph, path: str, new: Import, remark: str = "", block: Node | None = None) -> None:
    """At the top of the file, or among the first imports of a block."""
    file, style = graph.draft.editable(path), layout.style_of(graph.draft, path)
    run, after = (_runs(block)[0], None) if block else _header(file)
    if any(new in imports_of(statement) for statement in run):
        return
    if not run:
        change = _first(file, after, spelt([new], "", style, remark=remark))
    elif not remark and (joined := _joined(file, run, new, style)):
        change = joined
    else:
        is_late = all("E402" in file.lines[statement.start_point[0]] for statement in run)
        remark = (f"{remark}, E402" if remark else "  # noqa: E402") if is_late else remark
        indent = layout.indent_at(file, run[0])
        change = _inserted(
            graph, file, run, new, indent + spelt([new], indent, style, False, remark)
        )
    graph.draft.edit(path, [change])


def without(file: Parsed, statement: Node, names: set[str], style: Style) -> Splice:
    """The statement less some of the names that it binds, though not all."""
    kept = [one for one in imports_of(statement) if one.bound not in names]
    if not _has_comment(file, statement):
        return _rewritten(file, statement, kept, style)
    lines = text_of(statement).split("\n")
    for item in (one.item for one in imports_of(statement) if one.bound in names):
        alone = [line for line in lines if re.fullmatch(rf"\s*{item},\s*(?:#.*)?", line)]
        if not alone and len(lines) == 1:
            return _rewritten(file, statement, kept, style._replace(width=sys.maxsize))
        if not alone:
            reason = f"the import at {uses.place(file, statement)} has comments in the way"
            raise RefusalError(Cause.LAYOUT, reason)
        lines.remove(alone[0])
    return Splice.over(statement, "\n".join(lines))


def header_end(file: Parsed) -> int:
    """The offset by which a new import has run."""
    run, after = _header(file)
    return run[-1].end_byte if run else after.end_byte if after else 0


def has_late_set_up(file: Parsed, before: Node) -> bool:
    """Whether the path changes after the place for a new import, and before some code."""
    start = header_end(file)
    code = (n for n in uses.code_in(file.root) if start < n.start_byte < before.start_byte)
    return any("sys.path" in text_of(n) for n in code if not n.type.endswith("_definition"))


def after_header(file: Parsed) -> tuple[Node, Node] | None:
    """The last of the first imports, and the statement that follows it."""
    run, code = _header(file)[0], uses.code_in(file.root)
    return (run[-1], code[code.index(run[-1]) + 1]) if run and run[-1] != code[-1] else None


def gap_after(file: Parsed, last_import: Node) -> list[Splice]:
    """Two blank lines before a definition, and one before anything else."""
    following = [n for n in file.top if n.start_point[0] > last_import.end_point[0]]
    code = next((node for node in following if not node.is_extra), None)
    if not code:
        return []
    gap = "\n\n" if code.type.endswith("_definition") else "\n"
    start = splices.line_end(file, last_import.end_byte)
    end = splices.line_start(file, following[0].start_byte)
    return [] if file.source[start:end] == gap.encode() else [Splice(start, end, gap)]


def _runs(holder: Node | None) -> list[list[Node]]:
    grouped = groupby(uses.code_in(holder), key=lambda node: node.type in IMPORTS)
    return [list(run) for is_import, run in grouped if is_import]


def _header(file: Parsed) -> tuple[list[Node], Node | None]:
    """The imports to join. With none, the statement that a first one must follow."""
    after, code = uses.docstring(file.root), uses.code_in(file.root)
    end = next((n.start_byte for n in code if n.type.endswith("_definition")), len(file.source))
    for node in (node for node in code if node.start_byte < end and node.type not in IMPORTS):
        if node != after and _SET_UP.search(text_of(node)):
            after = node
    start = after.end_byte if after else 0
    runs = [run for run in _runs(file.root) if start <= run[0].start_byte < end]
    is_only_future = len(runs) > 1 and all("future" in node.type for node in runs[0])
    return (runs[is_only_future] if runs else []), after


def _first(file: Parsed, after: Node | None, line: str) -> Splice:
    rest = [n for n in uses.code_in(file.root) if not after or n.start_byte >= after.end_byte]
    gap = "" if not rest else "\n\n" if rest[0].type.endswith("_definition") else "\n"
    if after:
        start = splices.line_end(file, after.end_byte - 1)
    else:
        own = comments_of(file, rest[0]) if rest and rest[0].type.endswith("_definition") else []
        limit = (own or rest)[0].start_byte if rest else len(file.source)
        above = [node for node in file.top if node.end_byte <= limit]
        start = splices.line_end(file, above[-1].end_byte - 1) if above else 0
    blank = re.match(rb"(?:[ \t]*\n)*", file.source[start:])
    lead = "\n" * (start > 0) + "\n" * (start >= len(file.source))
    return Splice(start, start + len(blank[0] if blank else b""), f"{lead}{line}\n{gap}")


def comments_of(file: Parsed, statement: Node) -> list[Node]:
    """Those right above it, unless they are about the file or a whole section."""
    above = splices.comments_above(file, statement)
    of_more = re.compile(
        r"(?i)^#!|coding[:=]|copyright|licen[cs]e|spdx|([-=*#~_─━═])\1\1|^# ?(?:end)?region\b|^# %%"
        r"|^# (?:fmt|isort|ruff|flake8|mypy|pyright|pylint|vim):|^# ///|^# [-=─]{2} "
    )
    last = max((at for at, one in enumerate(above) if of_more.search(text_of(one))), default=-1)
    return above[last + 1 :]


def _has_comment(file: Parsed, statement: Node) -> bool:
    return b"#" in file.source[statement.start_byte : splices.line_end(file, statement.end_byte)]


def _joined(file: Parsed, run: list[Node], new: Import, style: Style) -> Splice | None:
    if not new.name or style.has_single_imports or (new.alias and not style.joins_aliases):
        return None
    for statement in run:
        found = imports_of(statement)
        is_plain = all(one.name not in ("", "*") for one in found)
        is_apart = not style.joins_aliases and all(one.alias for one in found)
        if found[0].source != new.source or not is_plain or is_apart:
            continue
        at = sum(_name_order(one.name) <= _name_order(new.name) for one in found)
        if not _has_comment(file, statement):
            return _rewritten(file, statement, [*found[:at], new, *found[at:]], style)
        items = statement.children_by_field_name("name")
        beside = items[min(at, len(items) - 1)]
        line = file.lines[beside.start_point[0]]
        if re.fullmatch(rf"\s*{text_of(beside)},\s*(?:#.*)?", line):
            edge = splices.line_start if at < len(items) else splices.line_end
            added = f"{layout.indent_at(file, beside)}{new.item},\n"
            return Splice.at(edge(file, beside.start_byte), added)
    return None


def _rewritten(file: Parsed, statement: Node, found: list[Import], style: Style) -> Splice:
    stays_open = re.search(r",\s*\)$", text_of(statement)) is not None
    indent = layout.indent_at(file, statement)
    return Splice.over(statement, spelt(found, indent, style, stays_open))


def spelt(
    found: list[Import], indent: str, style: Style, stays_open: bool = False, remark: str = ""
) -> str:
    start = f"from {found[0].source} import " if found[0].name else "import "
    line = start + ", ".join(one.item for one in found)
    if not found[0].name or (len(indent + line) <= style.width and not stays_open):
        return line + remark
    items = "".join(f"{indent}{style.indent}{one.item},{remark}\n" for one in found)
    return f"{start}(\n{items}{indent})"


def _inserted(graph: Graph, file: Parsed, run: list[Node], new: Import, line: str) -> Splice:
    def section(statement: Node) -> int:
        return _section(graph, file.path, imports_of(statement)[0])

    def before(statement: Node, text: str) -> Splice:
        first = [*comments_of(file, statement), statement][0]
        return Splice.at(splices.line_start(file, first.start_byte), text)

    def after(statement: Node, text: str) -> Splice:
        end = splices.line_end(file, statement.end_byte - 1)
        return Splice.at(end, "\n" * (end == len(file.source)) + text)

    ours = _section(graph, file.path, new)
    if peers := [statement for statement in run if section(statement) == ours]:
        earlier = [peer for peer in peers if _order(imports_of(peer)[0]) <= _order(new)]
        return after(earlier[-1], f"{line}\n") if earlier else before(peers[0], f"{line}\n")
    earlier = [statement for statement in run if section(statement) < ours]
    return after(earlier[-1], f"\n{line}\n") if earlier else before(run[0], f"{line}\n\n")


def _section(graph: Graph, path: str, imported: Import) -> int:
    top = imported.source.partition(".")[0]
    if not top or top == "__future__":
        return _FUTURE if top else _RELATIVE
    if top in sys.stdlib_module_names:
        return _STANDARD
    # A linter looks for the project's own packages at its root, not among its tests.
    roots = (posixpath.join(root, "module.py") for root in graph.roots(path, top))
    return _OWN if any(not languages.is_test(beside) for beside in roots) else _LIBRARY


def _order(imported: Import) -> tuple[object, ...]:
    name = imported.source.lstrip(".")
    dots = len(imported.source) - len(name)
    return bool(imported.name), -dots, _natural(name), _name_order(imported.name)


def _name_order(name: str) -> tuple[int, str]:
    """Constants, then classes, then the rest."""
    return 0 if name.isupper() and len(name) > 1 else 1 if name[:1].isupper() else 2, _natural(name)


def _natural(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.lower())
