"""The top of a Python file: where its imports are, or would go."""

import re
from itertools import groupby

from tree_sitter import Node

from fn_registry.languages.shared.parsed import Parsed
from fn_registry.languages.shared.syntax_trees import text_of
from fn_registry.refactor.python import uses
from fn_registry.refactor.python.outline import IMPORTS, is_typing_block
from fn_registry.refactor.shared import splices
from fn_registry.refactor.shared.splices import Splice

_SET_UP = re.compile(
    r"sys\.path\b|sys\.modules\b|importorskip|pytest\.skip\(|os\.environ(?:\[.*\] *=|\.set|\.upd)"
    r"|load_dotenv\(|\.setup\(|addsitedir|monkey\.?_?patch"
)


def find(file: Parsed) -> tuple[list[Node], Node | None]:
    """The imports to join. With none, the statement that a first one must follow."""
    after, code = uses.docstring(file.root), uses.code_in(file.root)
    end = next((n.start_byte for n in code if n.type.endswith("_definition")), len(file.source))
    for node in (node for node in code if node.start_byte < end and node.type not in IMPORTS):
        if node != after and _SET_UP.search(text_of(node)):
            after = node
    start = after.end_byte if after else 0
    runs = [run for run in runs_in(file.root) if start <= run[0].start_byte < end]
    if not runs and re.search("importorskip|pytest.skip", text_of(after)):  # it guards no import
        runs = [run for run in runs_in(file.root) if run[0].start_byte < end][-1:]
    runs = runs[len(runs) > 1 and all("future" in node.type for node in runs[0]) :]
    between = runs[0][-1].next_named_sibling if len(runs) > 1 else None
    if between and is_typing_block(between) and between.next_named_sibling == runs[1][0]:
        return max(runs[:2], key=len), after
    return (runs[0] if runs else []), after


def end_of(file: Parsed) -> int:
    """The offset by which a new import has run."""
    run, after = find(file)
    return run[-1].end_byte if run else after.end_byte if after else 0


def has_late_set_up(file: Parsed, before: Node) -> bool:
    """Whether the path changes after the place for a new import, and before some code."""
    start = end_of(file)
    code = (n for n in uses.code_in(file.root) if start < n.start_byte < before.start_byte)
    return any("sys.path" in text_of(n) for n in code if not n.type.endswith("_definition"))


def boundary(file: Parsed) -> tuple[Node, Node] | None:
    """The last of the first imports, and the statement that follows it."""
    run, code = find(file)[0], uses.code_in(file.root)
    return (run[-1], code[code.index(run[-1]) + 1]) if run and run[-1] != code[-1] else None


def gap_after(file: Parsed, last_import: Node) -> list[Splice]:
    """Two blank lines before a definition, and one before anything else."""
    following = [n for n in file.top if n.start_point[0] > last_import.end_point[0]]
    code = next((node for node in following if not node.is_extra), None)
    if not code:
        return []
    is_adjoining = [*splices.comments_above(file, code), code][0] == following[0]
    gap = "\n\n" if code.type.endswith("_definition") and is_adjoining else "\n"
    start = splices.line_end(file, last_import.end_byte)
    end = splices.line_start(file, following[0].start_byte)
    return [] if file.source[start:end] == gap.encode() else [Splice(start, end, gap)]


def runs_in(holder: Node | None) -> list[list[Node]]:
    grouped = groupby(uses.code_in(holder), key=lambda node: node.type in IMPORTS)
    return [list(run) for is_import, run in grouped if is_import]


def first_import(file: Parsed, after: Node | None, line: str) -> Splice:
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
        r"|^##"
        r"|^# (?:fmt|isort|ruff|flake8|mypy|pyright|pylint|vim):|^# ///|^# [-=─]{2} "
    )
    last = max((at for at, one in enumerate(above) if of_more.search(text_of(one))), default=-1)
    return above[last + 1 :]
