"""Answers a query for which no tool is named: it may be a command, code or words."""

from __future__ import annotations

import re

from fn_registry.match.result import Hit, Result
from fn_registry.terms import query_kind
from fn_registry.terms.words import words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Words that no command has between its arguments. `ufw allow from x to y` has the other kind.
_GRAMMAR = frozenset(
    """
    a an the of that whether which is are its their into how does when what
    el la los las un una del que
    """.split()  # noqa: SIM905
)
_OPERATORS = ("\n", "|", "&&", ";", "$(", " > ", " >> ", " < ")
_PROGRAM_AND_FILES = r"\S++(?: [^\s./]*+[./]\S++)++"
_MAX_SENTENCE_CHARS = 2000


def answer(text: str, as_tool: Callable[[str], Result], as_words: Callable[[], Result]) -> Result:
    """`as_tool` matches the text for a tool, or with "" for the matcher's guess."""
    if _says_nothing(text):
        return Result()
    if query_kind.code_language(text):
        return as_tool("")
    if is_sentence(text):
        return as_words()
    if not query_kind.is_description(text):
        return as_tool("")
    if (command := as_tool("Bash")).confident:
        return command
    result = as_words()
    if command.runs_the_program and command.hits and re.fullmatch(_PROGRAM_AND_FILES, text.strip()):
        _put_first(command.hits[0], result)
    if result.confident and query_kind.may_be_command(text):
        result.confident, result.reason = False, "it may be a command, and as one it is not enough"
        if result.explanation:
            result.explanation |= {"gate": "shut", "reason": result.reason}
    return result


def _put_first(runner: Hit, result: Result) -> None:
    """What runs a command comes before what only speaks of it, which has more of its words."""
    others = [hit for hit in result.hits if hit.entry.rowid != runner.entry.rowid]
    first = next((hit for hit in result.hits if hit not in others), runner)
    if result.hits[:1] == [first]:
        return
    first.score = 1.0
    for hit in others:
        hit.confidence = min(hit.confidence, first.confidence)
    result.hits = [first, *others][: max(len(result.hits), 1)]
    result.confident, result.reason = False, f"{first.entry.id} runs that program"
    if result.explanation:
        result.explanation |= {"gate": "shut", "reason": result.reason}


def _says_nothing(text: str) -> bool:
    """Only stopwords. A number, or a name such as `get_file` or `getFile`, can be looked up."""
    return not words(text[:_MAX_SENTENCE_CHARS]) and not re.search(r"\d|\w_\w|[a-z][A-Z]|\n", text)


def is_sentence(text: str) -> bool:
    """Even with a flag or a variable in it: `the value of --config on the command line`."""
    if len(text) > _MAX_SENTENCE_CHARS or any(operator in text for operator in _OPERATORS):
        return False
    if any(quote in text for quote in "\"'`"):
        text = re.sub(r"""(?<!\w)(["'`]).*?\1""", " ", text)
    grammar = sum(word in _GRAMMAR for word in text.lower().split()[:-1])
    return grammar >= (1 if query_kind.is_description(text) else 2)
