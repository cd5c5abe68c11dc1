"""A card's `replaces` holds wherever its words are typed, whatever is added to them. Hook path."""

from __future__ import annotations

from fn_registry.match.commands import placeholders
from fn_registry.shell import parser
from fn_registry.store import commands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from fn_registry.store.reader import Entry, Index


def in_text(index: Index, text: str) -> Iterator[Entry]:
    """The functions whose cards list the text's commands, the most specific first."""
    typed = parser.commands(text)
    found = commands.replaced(index, {command.program for command in typed})
    found.sort(key=lambda each: (-sum(map(len, each[1])), each[0]))
    for row, wanted in found:
        if placeholders.are_typed(wanted, typed):
            yield index.by_rowid([row])[0]
