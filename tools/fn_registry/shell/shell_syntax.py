"""Enough shell syntax to tell where functions end and what runs outside them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_QUOTING = r"""\\.|\$\(\(|\$\(|\$\{|`(?:\\.|[^`\\])*+`|["`]"""
_STRINGS = r"""\$'(?:\\.|[^'\\])*+'|'[^']*+'|'"""
_HEREDOC = r"""<<<|<<-?[ \t]*(?P<delimiter>(?:'[^'\n]*'|"[^"\n]*"|[^\s;&|<>()'"])++)"""
_CODE = re.compile(
    rf"{_QUOTING}|{_STRINGS}|{_HEREDOC}|(?<![^\s;&|(])(?:#[^\n]*|case(?=\s)|esac\b)"
    r"|\(\(|[=<>@?*+!]?\(|[)\n]",
    re.DOTALL,
)
_IN_QUOTES = re.compile(_QUOTING, re.DOTALL)
_IN_EXPANSION = re.compile(rf"{_QUOTING}|{_STRINGS}|\}}", re.DOTALL)
_IN_QUOTED_EXPANSION = re.compile(rf"{_QUOTING}|'[^'\n}}]*+'|\}}", re.DOTALL)
_IN_ARITHMETIC = re.compile(rf"{_QUOTING}|{_STRINGS}|[()]", re.DOTALL)
_TOKEN = re.compile(r"&?[<>]+[&|]?|;;&?|;&|[;&|()\n]|[^\s;&|()<>]+")

_SEPARATORS = {";", "&", "|", "\n", ";;", ";;&", ";&", "(", ")"}
_KEYWORDS = {
    "if",
    "then",
    "elif",
    "else",
    "fi",
    "while",
    "until",
    "do",
    "done",
    "!",
    "{",
    "}",
    "esac",
}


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
    result = Outline([], [], [])
    tokens = list(_tokens(_masked(text)))
    blocks: list[str] = []  # the brackets open inside the current function
    function: Span | None = None
    starts_command = True
    position = 0
    while position < len(tokens):
        word, start, end = token = tokens[position]
        position += 1
        if starts_command and (header := _function_header(tokens, position - 1)):
            name, position = header
            function = function or Span(name, start, end)
        elif word in _SEPARATORS or (starts_command and word in _KEYWORDS):
            starts_command = True
            if function and word in ("{", "(", "if"):
                blocks.append(word)
            elif function and blocks and word in ("}", ")", "fi"):
                blocks.pop()
                if not blocks:
                    result.functions.append(function._replace(end=end))
                    function = None
        elif function:
            starts_command = False
        elif word[0] in "<>&":
            position += 1  # a redirection and its target
        elif name := _assigned_name(word):
            result.assignments.append(token._replace(name=name))
        elif starts_command and not word.isdigit():
            result.commands.append(word)
            starts_command = False
    if function:
        raise ShellSyntaxError(f"the function {function.name} is not closed", function.start)
    return result


def _assigned_name(word: str) -> str:
    name = word.partition("=")[0].rstrip("+")
    return name if name != word and name.partition("[")[0].isidentifier() else ""


def _function_header(tokens: list[Span], position: int) -> tuple[str, int] | None:
    """The name in `name()` or `function name`, and the position after the header."""
    words = [token.name for token in tokens[position : position + 4]]
    if words[0] == "function" and len(words) > 1:
        return words[1], position + (4 if words[2:] == ["(", ")"] else 2)
    if words[1:3] == ["(", ")"] and words[0] not in _SEPARATORS:
        return words[0], position + 3
    return None


def _tokens(masked: str) -> Iterator[Span]:
    """Words and operators, less `case` patterns and the insides of `[[ ]]`."""
    skip_to: tuple[str, ...] = ()
    previous = "\n"
    for found in _TOKEN.finditer(masked):
        word = found[0]
        if skip_to:
            if word not in skip_to:
                continue
            word, skip_to = ";", ()
        elif word in ("case", "[[") and (previous in _SEPARATORS or previous in _KEYWORDS):
            skip_to = ("]]",) if word == "[[" else (")", "esac")
        elif word in (";;", ";;&", ";&"):
            skip_to = (")", "esac")
        previous = word
        yield Span(word, found.start(), found.end())


def _masked(text: str) -> str:
    """`text` at the same length, with comments and heredocs blank and what is quoted filled in."""
    pieces: list[str] = []
    copied = 0

    def mask(start: int, end: int, filler: str) -> None:
        nonlocal copied
        pieces.extend((text[copied:start], filler * (end - start)))
        copied = end

    nest: list[tuple[str, int, re.Pattern[str]]] = []  # closer, start, what to look for inside
    delimiters: list[str] = []
    position = 0
    while found := (pattern := nest[-1][2] if nest else _CODE).search(text, position):
        token, (start, position) = found[0], found.span()
        closer = nest[-1][0] if nest else ""
        if token == closer:
            start = nest.pop()[1]
            if not nest:
                mask(start, position, "%")
        elif token in ("'", "`"):
            raise ShellSyntaxError(f"a {token} is not closed", start)
        elif token == '"':
            nest.append(('"', start, _IN_QUOTES))
        elif token == "${":
            nest.append(("}", start, _IN_QUOTED_EXPANSION if closer == '"' else _IN_EXPANSION))
        elif token in ("((", "$(("):
            nest += [(")", start, _CODE), (")", start, _IN_ARITHMETIC)]
        elif token == "(" and nest:
            nest.append((")", start, pattern))
        elif len(token) == 2 and token[1] == "(" and token[0] not in "\\#":
            nest.append((")", start + (token[0] == "="), _CODE))
        elif token == "case" and nest and " in" in text[position : position + 200].split("\n")[0]:
            nest.append(("esac", start, _CODE))  # its patterns end in a ")" that closes nothing
        elif token.startswith("<<") and found["delimiter"]:
            delimiters.append(re.sub(r"""['"\\]""", "", found["delimiter"]))
        elif token == "\n" and delimiters:
            start = position
            position = _after_heredocs(text, position, delimiters)
            delimiters = []
            if not nest:
                mask(start, position, "\n")
        elif not nest and token[0] in "#\\'`$":
            mask(start, position, " " if token[0] == "#" or token == "\\\n" else "%")
    if nest:
        raise ShellSyntaxError(f"a closing {nest[0][0]} is missing", nest[0][1])
    return "".join(pieces) + text[copied:]


def _after_heredocs(text: str, position: int, delimiters: list[str]) -> int:
    for delimiter in delimiters:
        while position < len(text):
            end = text.find("\n", position) + 1 or len(text)
            line, position = text[position:end], end
            if line.lstrip("\t").rstrip("\n") == delimiter:
                break
    return position
