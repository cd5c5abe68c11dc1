"""Keeps users' text as text in Markdown, for CommonMark, MkDocs and the agent client alike."""

import re

from fn_registry.core import markdown

_SPECIAL = re.compile(
    r"[\\`*\[\]<]"
    r"|(?<![^\W_])_|_(?![^\W_])"  # an underscore between letters is harmless
    r"|&(?=#?\w+;)|~(?=~)|(?<=--)>"
    # The client imports the file after an @ that starts a word, or follows an escape or any markup.
    r"|(?<![^\W_])@"
)
# MkDocs knows no backslash escape for these.
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;", "~": "&#126;", "@": "&#64;"}
_STARTS_A_BLOCK = re.compile(r"^(\d*)((?<=\d)[.)](?= |$)|(?<!\d)[#+\-!>=|:$])")


def text(value: str) -> str:
    """One line of prose."""
    return _escaped(" ".join(value.split()))


def _escaped(line: str) -> str:
    escaped = _SPECIAL.sub(lambda m: _ENTITIES.get(m[0], f"\\{m[0]}"), line)
    return _STARTS_A_BLOCK.sub(lambda m: f"{m[1]}&#{ord(m[2])};", escaped)


def code(value: str) -> str:
    """An inline code span."""
    line = " ".join(value.splitlines()).strip()
    ticks = "`" * (_longest_ticks(line) + 1)
    return f"{ticks} {line} {ticks}" if "`" in line else f"`{line}`"


def fence(value: str, lang: str = "") -> str:
    ticks = "`" * max(3, _longest_ticks(value) + 1)
    # Whitespace fixers in pre-commit would otherwise undo each other's work and ours for ever.
    body = "\n".join(line.rstrip() for line in value.strip("\n").splitlines())
    return f"{ticks}{lang if re.fullmatch(r'[A-Za-z0-9+-]+', lang) else ''}\n{body}\n{ticks}"


def example(value: str) -> str:
    """A card's example. Only its code stays Markdown: a link or heading could break the page."""
    parts = []
    for token in markdown.blocks(value):
        if token.type in markdown.CODE:
            parts.append(fence(token.content, token.info.strip()))
        elif token.type in ("inline", "html_block"):
            pieces = re.split(r"`([^`]+)`", " ".join(token.content.split()))
            parts.append("".join(code(p) if n % 2 else _escaped(p) for n, p in enumerate(pieces)))
    return "\n\n".join(parts)


def shorten(value: str, limit: int) -> str:
    if len(value) <= limit:
        return value
    cut = value[: limit - 1]
    at_word = cut.rpartition(" ")[0]
    return f"{(at_word if len(at_word) > limit * 0.6 else cut).rstrip(' ,;:')}…"


def _longest_ticks(value: str) -> int:
    return max(map(len, re.findall("`+", value)), default=0)
