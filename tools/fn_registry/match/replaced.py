"""A card's `replaces` holds wherever its words are typed, whatever is added to them. Hook path."""

from __future__ import annotations

from fn_registry.match import placeholders
from fn_registry.shell import parser
from fn_registry.store import commands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from fn_registry.store.reader import Entry, Index


def in_text(index: Index, text: str) -> Iterator[Entry]:
    """The functions whose cards list the text's commands, the most specific first."""
    typed = [[command.program, *command.words[1:]] for command in parser.commands(text)]
    found = commands.replaced(index, {words[0] for words in typed})
    found.sort(key=lambda each: (-sum(map(len, each[1])), each[0]))
    for row, wanted in found:
        if all(any(_has(words, each) for words in typed) for each in wanted):
            yield index.by_rowid([row])[0]


def _has(typed: list[str], wanted: list[str]) -> bool:
    missing = set(wanted).difference(typed)
    return typed[0] == wanted[0] and all(
        "$" in word and any(placeholders.fits(word, each) for each in typed) for word in missing
    )
