"""Changes to a file's text, at the offsets of its syntax tree."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tree_sitter import Node

from fn_registry.languages.shared.parsed import Parsed
from fn_registry.languages.shared.syntax import before
from fn_registry.refactor.shared.refusal import Cause, RefusalError

_MUCH_LONGER = 2


class Splice(NamedTuple):
    """Offsets count bytes of `Parsed.source`, and lines end in "\\n", however the file is saved."""

    start: int
    end: int
    text: str = ""

    @classmethod
    def over(cls, node: Node, text: str) -> "Splice":
        return cls(node.start_byte, node.end_byte, text)

    @classmethod
    def at(cls, offset: int, text: str) -> "Splice":
        return cls(offset, offset, text)


def applied(exact: str, text: str, splices: Iterable[Splice], newline: str) -> str:
    """`exact` is `text` with its own line ends and bytes, and keeps them outside the splices."""
    data, parts = text.encode(), []
    done = done_in_exact = 0
    for splice in sorted(splices, key=lambda splice: (splice.start, splice.end)):
        start, end = min(splice.start, len(data)), min(splice.end, len(data))
        if start < done:
            raise RefusalError(Cause.LAYOUT, "two of the changes that it needs overlap")
        kept_to = _advanced(exact, done_in_exact, data[done:start].decode())
        parts += [exact[done_in_exact:kept_to], splice.text.replace("\n", newline)]
        done, done_in_exact = end, _advanced(exact, kept_to, data[start:end].decode())
    return "".join([*parts, exact[done_in_exact:]])


def _advanced(exact: str, at: int, text: str) -> int:
    if exact.find("\r", at) < 0:
        return at + len(text)
    *whole, rest = text.split("\n")
    for line in whole:
        at += len(line)
        at += 2 if exact.startswith("\r\n", at) else 1
    return at + len(rest)


def line_start(file: Parsed, offset: int) -> int:
    return file.source.rfind(b"\n", 0, offset) + 1


def line_end(file: Parsed, offset: int) -> int:
    """Past the line's own end."""
    return file.source.index(b"\n", offset) + 1


def comments_above(file: Parsed, node: Node) -> list[Node]:
    """Those on lines of their own that lead up to a statement with no blank line between."""
    found: list[Node] = []
    for above in reversed(before(node, "comment")):
        is_alone = not file.source[line_start(file, above.start_byte) : above.start_byte].strip()
        if not is_alone or above.end_point[0] + 1 != node.start_point[0]:
            break
        found.insert(0, node := above)
    return found


def deletion(file: Parsed, first: Node, last: Node | None = None) -> Splice:
    """Of whole lines, from `first` to `last`. The wider of the gaps around them stays."""
    last = last or first
    source, size = file.source, len(file.source) - 1  # the parser's text ends in one more "\n"
    start, end = line_start(file, first.start_byte), line_end(file, last.end_byte - 1)
    rest = source[last.end_byte : end].strip(b" \t;\n")
    if source[start : first.start_byte].strip() or (rest and not rest.startswith((b"#", b"//"))):
        place = f"{file.path}:{first.start_point[0] + 1}"
        raise RefusalError(Cause.LAYOUT, f"other code shares the line at {place}")
    gap_start = line_end(file, len(source[:start].rstrip())) if source[:start].strip() else 0
    after = re.match(rb"(?:[ \t]*\n)*", source[end:size])
    gap_end = end + len(after[0] if after else b"")
    if gap_end >= size or gap_start == 0:
        return Splice(gap_start, gap_end)
    is_wider_above = source.count(b"\n", gap_start, start) >= source.count(b"\n", end, gap_end)
    return Splice(start, gap_end) if is_wider_above else Splice(gap_start, end)


def says_more(comment: str, other: str) -> bool:
    """Whether a doc comment is enough better than the other to take its place."""
    words, other_words = (len(re.findall(r"\w+", text)) for text in (comment, other))
    return words > _MUCH_LONGER * other_words
