"""Adds and drops imports, in the order and the shape that isort and ruff give them."""

import posixpath
import re
import sys

from tree_sitter import Node

from fn_registry import languages
from fn_registry.languages.shared.parsed import Parsed
from fn_registry.languages.shared.syntax_trees import text_of
from fn_registry.refactor.python import header, layout, uses
from fn_registry.refactor.python.graph import Graph
from fn_registry.refactor.python.layout import Style
from fn_registry.refactor.python.outline import Import, imports_of
from fn_registry.refactor.shared import splices
from fn_registry.refactor.shared.refusal import Cause, RefusalError
from fn_registry.refactor.shared.splices import Splice

UNUSED = "  # noqa: F401"
_FIRST_PARTY = re.compile(r"known_first_party *= *(\[[^]]*|.*(?:\n[ \t]+.*)*)")
_FUTURE, _STANDARD, _LIBRARY, _OWN, _RELATIVE = range(5)


def add(graph: Graph, path: str, new: Import, remark: str = "", block: Node | None = None) -> None:
    """At the top of the file, or among the first imports of a block."""
    file, style = graph.draft.editable(path), layout.style_of(graph.draft, path)
    run, after = (header.runs_in(block)[0], None) if block else header.find(file)
    if any(new in imports_of(statement) for statement in run):
        return
    if not run:
        is_late = after and after != uses.docstring(file.root) and "sys.path" not in text_of(after)
        remark = _excusing_lateness(remark) if is_late else remark
        change = header.first_import(file, after, spelt([new], "", style, remark=remark))
    elif not remark and (joined := _joined(file, run, new, style)):
        change = _in_order(file, run, joined, new)
    else:
        is_late = all("E402" in file.lines[statement.start_point[0]] for statement in run)
        remark = _excusing_lateness(remark) if is_late else remark
        indent = layout.indent_at(file, run[0])
        change = _inserted(
            graph, file, run, new, indent + spelt([new], indent, style, False, remark)
        )
    graph.draft.edit(path, [change])


def _excusing_lateness(remark: str) -> str:
    return f"{remark}, E402" if remark else "  # noqa: E402"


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
        if len(items) == 1 and statement.start_point[0] == statement.end_point[0]:
            return _opened(file, statement, [*found[:at], new, *found[at:]], style)
        beside = items[min(at, len(items) - 1)]
        line = file.lines[beside.start_point[0]]
        if re.fullmatch(rf"\s*{text_of(beside)},\s*(?:#.*)?", line):
            edge = splices.line_start if at < len(items) else splices.line_end
            added = f"{layout.indent_at(file, beside)}{new.item},\n"
            return Splice.at(edge(file, beside.start_byte), added)
    return None


def _in_order(file: Parsed, run: list[Node], joined: Splice, new: Import) -> Splice:
    """With a new first name, a statement may belong above its module's aliased imports."""
    above = (n for n in run if n.end_byte < joined.start and imports_of(n)[0].source == new.source)
    passed = next((n for n in above if _order(imports_of(n)[0]) > _order(new)), None)
    if not passed or not joined.text.startswith("from") or passed.start_point[1]:
        return joined
    between = file.source[passed.start_byte : joined.start].decode().removesuffix("\n")
    return Splice(passed.start_byte, joined.end, f"{joined.text}\n{between}")


def _opened(file: Parsed, statement: Node, found: list[Import], style: Style) -> Splice:
    """The comment after a lone name stays with that name."""
    end, old = splices.line_end(file, statement.end_byte) - 1, imports_of(statement)[0]
    remark = file.source[statement.end_byte : end].decode()
    text = spelt(found, layout.indent_at(file, statement), style, stays_open=True)
    line = f"{style.indent}{old.item},"
    return Splice(statement.start_byte, end, text.replace(f"{line}\n", f"{line}{remark}\n"))


def _rewritten(file: Parsed, statement: Node, found: list[Import], style: Style) -> Splice:
    stays_open = len(found) > 1 and re.search(r",\s*\)$", text_of(statement)) is not None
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
        first = [*header.comments_of(file, statement), statement][0]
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
    # isort, unlike ruff, knows only what it is told and what lies at the project's root.
    told = _FIRST_PARTY.search(layout.settings_of(graph.draft, path))
    if told and not {"", "src"}.intersection(graph.roots(path, top)):
        return _OWN if top in re.findall(r"\w+", told[1]) else _LIBRARY
    if top == graph.top_package(path)[1]:
        return _OWN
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
