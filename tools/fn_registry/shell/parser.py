"""The commands that shell text runs, with wrappers such as sudo looked through. Hook path."""

from functools import lru_cache

from fn_registry.shell.launchers import WRAPPERS, wrapped_at
from fn_registry.shell.programs import SHELLS
from fn_registry.shell.quoting import join
from fn_registry.shell.syntax import Statement, statements

_DECLARATIONS = frozenset({"local", "export", "declare", "readonly", "typeset"})
_SYNTAX = frozenset({"for", "select", "case", "function", "fi", "done", "esac", "}", "[[", "(("})

# These keep the work linear, however scripts nest or variables feed on each other.
_MAX_COMMANDS = 1000
_MAX_NESTING = 3
_MAX_VALUE_LENGTH = 200
_MAX_ARRAY_LENGTH = 400
_MAX_VARIABLES_IN_WORD = 8
_ITEM_SEPARATOR = "\0"


class Command:
    __slots__ = ("files", "pipeline", "program", "stdin", "subshell", "values", "words", "wrappers")

    def __init__(self, statement: Statement) -> None:
        self.program = ""  # the base name; "" for a loop's head, a test or an assignment
        self.words: list[str] = []  # unquoted, from the program as typed
        self.wrappers = statement.keywords  # what stood before it: `until`, `sudo`, `xargs`...
        self.values: list[str] = []  # the assignments before it
        self.files = statement.files
        self.stdin = statement.stdin
        self.pipeline = statement.pipeline
        self.subshell = statement.subshell


def commands(text: str) -> list[Command]:
    """Every program that the text runs, in order."""
    return [command for command in steps(text) if command.program]


@lru_cache(maxsize=1)  # a hook asks about one text several times
def steps(text: str) -> tuple[Command, ...]:
    """`commands`, and between them the assignments, loop heads and tests."""
    return tuple(_steps(text, 0))


def defined_functions(text: str) -> set[str]:
    return {step.words[1] for step in steps(text) if step.words[:-1] == ["function"]}


def given(words: list[str], stdin: str) -> list[Command]:
    """The steps of a command that another is given: as words, as one word, or on its input."""
    if len(words) < 2 and not (words and stdin):
        return _steps(words[0] if words else stdin, _MAX_NESTING - 1)
    statement = Statement(0)
    statement.words, statement.stdin = words, stdin
    return _unwrapped([statement], _MAX_NESTING - 1)


def _steps(text: str, depth: int) -> list[Command]:
    return _unwrapped(statements(text), depth)


def _unwrapped(parsed: list[Statement], depth: int) -> list[Command]:
    found: list[Command] = []
    variables: dict[str, str] = {}
    for statement in parsed:
        if len(found) >= _MAX_COMMANDS:
            break
        command = _unwrap(statement, variables)
        script = _inline_script(command) if depth < _MAX_NESTING else ""
        inner = _steps(script, depth + 1) if script else [command]
        if script and inner:
            inner[0].wrappers += command.wrappers
            for step in inner:
                step.pipeline = command.pipeline
                step.subshell = (*command.subshell, -1 - len(found), *step.subshell)
        found += inner
    return found


def _unwrap(statement: Statement, variables: dict[str, str]) -> Command:
    command = Command(statement)
    words = _expanded(statement.words, variables)
    if statement.array_at:
        name = statement.words[statement.array_at - 1].removesuffix("=")
        items = _expanded(statement.words[statement.array_at :], variables)
        key = f"{name.rstrip('+')}[@]"
        earlier = [variables[key]] if name.endswith("+") and key in variables else []
        variables[key] = _ITEM_SEPARATOR.join(earlier + items)[:_MAX_ARRAY_LENGTH]
        command.values = words
        return command
    declares = bool(words) and words[0] in _DECLARATIONS
    at = int(declares)
    while at < len(words):
        word = words[at]
        name, equals, value = word.partition("=")
        program = word.rpartition("/")[2]
        if equals and name.rstrip("+").isidentifier():
            command.values.append(word)
            if len(value) <= _MAX_VALUE_LENGTH and "$(" not in value:
                variables[name] = value
            else:
                variables.pop(name, None)
        elif declares:
            pass
        elif program in WRAPPERS and (wrapped := wrapped_at(words, at)):
            command.wrappers.append(program)
            at = wrapped - 1
        else:
            command.words = words[at:]
            command.program = "" if word in _SYNTAX else program
            break
        at += 1
    return command


def _inline_script(command: Command) -> str:
    words = command.words
    if command.program == "nix-shell" and "--run" in words[:-1]:
        return words[words.index("--run") + 1]
    if command.program not in SHELLS:
        return ""
    for at, word in enumerate(words[1:-1], 1):
        if word.startswith("-") and not word.startswith("--") and "c" in word:
            given = words[at + 3 :]  # the word between is its $0
            return words[at + 1].replace('"$@"', join(given), 1) if given else words[at + 1]
        if not word.startswith(("-", "+")) and not words[at - 1].endswith("o"):
            return ""
    return command.stdin if len(words) == 1 or words[-1].startswith("-") else ""


def _expanded(words: list[str], variables: dict[str, str]) -> list[str]:
    if not variables:
        return words
    joined = (_expand(word, variables) if "$" in word else word for word in words)
    return [item for word in joined for item in word.split(_ITEM_SEPARATOR)]


def _expand(word: str, variables: dict[str, str]) -> str:
    """Put in the value of each `$name` and `${name}` that an earlier statement set."""
    head, *rest = word.split("$", _MAX_VARIABLES_IN_WORD)
    for piece in rest:
        if piece.startswith("{"):
            name, _, tail = piece[1:].partition("}")
        else:
            tail = piece.lstrip("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")
            name = piece[: len(piece) - len(tail)]
        head += variables[name] + tail if name in variables else "$" + piece
    return head
