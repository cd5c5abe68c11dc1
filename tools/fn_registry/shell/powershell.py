"""Turns PowerShell into sh that runs the same programs, and back. Hook path.

The sh is only read, never run: it keeps the commands and their words, and drops the control flow.
"""

from __future__ import annotations

from fn_registry.shell import quoting, syntax

_SINGLE, _DOUBLE = "'‘’‚‛", '"“”„'
_CLOSERS = {"(": ")", "{": "}"}
_MAX_NESTING = 20
_ESCAPES = {"n": "\n", "r": "", "t": "\t"}
_KEYWORDS = "if elseif else foreach for while do switch try catch finally function param throw"
# The nearest program for each cmdlet and alias, which is given only their operands.
_CMDLETS = {
    "cd": "set-location cd sl chdir",
    "pushd": "push-location pushd",
    "popd": "pop-location popd",
    "pwd": "get-location",
    "ls": "get-childitem gci dir get-item resolve-path",
    "cat": "get-content gc type out-null out-string out-host format-table format-list ft fl"
    " where-object where ? foreach-object % sort-object measure-object",
    "grep": "select-string sls",
    "head": "select-object select",
    "echo": "write-host write-output write",
    "test": "test-path",
    "which": "get-command gcm",
    "sleep": "start-sleep",
    "rm": "remove-item del ri",
    "cp": "copy-item copy",
    "mv": "move-item move",
    "tee": "set-content add-content out-file tee-object",
    "mkdir": "new-item ni",
}
_PROGRAMS = {name: program for program, names in _CMDLETS.items() for name in names.split()}
_OPTIONS_WITHOUT_AN_OPERAND = ("-erroraction", "-encoding", "-itemtype", "-foregroundcolor")
# Windows' own programs keep their suffix, as they do when a script in WSL calls them.
_PORTABLE = """cargo curl docker dotnet fn gh git go gradlew java just make mvn mvnw node npm npx
pip pnpm poetry pytest python ruff task uv yarn"""


def as_sh(text: str) -> str:
    return _Reader(text).script("", 0)


def from_sh(line: str) -> str:
    """For a line of fn's own: a command, perhaps after a `cd` or with variables.

    Neither is undone afterwards, which would hide the command's status.
    """
    steps = []
    for words in _words_of(line):
        while "=" in words[0] and words[1:]:
            name, _, value = words.pop(0).partition("=")
            steps.append(f"$env:{name} = {_quoted(value)}")
        moves = ["Set-Location", "-ErrorAction", "Stop", "-LiteralPath", words[-1]]
        steps.append(_call(moves if words[0] == "cd" else words))
    return "; ".join(steps)


def through_bash(line: str, bash: str) -> str:
    """For a shell script or function. Arguments can be added at the end."""
    first, *others = _words_of(line)
    return _call([bash, "-c", f'{line} "$@"', "bash"] if others else [bash, first[-1]])


def _words_of(line: str) -> list[list[str]]:
    return [each.words for each in syntax.statements(line) if each.words]


def _call(words: list[str]) -> str:
    line = " ".join(word if _is_bare(word) else _quoted(word) for word in words)
    return line if _is_bare(words[0]) else f"& {line}"


def _is_bare(word: str) -> bool:
    """PowerShell cuts `-a.b` in two, and takes `1kb` for a number."""
    allowed = "_-" if word.startswith("-") else "_-:./+="
    return not word[:1].isdigit() and bool(word) and all(c.isalnum() or c in allowed for c in word)


def _quoted(word: str) -> str:
    return "'" + "".join(char * 2 if char in _SINGLE else char for char in word) + "'"


class _Word:
    def __init__(self, text: str, kind: str) -> None:
        self.text = text
        self.kind = kind  # "bare", "string", or "sh" for what is sh already

    def __str__(self) -> str:
        return self.text if self.kind == "sh" else quoting.quote(self.text)


