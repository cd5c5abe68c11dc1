"""Reads which commands a Markdown text tells its reader to type.

One that it warns against, or only shows as what another command runs, is not among them.
"""

import re
from collections.abc import Iterator

from fn_registry.core import markdown
from fn_registry.store.commands import OPEN_PART

_BLOCK = re.compile(
    r"^[ \t\ufeff]*<!-- fn:(\w+):begin -->.*?(?:^[ \t]*<!-- fn:\1:end -->|\Z)",
    re.MULTILINE | re.DOTALL,
)
_SHELL_FENCES = ("", "bash", "console", "sh", "shell", "text", "zsh")
_SPAN = re.compile(r"`([^`]+)`")
_CLAUSE_END = re.compile(r"[.;!?][*_)]*\s|\s[—–]\s|,\s(?=but\b|use\b|run\b|always\b|usa\b)")
_AGAINST = re.compile(
    r"[❌🚫✗⛔]|n['’]t\b(?! forget)|\b(?:never|not(?! forget)|no|avoid|instead of|rather than|wrong"
    r"|bad|incorrect|forbidden|deprecated|nunca|evita|en vez de|en lugar de)\b",
    re.IGNORECASE,
)
_DISOWNS = re.compile(
    r"[❌🚫✗⛔]|\b(?:forbidden|banned|deprecated|wrong|broken|not allowed)\b|(?:not|n['’]t) work",
    re.IGNORECASE,
)
_DESCRIBES = re.compile(r"\b(?:runs|wraps|calls|invokes|executes|alias|equivalent|same as)\b", re.I)
_OPEN = re.compile(r"<\w[\w ./|-]{0,60}>|(?<!\$)\{[\w-]+\}|\bpath/to/\S+|\$\{?[A-Za-z_]+\}?")
_OPTIONAL = re.compile(r" \[[\w<>. =-]{1,60}\]")
_MAX_COMMAND_CHARS = 2000


def outside_blocks(text: str) -> str:
    """Without what `fn` wrote there itself."""
    return _BLOCK.sub("", text)


def told(text: str) -> Iterator[str]:
    """Each as shell text, with `OPEN_PART` for what the reader is to fill in."""
    for command in _in_blocks(text):
        if len(command) <= _MAX_COMMAND_CHARS:
            yield _OPEN.sub(OPEN_PART, _OPTIONAL.sub("", command.strip().removeprefix("$ ")))


def _in_blocks(text: str) -> Iterator[str]:
    """A heading that warns holds for its section, and a line like "Never run:" for what follows."""
    section_warns = lead_warns = False
    tokens = markdown.blocks(text)
    for before, token in zip([None, *tokens], tokens, strict=False):
        if before and before.type == "heading_open":
            section_warns, lead_warns = bool(_AGAINST.search(token.content)), False
        elif token.type == "inline":
            is_item = token.level > 1
            if not (section_warns or (lead_warns and is_item)):
                yield from _in_prose(token.content)
            if not is_item or token.content.rstrip("*_ ").endswith(":"):
                lead_warns = _warns_of_next(token.content)
        elif token.type in markdown.CODE:
            is_shell = token.info.strip().partition(" ")[0].lower() in _SHELL_FENCES
            if is_shell and not (section_warns or lead_warns):
                yield from _in_code(token.content)
            lead_warns = False


def _warns_of_next(text: str) -> bool:
    last = _CLAUSE_END.split(_SPAN.sub("", text))[-1]
    return last.rstrip("*_ ").endswith(":") and bool(_AGAINST.search(last))


def _in_code(text: str) -> Iterator[str]:
    """A comment that warns holds for its own line or, alone on one, up to the next gap."""
    warns = False
    for line in text.replace("\\\n", " ").split("\n"):
        command, _, comment = f" {line}".partition(" #")
        if not command.strip():
            warns = bool(_AGAINST.search(comment))
        elif not (warns or _DISOWNS.search(line) or _AGAINST.match(comment.strip())):
            yield command


def _in_prose(text: str) -> Iterator[str]:
    if not text.startswith("|"):
        yield from _in_sentences(text.replace("\n", " "))
        return
    for row in text.split("\n"):  # a table's later cells say what its command runs
        yield from list(_in_sentences(row))[:1]


def _in_sentences(text: str) -> Iterator[str]:
    pieces = _SPAN.split(text)
    is_excluded = False
    for at in range(1, len(pieces), 2):
        *ended, lead = _CLAUSE_END.split(pieces[at - 1])
        is_excluded = (is_excluded and not ended) or bool(
            _AGAINST.search(lead) or _DESCRIBES.search(lead)
        )
        if not is_excluded and not _DISOWNS.search(_CLAUSE_END.split(pieces[at + 1])[0]):
            yield pieces[at]
