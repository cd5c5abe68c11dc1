"""What a command names, as against the values that it gives: programs, options and variables."""

import ast
import re
import shutil
import warnings
from collections.abc import Iterator

from fn_registry.reports.jobs.script import Script, Step
from fn_registry.shell import programs

_PROGRAM = re.compile(r"[A-Za-z][\w.+-]*")
_LONG_OPTION = re.compile(r"--[a-z][A-Za-z]*\d?(?:-[A-Za-z]+\d?)*(?==|$)")
_WORD_OPTION = re.compile(r"-[a-z][a-z_]*(?==|$)")
_ASSIGNED = re.compile(r"[A-Za-z_]\w*(?=\+?=)")
_DECLARING = ("export", "local", "declare", "readonly")
# Glued to other text, either could be a part of a password.
_EXPANDED = re.compile(r"(?<![\w$])\$\{?([A-Z][A-Z_]*\d?)\b")
_ENVIRONMENT = re.compile(r"(?<![\w$])(?:\$\{?(?=[A-Z])|(?=\w+=(?!=)))([A-Z]+(?:_[A-Z\d]+)+)\b")
_SHELL_FUNCTION = re.compile(r"(\w+) ?\(\)\s*\{")
_DECLARED_IN_CODE = re.compile(r"\b(?:(?:const|let|var|function|def) +|as +\$)([A-Za-z_]\w*)")
_VALUE_OR_COMMENT = re.compile(
    r"""(?s)(["'`])(?:\\.|(?!\1).)*\1?|/\*.*?\*/|(?://|#)[^\n]*|/(?:\\.|[^\s/])[^\n/]*/"""
)


def of(script: Script) -> set[str]:
    found = set(_ENVIRONMENT.findall(script.text))
    found.update(_SHELL_FUNCTION.findall(script.text) if script.has_blocks else ())
    for step in (step for pipeline in script.pipelines for step in pipeline):
        found.update(_program(step), _options(step), _variables(step), _in_code(step))
    return found


def without_values(code: str) -> str:
    """Less its strings, patterns and comments, in any language of C's family."""
    return _VALUE_OR_COMMENT.sub(" ", code)


def _program(step: Step) -> Iterator[str]:
    at, typed, name = step.program_at, step.words[step.program_at].text, step.program
    # The value of a launcher's option, or what follows a `;` in a password, can look like one.
    may_be_value = at > 0 and step.words[at - 1].text.startswith("-")
    is_called = not may_be_value and (name != typed or at + 1 < len(step.words))
    if _PROGRAM.fullmatch(name) and (is_called or shutil.which(name)):
        yield name
    if name in programs.SHELLS and "-c" in (word.text for word in step.words):
        yield step.name.partition(" ")[0]  # the first program of its text


def _options(step: Step) -> Iterator[str]:
    """After one dash a value can be glued on, except where the program's options are words."""
    has_word_options = step.name.partition(" ")[0] in programs.WORD_FLAGS
    for word in step.words:
        option = _LONG_OPTION.match(word.text)
        if option := option or (_WORD_OPTION.match(word.text) if has_word_options else None):
            yield option[0]


def _variables(step: Step) -> Iterator[str]:
    first, *rest = texts = [word.text for word in step.words]
    for word in (*step.words, *step.redirected):
        yield from _EXPANDED.findall(word.text) if word.expands else ()
    if first == "for" and rest[1:2] == ["in"]:
        yield from rest[:1]
    elif "read" in texts[: step.program_at + 1]:
        yield from (text for text in rest if text.isidentifier())
    for at, text in enumerate(texts):
        if (name := _ASSIGNED.match(text)) and (at <= step.program_at or first in _DECLARING):
            yield name[0]


def _in_code(step: Step) -> Iterator[str]:
    if not step.code:
        return
    if "python" not in step.name.split():
        yield from _DECLARED_IN_CODE.findall(without_values(step.code.text))
        return
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(step.code.text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    for node in ast.walk(tree):
        for field in ("id", "attr", "arg", "name", "asname", "module"):
            if isinstance(name := getattr(node, field, None), str):
                yield from name.split(".")