class _Reader:
    def __init__(self, text: str) -> None:
        self._text, self._at = text.replace("\r\n", "\n"), 0

    def script(self, closer: str, depth: int) -> str:
        done: list[str] = []
        words: list[_Word] = []
        while (char := self._text[self._at : self._at + 1]) and not self._take(closer):
            if char in " \t&)}" and not self._sees("&&"):
                self._at += 1
            elif operator := self._take("&&", "||", "|", ";", "\n"):
                # An operator at the end of a line goes on in the next.
                done += [_statement(words), operator] if words else []
                words = []
            elif self._take("<#"):
                self._until("#>")
            elif char == "#":
                self._at += len(self._text[self._at : self._find("\n")])
            elif not self._take("`\n"):
                words.append(self._word(depth))
        return " ".join([*done, _statement(words)])

    def _word(self, depth: int) -> _Word:
        if self._take("2>&1", "*>&1"):
            return _Word("2>&1", "sh")
        if redirection := self._take("2>>", "*>>", ">>", "2>", "*>", ">"):
            return _Word(redirection.replace("*", "&"), "sh")
        if opener := self._take("@'\n", '@"\n'):
            return _Word(self._until(f"\n{opener[1]}@"), "string")
        if opener := self._take("$(", "@(", "@{", "(", "{"):
            inner = self.script(_CLOSERS[opener[-1]], depth + 1) if depth < _MAX_NESTING else ""
            return _Word(f'"$( {inner} )"', "sh")
        pieces, kind = [], "string" if self._text[self._at] in _SINGLE + _DOUBLE else "bare"
        while (char := self._text[self._at : self._at + 1]) and char not in " \t\n;|&(){}":
            self._at += 1
            if char in _SINGLE + _DOUBLE:
                pieces.append(self._string(_SINGLE if char in _SINGLE else _DOUBLE))
            elif char == "$" and self._take("{"):
                pieces.append(f"${{{self._until('}')}}}")
            else:
                pieces.append(self._escaped() if char == "`" else char)
        text = "".join(pieces).replace("$env:", "$").replace("$Env:", "$")
        is_path = kind == "bare" or text.startswith((".\\", "..\\")) or text[1:3] == ":\\"
        text = text.replace("\\", "/") if is_path else text
        return _Word("/dev/null" if text == "$null" else text, kind)

    def _string(self, quotes: str) -> str:
        pieces = []
        while char := self._text[self._at : self._at + 1]:
            self._at += 1
            if char in quotes and not self._take(*quotes):
                break
            pieces.append(self._escaped() if char == "`" and quotes is _DOUBLE else char)
        return "".join(pieces)

    def _escaped(self) -> str:
        char = self._text[self._at : self._at + 1]
        self._at += 1
        return _ESCAPES.get(char, char)

    def _sees(self, text: str) -> bool:
        return bool(text) and self._text.startswith(text, self._at)

    def _take(self, *choices: str) -> str:
        found = next(filter(self._sees, choices), "")
        self._at += len(found)
        return found

    def _find(self, end: str) -> int:
        at = self._text.find(end, self._at)
        return len(self._text) if at < 0 else at

    def _until(self, end: str) -> str:
        passed = self._text[self._at : self._find(end)]
        self._at += len(passed) + len(end)
        return passed


def _statement(words: list[_Word]) -> str:
    if not words:
        return ""
    first, rest = words[0], words[1:]
    if first.kind == "bare" and first.text.startswith("$"):
        return _assignment(first, rest)
    if first.kind == "sh" or first.text.lower() in _KEYWORDS.split():
        return " ".join([":", *(word.text for word in words if word.kind == "sh")])
    name = first.text.lower()
    if first.kind == "string" and not name.endswith((".exe", ".cmd", ".bat", ".ps1")):
        is_called = bool(rest) and rest[0].kind != "sh"
        return " ".join([*([] if is_called else ["echo"]), *map(str, words)])
    if name in _PROGRAMS:
        return " ".join([_PROGRAMS[name], *map(str, _operands(rest))])
    stem = first.text.removesuffix(".exe").removesuffix(".cmd").removesuffix(".bat")
    program = stem if stem.rpartition("/")[2] in _PORTABLE.split() else first.text
    return " ".join([quoting.quote("python" if name == "py" else program), *map(str, rest)])


def _assignment(first: _Word, rest: list[_Word]) -> str:
    """Or a variable by itself, as at the start of a pipeline."""
    name, is_joined, start = first.text[1:].partition("=")
    if not is_joined and not (rest and rest[0].text.startswith("=")):
        return " ".join(["echo", *map(str, [first, *rest])])
    start = start if is_joined else rest.pop(0).text[1:]
    value = [_Word(start, "bare" if rest else "string"), *rest] if start else rest
    is_literal = len(value) == 1 and (value[0].kind != "bare" or value[0].text.isdigit())
    if is_literal and name.isidentifier():
        return f"{name}={value[0]}"
    return " ".join(map(str, value)) if value and value[0].text[:1] == "$" else _statement(value)


def _operands(words: list[_Word]) -> list[_Word]:
    before = ["", *(word.text.lower() for word in words)]
    return [
        word
        for word, option in zip(words, before, strict=False)
        if option not in _OPTIONS_WITHOUT_AN_OPERAND
        and not (word.kind == "bare" and word.text.startswith("-"))
    ]
