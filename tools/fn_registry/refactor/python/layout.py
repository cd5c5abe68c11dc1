"""Keeps code as black and `ruff format` would have it."""

import posixpath
import re
from typing import NamedTuple

from tree_sitter import Node

from fn_registry.languages.shared.parsed import Parsed
from fn_registry.languages.shared.syntax_trees import ancestors, text_of
from fn_registry.refactor.python import uses
from fn_registry.refactor.shared.draft import Draft
from fn_registry.refactor.shared.splices import Splice

_SETTINGS = ("ruff.toml", ".ruff.toml", ".isort.cfg", "pyproject.toml", "setup.cfg", ".flake8")
_DEFAULT_WIDTH = 88
_DEEPEST_HANG = 8  # a line that is indented further is lined up with a bracket


class Style(NamedTuple):
    width: int
    indent: str
    joins_aliases: bool
    has_single_imports: bool


def settings_of(draft: Draft, path: str) -> str:
    """Those of formatters and linters, the nearest first."""
    folder, texts = path, list[str]()
    while folder:
        folder = posixpath.dirname(folder)
        texts += (draft.text(posixpath.join(folder, name)) for name in _SETTINGS)
    return "\n".join(texts)


def style_of(draft: Draft, path: str) -> Style:
    settings = settings_of(draft, path)
    width = re.search(r"(?m)^line[-_]length *= *(\d+)", settings) or re.search(
        r"(?m)^max[-_]line[-_]length *= *(\d+)", settings
    )
    indent = re.search(r"(?m)^(?:def|class) .*:\n+([ \t]+)", draft.text(path))
    return Style(
        int(width[1]) if width else _DEFAULT_WIDTH,
        indent[1] if indent else "    ",
        bool(re.search(r"(?mi)^combine.as.imports *= *true", settings)),
        bool(re.search(r"(?mi)^force.single.line *= *true", settings)),
    )


def indent_at(file: Parsed, node: Node) -> str:
    line = file.lines[node.start_point[0]]
    return line[: len(line) - len(line.lstrip())]


def keeps_wrapping(file: Parsed, changes: list[Splice], width: int) -> bool:
    """Whether each line that these changes within lines touch would still break where it does."""
    assert file.root
    growth: dict[int, int] = {}
    nodes: dict[int, Node] = {}
    for change in changes:
        node = file.root.descendant_for_byte_range(change.start, change.end) or file.root
        row = file.source.count(b"\n", 0, change.start)
        growth[row] = growth.get(row, 0) + len(change.text.encode()) - (change.end - change.start)
        nodes[row] = node
    for row, node in nodes.items():
        length = len(file.lines[row])
        if length <= width < length + growth[row]:
            return False
        if growth[row] and node.type == "identifier":
            first, last = _logical_line(node)
            if _is_lined_up(file.lines[row : last + 1]) or _joins(
                file, first, row, last, growth, width
            ):
                return False
    return True


def _logical_line(node: Node) -> tuple[int, int]:
    ends = ("_statement", "_definition", "decorator", "elif_clause", "except_clause", "case_clause")
    statement = next(above for above in ancestors(node) if above.type.endswith(ends))
    colon = next((inner for inner in statement.children if inner.type == ":"), statement)
    return statement.start_point[0], colon.end_point[0]


def _is_lined_up(lines: list[str]) -> bool:
    depths = [len(line) - len(line.lstrip()) for line in lines[:2]]
    return depths[-1] - depths[0] > _DEEPEST_HANG


def _joins(
    file: Parsed, first: int, row: int, last: int, growth: dict[int, int], width: int
) -> bool:
    """Whether some lines around the row would newly fit on one."""
    reach = width // 8  # no more lines than that fit on one
    for start in range(max(first, row - reach), row + 1):
        for end in range(max(row, start + 1), min(last, row + reach) + 1):
            joined = "\n".join(file.lines[start : end + 1])
            is_whole = sum(map(joined.count, "([{")) == sum(map(joined.count, ")]}"))
            if not is_whole or re.search(r",\n\s*[)\]}]", joined):  # that comma keeps lines apart
                continue
            line = re.sub(r"\n\s*", " ", re.sub(r"(?<=[(\[{])\n\s*|\n\s*(?=[)\]}.])", "", joined))
            change = sum(growth.get(at, 0) for at in range(start, end + 1))
            lengths = [len(line), *[len(line) - len("()")] * (" (\n" in joined)]
            if line.lstrip().startswith("assert ") and "), " in line:  # its message may move down
                condition = line.rindex("), ") + len("), (")
                lengths += range(condition, condition - change)
                lengths.append(line.find("(", condition))  # or break at its own bracket
            if any(length + change <= width < length for length in lengths):
                return True
    return False


def wrapped_call(file: Parsed, arguments: Node, style: Style) -> list[Splice]:
    """Breaks a line that is too long at these arguments."""
    items = list(map(text_of, uses.code_in(arguments)))
    if len(file.lines[arguments.start_point[0]]) <= style.width or not items:
        return []
    outer = indent_at(file, arguments)
    inner = outer + style.indent
    body = inner + ", ".join(items)
    if len(body) > style.width and len(items) > 1:
        body = "\n".join(f"{inner}{item}," for item in items)
    return [Splice.over(arguments, f"(\n{body}\n{outer})")]
