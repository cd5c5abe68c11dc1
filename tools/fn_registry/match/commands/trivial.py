"""Recognises plain looking around before any of the matcher is imported. Hook path."""

from __future__ import annotations

from fn_registry.shell import looking, programs
from fn_registry.store import commands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.store.reader import Index

_NOT_PLAIN = frozenset("|&;<>()`\n")


def is_trivial(index: Index, text: str) -> bool:
    """One command that only looks around, and that no card's `replaces` mentions."""
    text = text.strip()
    words = text.split()
    if not words:
        return True
    if not _NOT_PLAIN.isdisjoint(text):
        return False
    is_plain = words[0] in programs.PLAINLY_LOOKING and words[:2] != ["git", "commit"]
    is_idle = is_plain and looking.does_nothing_alone(words)
    return is_idle and not commands.is_replaced(index, words[0])
