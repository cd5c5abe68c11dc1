"""A Markdown file's YAML front-matter. Every scalar stays the text that was typed."""

import re
from dataclasses import dataclass
from typing import Any

from fn_registry.core.errors import FnError

MAX_BYTES = 1_000_000


@dataclass
class FrontMatter:
    fields: dict[str, Any]
    lines: dict[str, int]  # where each top-level key stands
    body: str


def header_of(head: bytes) -> bytes | None:
    """The raw front-matter in a file's first bytes, however it was encoded; None if it has none.

    Only good for deciding whether the file is meant as a card, and so deserves an error.
    """
    start = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if not re.match(rb"---[ \t]*[\r\n]", start):
        return None
    return re.split(rb"[\r\n]---", start, maxsplit=1)[0]


def parse(raw: bytes) -> FrontMatter:
    """Raises an `FnError` with the line, which the caller gives a path."""
    if len(raw) > MAX_BYTES:
        raise FnError("the card is over 1 MB; move the long part to another file", line=1)
    lines = re.split(r"\r\n|\r|\n", _decode(raw))
    opening = next(number for number, line in enumerate(lines) if line.strip())
    rest = range(opening + 1, len(lines))
    closing = next((n for n in rest if lines[n].rstrip() in ("---", "...")), None)
    if closing is None:
        message = "the front-matter is never closed; add a line with only `---` below the fields"
        raise FnError(message, line=opening + 1)

    # Blank lines in place of the opening keep the parser's line numbers true to the file.
    header = [""] * (opening + 1) + lines[opening + 1 : closing]
    # Text copied from a web page has no-break spaces, which YAML would take as part of a key.
    header = [line.replace("\xa0", " ") for line in header]
    from fn_registry.sources import yaml_values  # slow to import, and most updates meet no card

    fields, key_lines = yaml_values.parse(header, MAX_BYTES)
    if not isinstance(fields, dict):
        message = "the front-matter must be `field: value` lines, with a space after each colon"
        raise FnError(message, line=opening + 2)
    body = "\n".join(lines[closing + 1 :]).lstrip("\n").rstrip()
    return FrontMatter(fields, key_lines, body)


def _decode(raw: bytes) -> str:
    try:
        text = raw.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise FnError("the file is not UTF-8; save it as UTF-8", line=line) from error
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise FnError("the file has NUL bytes, as UTF-16 does; save it as UTF-8", line=line)
    return text
