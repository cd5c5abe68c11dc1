"""A card's `replaces` holds wherever its words are typed, whatever is added to them. Hook path.

A word may leave a part open, as `pulls/$number/files` does.
"""

from __future__ import annotations

import re

from fn_registry.shell import parser
from fn_registry.store import commands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from fn_registry.shell.parser import Command
    from fn_registry.store.reader import Entry, Index

ANY_TEXT = "$*"  # where `$name` stands for text without a slash

SENDING = frozenset(("-f", "-F", "--field", "--raw-field", "--input", "-X", "--method"))
_PLACEHOLDER = r"(\$\*|\$[a-z]\w*|\$\{[a-z]\w*\})"  # `$HOME` means itself


def in_text(index: Index, text: str) -> Iterator[Entry]:
    """The functions whose cards list the text's commands, the most specific first."""
    typed = parser.commands(text)
    found = commands.replaced(index, {command.program for command in typed})
    found.sort(key=lambda each: (-sum(map(len, each[1])), each[0]))
    for row, wanted in found:
        if are_typed(wanted, typed):
            yield index.by_rowid([row])[0]


def are_typed(wanted: Sequence[Sequence[str]], typed: Sequence[Command]) -> bool:
    """Whether each wanted command is among these, whatever is added. A heredoc is a word too."""
    return all(any(_has(command, words) for command in typed) for words in wanted)


def _has(command: Command, wanted: Sequence[str]) -> bool:
    typed = [*command.words[1:], command.stdin]
    if wanted[1:2] == ["api"] and _sends(typed) and not _sends(wanted):
        return False  # what is added turns a request that reads into one that writes
    return command.program == wanted[0] and all(
        word in typed or ("$" in word and any(fits(word, each) for each in typed))
        for word in wanted[1:]
    )


def _sends(words: Sequence[str]) -> bool:
    return "GET" not in words and not SENDING.isdisjoint(words)


def fits(pattern: str, word: str) -> bool:
    """A URL's query may be added, as other words may be added to the command."""
    parts = re.split(_PLACEHOLDER, pattern)
    if len(parts) == 1 or not any(parts[::2]):
        return False
    return _fits(parts, word) or ("/" in pattern and _fits(parts, word.partition("?")[0]))


def _fits(parts: list[str], word: str) -> bool:
    # Each literal is taken where it first fits. A regular expression would backtrack, and a card
    # could make that last for ever.
    if not word.startswith(parts[0]):
        return False
    at = len(parts[0])
    for number in range(1, len(parts), 2):
        literal, is_last = parts[number + 1], number == len(parts) - 2
        found = len(word) - len(literal) if is_last else word.find(literal, at)
        if found < at or not word.startswith(literal, found):
            return False
        if parts[number] != ANY_TEXT and "/" in word[at:found]:
            return False
        at = found + len(literal)
    return True
