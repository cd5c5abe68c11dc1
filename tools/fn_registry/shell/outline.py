"""Where a shell file's functions start and end, and what runs outside them."""

from typing import NamedTuple

from fn_registry.shell.syntax import Scanner


class ShellSyntaxError(Exception):
    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message)
        self.offset = offset


class Span(NamedTuple):
    name: str
    start: int
    end: int


class Outline(NamedTuple):
    functions: list[Span]
    assignments: list[Span]  # outside functions
    commands: list[str]  # the first word of each command outside functions


def outline(text: str) -> Outline:
    scanner = _Outliner(text)
    scanner.scan(limit=2 * len(text) + 1)
    if scanner.unclosed:
        offset, closer = min(scanner.unclosed)
        raise ShellSyntaxError(f"a closing {closer} is missing", offset)
    if function := scanner.function:
        raise ShellSyntaxError(f"the function {function.name} is not closed", function.start)
    return scanner.outline


class _Outliner(Scanner):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.outline = Outline([], [], [])
        self.function: Span | None = None  # the outermost one that is open
        self._blocks = 0  # open inside it
        self._words: list[Span] = []  # of the current statement

    def note(self, kind: str, word: str, start: int, end: int) -> None:
        if self.level.is_value:
            return
        if kind == "word":
            self._words.append(Span(word, start, end))
        elif kind == "array" and self._words:
            self._words[-1] = self._words[-1]._replace(end=end)
        elif kind == "end":
            if self._words and not self.function:
                self._add_statement()
            self._words = []
            self.found.clear()  # a large file's statements would only take memory
        elif self.function and word in ("{", "(", "if", "do"):
            self._blocks += 1
        elif self.function and self._blocks and word in ("}", ")", "fi", "done"):
            self._blocks -= 1
            if not self._blocks:
                self.outline.functions.append(self.function._replace(end=end))
                self.function = None

    def _add_statement(self) -> None:
        words = self.level.statement.words
        if len(words) == 2 and words[0] == "function":
            self.function = self._words[0]._replace(name=words[1])
            return
        others = []
        for word in self._words:
            if name := _assigned_name(self.text[word.start : word.end]):
                self.outline.assignments.append(word._replace(name=name))
            else:
                others.append(word.name)
        self.outline.commands.extend(others[:1])


def _assigned_name(word: str) -> str:
    name = word.partition("=")[0].rstrip("+")
    return name if "=" in word and name.partition("[")[0].isidentifier() else ""
