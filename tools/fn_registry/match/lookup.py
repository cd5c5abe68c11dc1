"""Answers a query for which no tool is named: it may be a command, code or words."""

from __future__ import annotations

import re

from fn_registry.terms import query_kind

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from fn_registry.match.result import Result

# Words that no command has between its arguments. `ufw allow from x to y` has the other kind.
_GRAMMAR = frozenset(
    """
    a an the of that whether which is are its their into how does when what
    el la los las un una del que
    """.split()  # noqa: SIM905
)
_OPERATORS = ("\n", "|", "&&", ";", "$(", " > ", " >> ", " < ")
_MAX_SENTENCE_CHARS = 2000


def answer(text: str, as_tool: Callable[[str], Result], as_words: Callable[[], Result]) -> Result:
    """`as_tool` matches the text for a tool, or with "" for the matcher's guess."""
    if query_kind.code_language(text):
        return as_tool("")
    if is_sentence(text):
        return as_words()
    if not query_kind.is_description(text):
        return as_tool("")
    if (result := as_tool("Bash")).confident:
        return result
    result = as_words()
    if result.confident and query_kind.may_be_command(text):
        result.confident, result.reason = False, "it may be a command, and as one it is not enough"
        if result.explanation:
            result.explanation |= {"gate": "shut", "reason": result.reason}
    return result


def is_sentence(text: str) -> bool:
    """Even with a flag or a variable in it: `the value of --config on the command line`."""
    if len(text) > _MAX_SENTENCE_CHARS or any(operator in text for operator in _OPERATORS):
        return False
    if any(quote in text for quote in "\"'`"):
        text = re.sub(r"""(?<!\w)(["'`]).*?\1""", " ", text)
    grammar = sum(word in _GRAMMAR for word in text.lower().split()[:-1])
    return grammar >= (1 if query_kind.is_description(text) else 2)
