"""A card's example as single commands. Pasted together, a dry run and the real one both run."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fn_registry import languages
from fn_registry.shell.syntax import Scanner

_PROMPT = re.compile(r"[ \t]*(?:[$%❯]|PS[^>\n]*>) ")
_CONTINUATION_PROMPT = re.compile(r"^> ?")
_COMMENT = re.compile(r"(?m)^[ \t;]*(#.*)")
_TYPED_IN_A_SHELL = re.compile(r"(?m)^(?:\$ |fn |\./|(?:python3?|node|npx|uv|go) [^=(])")
_SOURCE_LANGUAGES = languages.SUFFIXES.keys() - {"bash", "powershell", "sql"}
_CONTINUING = ("&&", "||", "|", "|&")
_MOST_STATEMENTS = 1000


class Command(NamedTuple):
    text: str
    note: str = ""  # its comments, which an interactive zsh would take for arguments


def split(example: str, lang: str) -> list[Command]:
    """`lang` is the code block's. Source code is for an editor, and stays whole."""
    is_source = languages.canonical(lang) in _SOURCE_LANGUAGES
    if is_source and not _TYPED_IN_A_SHELL.search(example):
        return [Command(example)]
    lines = example.split("\n")
    typed = _after_prompts(lines) if any(map(_PROMPT.match, lines)) else [example]
    return [command for text in typed for command in _commands(text)]


def _after_prompts(lines: list[str]) -> Iterator[str]:
    """What was typed in a console's transcript, less what was printed."""
    typed = ""
    for line in lines:
        if prompt := _PROMPT.match(line):
            yield typed
            typed = f"{line[prompt.end() :]}\n"
        elif typed and _Splitter(typed).is_unfinished:
            typed += f"{_CONTINUATION_PROMPT.sub('', line)}\n"
    yield typed


def _commands(text: str) -> Iterator[Command]:
    splitter, at = _Splitter(text), 0
    for start, end in splitter.spans:
        own_line = text[end:].partition("\n")[0]
        beside = own_line if _COMMENT.match(own_line) else ""
        comments = _COMMENT.findall(f"{text[at:start]}\n{beside}")
        yield Command(text[start:end].strip(), " ".join(comments))
        at = end + len(beside)
    # Such as after an apostrophe in a placeholder. Where commands end is then a guess.
    if splitter.start is not None:
        lines = re.split(r"(?<!\\)\n", text[splitter.start :])
        yield from (Command(line.strip()) for line in lines if line.strip()[:1] not in ("", "#"))


class _Splitter(Scanner):
    """A pipeline, an `&&` chain, a block and a heredoc each belong to one command."""

    def __init__(self, text: str) -> None:
        super().__init__(f"{text.rstrip()}\n")
        self.spans: list[tuple[int, int]] = []
        self.start: int | None = None  # of the command that has yet to end
        self._blocks = self._end = 0
        self._awaits_heredoc = False
        self.scan(_MOST_STATEMENTS)

    @property
    def is_unfinished(self) -> bool:
        return self.start is not None or self.text.endswith("\\\n")

    def note(self, kind: str, word: str, start: int, end: int) -> None:
        if self.level.path:
            self._end = end
            return
        if (kind, word) == ("keyword", "("):  # or the end of a subshell would not be told of
            self.level.statement.keywords.append(word)
        if kind != "end":
            self.start = start if self.start is None else self.start
            self._end = end
            if kind == "keyword" or not self.level.statement.words[1:]:
                self._blocks += word in ("{", "if", "for", "while", "until", "case")
                self._blocks -= word in ("}", "fi", "done", "esac")
        elif not (self._blocks > 0 or self.unclosed or self.text[start:end] in _CONTINUING):
            self._awaits_heredoc = bool(self.heredocs)
            if not self._awaits_heredoc:
                # A comment is not told of, and neither is a redirection such as `2>&1`.
                rest = re.sub(r"\s#.*", "", self.text[self._end : start])
                self._finish(end if self.text[start:end] == "&" else self._end + len(rest))

    def _read_heredocs(self) -> None:
        super()._read_heredocs()
        if self._awaits_heredoc:
            self._finish(len(self.text[: self.at].rstrip("\n")))

    def _finish(self, end: int) -> None:
        if self.start is not None:
            self.spans.append((self.start, end))
        self.start, self._blocks, self._awaits_heredoc = None, 0, False
