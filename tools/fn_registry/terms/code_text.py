"""The lines of a definition that say what it does: no comments, docstring or markup. Hook path."""

from __future__ import annotations

from functools import lru_cache

from fn_registry import languages
from fn_registry.languages.shared.code_lines import without_comments
from fn_registry.terms import markup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.languages.shared.parsed import Definition, Parsed

DISTINCT = "fn:distinct"
IN_TEST = " test"  # ends the scope of test code

_MAX_BODY_CHARS = 8000  # what is longer is not rewritten in one go
_MAX_LINES = 2000
_MAX_LINE_CHARS = 1000


def scope_of(file: Parsed, in_test: bool) -> str:
    """Code is compared only within its scope: its family of languages, and tests apart."""
    return languages.family(file.language.name) + (IN_TEST if in_test else "")


def split(definition: Definition) -> tuple[str, int, list[str]]:
    """Its header, the number of its body's first line, and the body's lines, some of them empty."""
    file, node = definition.file, definition.body
    if not node:
        first = min(definition.line + 1, definition.end_line)
        text = "\n".join(file.lines[first - 1 : definition.end_line])
        return file.lines[definition.line - 1], first, cleaned(file, text)
    start, row = node.start_byte, node.start_point[0]
    if node.named_child_count and (opening := node.named_child(0)):
        at = opening.start_byte
        if at == start and file.source.startswith((b'"""', b"'''", b'r"""'), at):
            start, row = opening.end_byte, opening.end_point[0]
    header = file.source[definition.node.start_byte : node.start_byte]
    text = file.source[start : node.end_byte].decode(errors="replace")
    return header.decode(errors="replace"), row + 1, cleaned(file, text)


def body(lines: list[str]) -> str:
    return "\n".join(filter(None, lines))[:_MAX_BODY_CHARS]


def cleaned(file: Parsed, text: str, is_excerpt: bool = False) -> list[str]:
    lines = without_comments(text, file.language.name)[:_MAX_LINES]
    if len(text) > _MAX_LINE_CHARS and max(map(len, lines)) > _MAX_LINE_CHARS:
        lines = [line[:_MAX_LINE_CHARS] for line in lines]
    is_script = languages.family(file.language.name) == "js"
    if not markup.may_be_in(text, is_script):
        return lines
    rows = markup.rows(lines, is_excerpt and is_script)
    return ["" if at in rows else line for at, line in enumerate(lines)]


@lru_cache(maxsize=1)
def distinct_lines(file: Parsed) -> set[int]:
    """The lines with the mark in a comment, and the first line of code below such a comment."""
    marks = (*file.language.line_comments, "/*", "*")
    found, is_below = set(), False
    for number, line in enumerate(file.lines, 1):
        before, mark, _ = line.partition(DISTINCT)
        is_marked = bool(mark) and any(opening in before for opening in marks)
        if is_marked or is_below:
            found.add(number)
        is_below = (is_marked or is_below) and line.lstrip().startswith(marks)
    return found


def is_distinct(definition: Definition) -> bool:
    """Whether the mark is above it, on its header or on its first line, or is its class's."""
    if DISTINCT not in definition.file.text:
        return False
    node, parent = definition.body, definition.parent
    last = max(definition.line, node.start_point[0] + 1 if node else 0)
    marked = distinct_lines(definition.file)
    is_marked = not marked.isdisjoint(range(definition.first_line, last + 1))
    return is_marked or (parent is not None and is_distinct(parent))
