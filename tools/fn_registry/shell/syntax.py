"""Splits shell text into statements in one pass, without recursion. Hook path.

Any text gets an answer: a quote or bracket left open runs to the end.
"""

from __future__ import annotations

import re

SUBSTITUTION = "$()"  # stands in a word for the output of `$(...)`
_PLAIN = re.compile(r"[^ \t\n'\"`\\$;&|()<>]+")
_MAX_STATEMENTS = 1000  # the rest of a longer text is not read
_LEADING_KEYWORDS = frozenset({"if", "then", "else", "elif", "while", "until", "do", "!", "{"})


class Statement:
    """The words between two operators, unquoted, with what is redirected in and out."""

    __slots__ = ("array_at", "files", "keywords", "pipeline", "stdin", "words")

    def __init__(self, pipeline: int) -> None:
        self.words: list[str] = []
        self.keywords: list[str] = []  # `if`, `while` and the like, before the words
        self.files: list[str] = []  # targets of `>` and `<`
        self.stdin = ""  # a heredoc or a here-string
        self.array_at = 0  # where the items of `name=(...)` start among the words
        self.pipeline = pipeline  # shared by statements joined with `|` or nested in `$(...)`


class _Level:
    """What is being read inside one pair of brackets or backticks."""

    __slots__ = ("closer", "in_array", "in_pattern", "pieces", "quoted", "redirect", "statement")

    def __init__(self, closer: str, pipeline: int) -> None:
        self.closer = closer
        self.statement = Statement(pipeline)
        self.pieces: list[str] = []  # of the current word
        self.quoted = False  # inside double quotes
        self.redirect = ""  # the operator that the current word is the target of
        self.in_pattern = False  # before the `)` of a case branch
        self.in_array = False


def statements(text: str) -> list[Statement]:
    """In the order they would start to run: a substitution comes before its user."""
    return _Scanner(text.removeprefix("\ufeff").replace("\r\n", "\n")).scan()


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.pipeline = 0
        self.level = _Level("", 0)
        self.outer: list[_Level] = []
        self.heredocs: list[tuple[str, Statement]] = []
        self.found: list[Statement] = []

    def scan(self) -> list[Statement]:
        text = self.text
        while self.at < len(text) and len(self.found) + len(self.outer) < _MAX_STATEMENTS:
            level, char = self.level, text[self.at]
            if char == "#" and not level.pieces:
                self._take_until("\n", keep=True)
            elif plain := _PLAIN.match(text, self.at):
                level.pieces.append(plain[0])
                self.at = plain.end()
            else:
                self.at += 1
                if char in '\\$`"':
                    self._expansion(char)
                elif level.quoted:
                    level.pieces.append(char)
                elif char in " \t":
                    self._end_word()
                elif char == "'":
                    level.pieces.append(self._take_until("'"))
                else:
                    self._operator(char)
        while self.outer:
            self._close()
        self._end_statement()
        return self.found

    def _take(self, expected: str) -> bool:
        found = self.text.startswith(expected, self.at)
        self.at += len(expected) * found
        return found

    def _take_until(self, closer: str, keep: bool = False) -> str:
        start, end = self.at, self.text.find(closer, self.at)
        if end < 0:
            end = len(self.text)
        self.at = end if keep else end + len(closer)
        return self.text[start:end]

    def _expansion(self, char: str) -> None:
        level = self.level
        if char == '"':
            level.quoted = not level.quoted
            level.pieces.append("")
        elif char == "\\":
            escaped = self.text[self.at : self.at + 1]
            self.at += 1
            if escaped != "\n":
                literal = level.quoted and escaped not in '\\$`"'
                level.pieces.append("\\" + escaped if literal else escaped)
        elif char == "`":
            self._close() if level.closer == "`" else self._open("`")
        elif self._take("(("):
            level.pieces.append(f"$(({self._take_until('))')}))")
        elif self._take("("):
            self._open(")")
        elif self._take("{"):
            level.pieces.append(f"${{{self._take_until('}')}}}")
        elif not level.quoted and self._take("'"):
            level.pieces.append(self._take_until("'"))
        else:
            level.pieces.append("$")

    def _operator(self, char: str) -> None:
        level = self.level
        if char in "<>" and level.pieces and level.pieces[0].isdigit():
            level.pieces.clear()  # a file descriptor
        opens_array = char == "(" and bool(level.pieces) and level.pieces[-1].endswith("=")
        self._end_word()
        words = level.statement.words
        if opens_array or level.in_array:
            level.in_array = char != ")"
            if opens_array and not level.statement.array_at:
                level.statement.array_at = len(words)
        elif words and words[0] == "[[" and words[-1] != "]]" and char != "\n":
            pass  # operators of the test, not of the shell
        elif char == "\n":
            self._end_statement()
            self._read_heredocs()
        elif level.in_pattern and words != ["esac"]:
            words.clear()
            level.in_pattern = char != ")"
        elif char in "<>" or (char == "&" and self._take(">")):
            self._redirection(char)
        elif char == "(":
            self._parenthesis()
        elif char == ")" and level.closer == ")":
            self._close()
        else:
            doubled = self._take(char)
            self._end_statement(piped=char == "|" and not doubled)
            level.in_pattern = char == ";" and doubled

    def _redirection(self, char: str) -> None:
        if self._take("("):
            self._open(")")
        elif char == "<" and self._take("<"):
            self.level.redirect = "<<<" if self._take("<") else "<<"
            self._take("-")
        else:
            self._take(">")
            self.level.redirect = ">&" if self._take("&") else ">"

    def _parenthesis(self) -> None:
        words = self.level.statement.words
        if self._take("("):
            words += ["((", self._take_until("))")]
        elif self._take(")"):
            words[:] = ["function", *words[-1:]]
            self._end_statement()
        else:
            self._end_statement()
            self._open(")", gives_word=False)

    def _open(self, closer: str, gives_word: bool = True) -> None:
        if gives_word:
            self.level.pieces.append(SUBSTITUTION)
        self.outer.append(self.level)
        self.level = _Level(closer, self.pipeline)

    def _close(self) -> None:
        self._end_statement()
        self.level = self.outer.pop()

    def _end_word(self) -> None:
        level = self.level
        if not level.pieces:
            return
        word, statement = "".join(level.pieces), level.statement
        level.pieces.clear()
        if level.redirect == "<<":
            self.heredocs.append((word, statement))
        elif level.redirect == "<<<":
            statement.stdin = word
        elif level.redirect == ">":
            statement.files.append(word)
        elif level.redirect:
            pass  # a file descriptor
        elif not statement.words and word in _LEADING_KEYWORDS:
            statement.keywords.append(word)
        else:
            statement.words.append(word)
            if word == "in" and len(statement.words) == 3 and statement.words[0] == "case":
                self._end_statement()
                level.in_pattern = True
            elif word == "{" and len(statement.words) == 3 and statement.words[0] == "function":
                self._end_statement()
        level.redirect = ""

    def _end_statement(self, piped: bool = False) -> None:
        self._end_word()
        level = self.level
        statement = level.statement
        if statement.words or statement.files or statement.keywords:
            self.found.append(statement)
            if statement.words == ["esac"]:
                level.in_pattern = False
            if not piped and not self.outer:
                self.pipeline += 1
            level.statement = Statement(self.pipeline)

    def _read_heredocs(self) -> None:
        for delimiter, statement in self.heredocs:
            lines = []
            while self.at < len(self.text):
                line = self._take_until("\n")
                if line.strip() == delimiter:
                    break
                lines.append(line)
            statement.stdin = "\n".join(lines)
        self.heredocs.clear()
