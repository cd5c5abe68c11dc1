"""The block structure of a Markdown text, by line."""

import io
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

CODE = ("fence", "code_block")


@cache
def _parser() -> "MarkdownIt":
    # Imported here: most index updates meet no Markdown that needs parsing.
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").disable("inline")


def lines(text: str) -> list[str]:
    """The lines that `blocks` counts, with their ends. `str.splitlines` breaks at more."""
    return io.StringIO(text, newline="").readlines()


@lru_cache(maxsize=8)  # the instruction files are asked about for each client
def blocks(text: str) -> list["Token"]:
    return _parser().parse(text.removeprefix("\ufeff"))


def runs_of_text(text: str) -> list[str]:
    """The prose between one piece of markup or escape and the next, less code and comments."""
    from markdown_it import MarkdownIt

    tokens = MarkdownIt("commonmark").disable("text_join").parse(text.removeprefix("\ufeff"))
    return [run.content for token in tokens for run in token.children or () if run.type == "text"]


def code_spans(text: str) -> list[range]:
    """The line numbers, from 0, of each fenced or indented code block."""
    return [range(*token.map) for token in blocks(text) if token.type in CODE and token.map]


def section(text: str, titles: tuple[str, ...]) -> str:
    """What stands under the first heading with one of these lower-case titles."""
    if not any(title in text.lower() for title in titles):
        return ""
    tokens = blocks(text)
    headings = [
        (token.tag, token.map, tokens[at + 1].content.strip(" :*").lower())
        for at, token in enumerate(tokens)
        if token.type == "heading_open" and token.map
    ]
    for at, (level, span, title) in enumerate(headings):
        if title in titles:
            end = next((s[0] for tag, s, _ in headings[at + 1 :] if tag <= level), None)
            return "".join(lines(text)[span[1] : end]).strip("\n")
    return ""
