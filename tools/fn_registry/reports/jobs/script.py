"""A recorded command as steps whose words keep their place and their spelling."""

import re
from dataclasses import dataclass, field

from fn_registry.shell.syntax import SUBSTITUTION, Scanner, Statement

VARIABLE = re.compile(r"\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\})")

_MAX_STATEMENTS = 60
_SINGLE_QUOTED = re.compile(r"""(?s)\\.|("(?:\\.|[^"\\])*")|'[^']*'""")
_REDIRECTION = re.compile(r"[\d&]?[<>]+\|?(?=\s*$)")
_HEREDOC = re.compile(r"(?<!<)<<(?!<)-?\s*(.)")
_ASSIGNMENT = re.compile(r"(?s)([A-Za-z_]\w*)=(.*)")


@dataclass(slots=True, eq=False)
class Word:
    text: str  # unquoted, with the values that the command itself gave its variables
    raw: str  # as typed; "" where that is no use by itself
    span: tuple[int, int] | None  # None for a heredoc
    expands: bool = False  # it still has a variable or a substitution
    redirection: str = ""  # such as `>>`; `<<` for a heredoc


@dataclass(slots=True, eq=False)
class Step:
    words: list[Word]
    redirected: list[Word]
    joiner: str  # the operator after it
    joins_errors: bool  # `2>&1`
    is_value: bool  # inside `$(...)`
    # Set by `steps.describe`.
    name: str = ""  # the same for steps that do the same job
    program_at: int = 0
    head: set[str] = field(default_factory=set)  # the words that its name is made of
    is_work: bool = False
    is_everyday: bool = False
    code: Word | None = None  # a program given as text
    address: Word | None = None  # the path of an API call

    @property
    def program(self) -> str:
        return self.words[self.program_at].text.rpartition("/")[2]

    @property
    def stdin(self) -> str:
        return next((word.text for word in self.redirected if word.redirection == "<<"), "")


@dataclass(slots=True, eq=False)
class Script:
    text: str
    pipelines: list[list[Step]]
    has_blocks: bool  # loops, tests or brackets


def read(text: str) -> Script | None:
    """None for text that is cut off, or too long to be one job."""
    text = text.replace("\r\n", "\n")
    reader = _Reader(text)
    reader.scan(_MAX_STATEMENTS)
    if reader.unclosed or reader.at < len(text):
        return None
    for step, statement, is_literal in reader.inputs:
        if statement.stdin:  # a heredoc is read after its statement has ended
            expands = not is_literal and bool(re.search(r"[$`\\]", statement.stdin))
            step.redirected.append(Word(statement.stdin, "", None, expands, "<<"))
    return Script(text, reader.pipelines, reader.has_blocks)


class _Reader(Scanner):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.pipelines: list[list[Step]] = []
        self.inputs: list[tuple[Step, Statement, bool]] = []
        self.has_blocks = False
        self._values: dict[str, str] = {}
        # By the brackets around them.
        self._words: dict[tuple[int, ...], list[Word]] = {}
        self._piping: dict[tuple[int, ...], list[Step]] = {}

    def note(self, kind: str, word: str, start: int, end: int) -> None:
        level = self.level
        words = self._words.setdefault(level.path, [])
        if kind == "word":
            words.append(self._word(word, start, end))
        elif kind == "file":
            words.append(self._word(level.statement.files[-1], start, end))
            operator = _REDIRECTION.search(self.text[max(start - 8, 0) : start])
            words[-1].redirection = operator[0] if operator else ">"
        elif kind == "end":
            self._add_step(self._words.pop(level.path), start, self.text[start:end])
        elif word != ")":
            self.has_blocks = True

    def _word(self, text: str, start: int, end: int) -> Word:
        raw = self.text[start:end]
        live = _SINGLE_QUOTED.sub(lambda found: re.sub(r"(?s)\\.", "", found[1] or ""), raw)
        if not re.search(r"\$[\w{(@*?!#]|`", live):
            return Word(text, raw, (start, end))
        known = VARIABLE.sub(lambda found: self._values.get(found[1] or found[2], found[0]), text)
        return Word(known, raw if known == text else "", (start, end), "$" in known)

    def _add_step(self, words: list[Word], end: int, joiner: str) -> None:
        level, plain = self.level, [word for word in words if not word.redirection]
        if not plain:
            return
        if all(_ASSIGNMENT.fullmatch(word.text) for word in plain):
            for word in plain:
                name, _, value = word.text.partition("=")
                self._values.pop(name, None)
                if SUBSTITUTION not in value and len(value) < 500:
                    self._values[name] = value
        # What lies between the words: redirections that name no file.
        edges = [edge for word in words if word.span for edge in word.span] + [end]
        between = " ".join(self.text[a:b] for a, b in zip(edges[1::2], edges[2::2], strict=True))
        redirected = [word for word in words if word.redirection]
        step = Step(plain, redirected, joiner.strip(), "2>&1" in between, level.is_value)
        heredoc = _HEREDOC.search(between)
        self.inputs.append((step, level.statement, not heredoc or heredoc[1] in "'\"\\"))
        if not (pipeline := self._piping.pop(level.path, [])):
            self.pipelines.append(pipeline)
        pipeline.append(step)
        if step.joiner in ("|", "|&"):
            self._piping[level.path] = pipeline
