"""Cuts shell text into runs that are each quoted in one way. Joined, they give the text again."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto


class Quoting(Enum):
    SYNTAX = auto()  # quotes and brackets, without a letter or a digit
    BARE = auto()
    DOUBLE = auto()
    SINGLE = auto()  # with its quotes
    ESCAPED = auto()  # `$'...'`, with its quotes
    COMMENT = auto()
    HEREDOC_START = auto()  # `<<EOF`
    HEREDOC = auto()  # the lines, up to the last one's end
    HEREDOC_END = auto()


@dataclass(slots=True, eq=False)
class Run:
    text: str
    quoting: Quoting
    start: "Run | None" = None  # of its heredoc


_OUTSIDE_QUOTES = re.compile(
    r"""(?sx) \\. | <<< | \$\(\((?:[^()]|\([^()]*\))*\)\)
    | (?P<ESCAPED>\$'(?:\\.|[^'\\])*') | (?P<SINGLE>'[^']*')
    | (?P<COMMENT>(?:^|[ \t]+|(?<=[\n;&|(]))\#[^\n]*)
    | (?P<HEREDOC_START><<-?[ \t]*(?:'[^'\n]+'|"[^"\n]+"|[^\s;&|()<>]+))
    | (?P<SYNTAX>["`()\n])"""
)
_INSIDE_QUOTES = re.compile(r"""(?s)\\.|\$\(\((?:[^()]|\([^()]*\))*\)\)|(?P<SYNTAX>["`]|\$\()""")
_CLOSERS = {'"': '"', "`": "`", "(": ")", "$(": ")"}


def of(text: str) -> Iterator[Run]:
    closers: list[str] = []
    waiting: list[Run] = []  # heredocs whose lines have yet to come
    at = plain_from = 0
    while True:
        is_quoted = closers[-1:] == ['"']
        found = (_INSIDE_QUOTES if is_quoted else _OUTSIDE_QUOTES).search(text, at)
        at = found.end() if found else len(text)
        if found and not found.lastgroup:
            continue
        plain = text[plain_from : found.start() if found else None]
        yield Run(plain, Quoting.DOUBLE if is_quoted else Quoting.BARE)
        if not found:
            return
        yield (run := Run(found[0], Quoting[found.lastgroup or ""]))
        if run.quoting is Quoting.HEREDOC_START:
            waiting.append(run)
        elif closers[-1:] == [run.text]:
            closers.pop()
        elif run.text in _CLOSERS:
            closers.append(_CLOSERS[run.text])
        while run.text == "\n" and waiting:
            start = waiting.pop(0)
            delimiter = re.sub(r"""^<<-?\s*|['"\\]""", "", start.text)
            end = re.compile(rf"(?m)^\t*{re.escape(delimiter)}$\n?|\Z").search(text, at)
            assert end  # the end of the text at the latest
            yield Run(text[at : end.start()], Quoting.HEREDOC, start)
            yield Run(end[0], Quoting.HEREDOC_END, start)
            at = end.end()
        plain_from = at
