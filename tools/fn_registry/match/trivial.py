"""Recognises plain looking around before any of the matcher is imported. Hook path."""

from __future__ import annotations

from fn_registry.store import search

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.store.reader import Index

_LOOKING = frozenset(
    {"ls", "cat", "cd", "pwd", "head", "tail", "wc", "echo", "which", "grep", "rg", "tree", "true"}
)
_GIT_LOOKING = frozenset({"status", "diff", "show", "add"})
_NOT_PLAIN = frozenset("|&;<>()`\n")


def is_trivial(index: Index, text: str) -> bool:
    """One command that only looks around, and that no card's `replaces` mentions."""
    text = text.strip()
    words = text.split(maxsplit=2)
    if not words:
        return True
    if not _NOT_PLAIN.isdisjoint(text):
        return False
    program = words[0]
    if program not in _LOOKING and not (program == "git" and _GIT_LOOKING.intersection(words[1:2])):
        return False
    return not search.is_declared_replaced(index, program)
