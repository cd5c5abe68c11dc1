"""Splits shell text into statements in one pass, without recursion. Hook path.

Any text gets an answer: a quote or bracket left open runs to the end, and is noted in `unclosed`.
"""

import re

SUBSTITUTION = "$()"  # stands in a word for the output of `$(...)`
OPENING_KEYWORDS = frozenset({"if", "then", "else", "elif", "while", "until", "do", "!", "{"})
CLOSING_KEYWORDS = frozenset({"fi", "done", "esac", "}"})

# Not a pattern: most commands are spared the import of `re`.
_BREAKS = str.maketrans(dict.fromkeys(" \t'\"`\\$;&|()<>", "\n"))
# Seldom needed, so compiled on first use.
_NESTING = r"""(?s)\\.|\$[({]|'[^'\n}]*+'|[()}"']"""
_ESCAPED_STRING = r"(?s)(?:\\.|[^'\\])*+"


class Statement:
    """The words between two operators, unquoted, with what is redirected in and out."""

    __slots__ = ("array_at", "files", "keywords", "pipeline", "stdin", "subshell", "words")

    def __init__(self, pipeline: int) -> None:
        self.words: list[str] = []
        self.keywords: list[str] = []  # `if`, `while` and the like, before the words
        self.files: list[str] = []  # targets of `>` and `<`
        self.stdin = ""  # a heredoc or a here-string
        self.array_at = 0  # where the items of `name=(...)` start among the words
        self.pipeline = pipeline  # shared by statements joined with `|` or nested in `$(...)`
        self.subshell: tuple[int, ...] = ()  # where each bracket around it opens


class _Level:
    """What is being read inside one pair of brackets or backticks."""

    def __init__(self, closer: str, pipeline: int, path: tuple[int, ...], is_value: bool) -> None:
        self.closer = closer
        self.path = path  # see `Statement.subshell`
        self.is_value = is_value  # inside a substitution, at any depth
        self.statement = Statement(pipeline)
        self.pieces: list[str] = []  # of the current word
        self.word_start = 0
        self.quoted = False  # inside double quotes
        self.redirect = ""  # the operator that the current word is the target of
        self.in_pattern = False  # before the `)` of a case branch
        self.in_array = False


def statements(text: str) -> list[Statement]:
    """In the order they would start to run: a substitution comes before its user.

    Only the first thousand are read.
    """
    return Scanner(text.removeprefix("\ufeff").replace("\r\n", "\n")).scan(1000)


class Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self._plain_runs = text.translate(_BREAKS) + "\n"
        self.at = 0
        self.token_start = 0
        self.pipeline = 0
        self.level = _Level("", 0, (), is_value=False)
        self.outer: list[_Level] = []
        self.heredocs: list[tuple[str, Statement]] = []
        self.found: list[Statement] = []
        self.unclosed: list[tuple[int, str]] = []  # where it opens, and the closer that is missing

    def note(self, kind: str, word: str, start: int, end: int) -> None:
        """Told of each "keyword", "word", "array", redirected "file" and statement's "end"."""

    def scan(self, limit: int) -> list[Statement]:
        text = self.text
        while self.at < len(text) and len(self.found) + len(self.outer) < limit:
            level, char = self.level, text[self.at]
            self.token_start = self.at
            if not level.pieces:
                level.word_start = self.at
            if char == "#" and not level.pieces:
                self.at = end if (end := text.find("\n", self.at)) >= 0 else len(text)
            elif (end := self._plain_runs.find("\n", self.at)) > self.at:
                level.pieces.append(text[self.at : end])
                self.at = end
            else:
                self.at += 1
                self._special(char)
        self.token_start = self.at
        self.unclosed += [
            (each.word_start, '"') for each in (*self.outer, self.level) if each.quoted
        ]
        while self.outer:
            self.unclosed.append((self.level.path[-1], self.level.closer))
            self._close()
        self._end_statement()
        return self.found

    def _special(self, char: str) -> None:
        """A character that ends a run of plain ones."""
        level = self.level
        if char in '\\$`"':
            self._expansion(char)
        elif level.quoted:
            level.pieces.append(char)
        elif char in " \t":
            self._end_word()
        elif char == "'":
            level.pieces.append(self._take_until("'"))
        elif char == "(" and level.pieces and level.pieces[-1].endswith((*"@?*+!",)):
            level.pieces.append(f"({self._take_nested(')')})")  # an extended glob
        else:
            self._operator(char)

    def _take(self, expected: str) -> bool:
        found = self.text.startswith(expected, self.at)
        self.at += len(expected) * found
        return found

    def _take_until(self, closer: str) -> str:
        start, end = self.at, self.text.find(closer, self.at)
        if end < 0:
            end = len(self.text)
            self.unclosed += [(start - 1, closer)] * (closer != "\n")
        self.at = end + len(closer)
        return self.text[start:end]

    def _take_nested(self, closer: str) -> str:
        """The text of an expansion, up to the closer that no inner quote or bracket hides."""
        start, closers, nesting = self.at, [closer], re.compile(_NESTING)
        while found := nesting.search(self.text, self.at):
            token, self.at = found[0], found.end()
            if token == closers[-1]:
                closers.pop()
                if not closers:
                    return self.text[start : self.at - 1]
            elif token in ('"', "${", "$(") or (token == "(" and closers[-1] == ")"):
                closers.append({'"': '"', "{": "}", "(": ")"}[token[-1]])
            elif token[0] == "'" and closers[-1] == '"':
                self.at = found.start() + 1
            elif token == "'" and (closers[-1] == ")" or not self.level.quoted):
                self._take_until("'")
        self.unclosed.append((start - 1, closer))
        self.at = len(self.text)
        return self.text[start:]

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
        elif self._take("("):
            if self.text.startswith("(", self.at):
                level.pieces.append(f"$({self._take_nested(')')})")
            else:
                self._open(")")
        elif self._take("{"):
            level.pieces.append(f"${{{self._take_nested('}')}}}")
        elif not level.quoted and self._take("'"):
            string = re.compile(_ESCAPED_STRING).match(self.text, self.at)
            assert string  # it may be empty
            self.at = string.end()
            level.pieces.append(string[0].replace("\\'", "'") + self._take_until("'"))
        else:
            level.pieces.append("$")

    def _operator(self, char: str) -> None:
        level = self.level
        if char in "<>" and level.pieces and level.pieces[0].isdigit():
            level.pieces.clear()  # a file descriptor
        opens_array = char == "(" and bool(level.pieces) and level.pieces[-1].endswith("=")
        self._end_word()
        words = level.statement.words
        if words and words[0] == "[[" and "]]" not in words[-1:] and not level.in_pattern:
            pass  # operators of the test, not of the shell
        elif opens_array or level.in_array:
            level.in_array = char != ")"
            if opens_array and not level.statement.array_at:
                level.statement.array_at = len(words)
            if not level.in_array:
                self.note("array", "", self.token_start, self.at)
        elif char == "\n":
            if words[:1] != ["case"] or len(words) > 2:  # its `in` may be on the next line
                self._end_statement()
            self._read_heredocs()
        elif level.in_pattern:
            words.clear()
            level.in_pattern = char != ")"
        else:
            self._punctuation(char)

    def _punctuation(self, char: str) -> None:
        """An operator where it has its usual meaning."""
        level = self.level
        if char in "<>" or (char == "&" and self._take(">")):
            self._redirection(char)
        elif char == "(":
            self._parenthesis()
        elif char == ")" and level.closer == ")":
            self._close()
        else:
            doubled = char != ")" and self._take(char)
            with_ampersand = char in ";|" and self._take("&")
            self._end_statement(piped=char == "|" and not doubled)
            level.in_pattern = char == ";" and (doubled or with_ampersand)

    def _redirection(self, char: str) -> None:
        if self._take("("):
            self._open(")")
        elif char == "<" and self._take("<"):
            self.level.redirect = "<<<" if self._take("<") else "<<"
            self._take("-")
        else:
            _ = self._take(">") or self._take("|")
            self.level.redirect = ">&" if self._take("&") else ">"

    def _parenthesis(self) -> None:
        words = self.level.statement.words
        if self.text.startswith("(", self.at):
            self.note("word", "((", self.token_start, self.at)
            words += ["((", self._take_nested(")")[1:-1]]
        elif self._take(")") or self._take(" )"):
            self._function(words[-1] if words else "")
        else:
            if len(words) == 2 and words[0] == "function":
                self._function(words[1])
            self._end_statement()
            self.note("keyword", "(", self.token_start, self.at)
            self._open(")", gives_word=False)

    def _function(self, name: str) -> None:
        self.level.statement.words[:] = ["function", name]
        self._end_statement()

    def _open(self, closer: str, gives_word: bool = True) -> None:
        level = self.level
        if gives_word:
            level.pieces.append(SUBSTITUTION)
        self.outer.append(level)
        path = (*level.path[-8:], self.token_start)  # bounded, so that deep nesting stays linear
        self.level = _Level(closer, self.pipeline, path, gives_word or level.is_value)

    def _close(self) -> None:
        self._end_statement()
        self.note("keyword", ")", self.token_start, self.at)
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
            self.note("file", "", level.word_start, self.token_start)
        elif not level.redirect:  # else it is a file descriptor
            self._add_word(word)
        level.redirect = ""

    def _add_word(self, word: str) -> None:
        level, start, end = self.level, self.level.word_start, self.token_start
        words = level.statement.words
        if len(words) == 2 and words[0] == "function" and word == "{":
            self._function(words[1])
            words = level.statement.words
        is_bare = end - start == len(word) and (word == "esac" or not level.in_pattern)
        if is_bare and not words and word in OPENING_KEYWORDS:
            level.statement.keywords.append(word)
            self.note("keyword", word, start, end)
        elif is_bare and word in CLOSING_KEYWORDS and CLOSING_KEYWORDS.issuperset(words[:9]):
            words.append(word)
            level.in_pattern = False
            self.note("keyword", word, start, end)
        else:
            words.append(word)
            if not level.in_pattern and not level.in_array:
                self.note("word", word, start, end)
            if word == "in" and len(words) == 3 and words[0] == "case":
                self._end_statement()
                level.in_pattern = True

    def _end_statement(self, piped: bool = False) -> None:
        self._end_word()
        level = self.level
        statement = level.statement
        if statement.words or statement.files or statement.keywords:
            self.note("end", "", self.token_start, self.at)
            statement.subshell = level.path
            self.found.append(statement)
            if not piped and not self.outer:
                self.pipeline += 1
            level.statement = Statement(self.pipeline)

    def _read_heredocs(self) -> None:
        for delimiter, statement in self.heredocs:
            lines = []
            while self.at < len(self.text):
                line = self._take_until("\n")
                if line.lstrip("\t") == delimiter:
                    break
                lines.append(line)
            statement.stdin = "\n".join(lines)
        self.heredocs.clear()
