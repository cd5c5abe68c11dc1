"""Tells bodies with no logic to share: getters, setters and forwarding calls. Hook path."""

from __future__ import annotations

import re
from itertools import dropwhile

_LONGEST = 500  # characters
_MOST_STEPS = 3
_MOST_CHECKS = 2

_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_PATH = r"(?:::)?[\w$@]+(?:(?:\??\.|->|::)[\w$]+)*"
_VALUE = rf"(?:\([\w *]+\) ?|\(\) [=-]> )?[-&*:]?{_PATH}!?"  # perhaps cast, or in a lambda
_ARGUMENT = rf"(?:\w+ ?[=:](?!:) ?)?{_VALUE}"  # `a::b` read two ways would take for ever
_TARGET = rf"{_PATH}(?:\[{_PATH}\])? = "
_RECEIVER = rf"(?:return |{_TARGET})?(?:await )?"
_MOVE = rf"{_RECEIVER}{_VALUE}"
_CALL = rf"{_RECEIVER}{_PATH}(?:<[\w, ]+>)? ?\( ?(?:{_ARGUMENT}(?:, ?| ?(?=\))))*\)"
_NULL_CHECK = r"\bif \([\w$]+ (?:===?|is) null\)\s*(?:\{\s*throw [^{}]*\}|throw [^;]*;)"
_CHECKER = r"ThrowIf|(?:require|check|validate|assert|notNull)(?![a-z])"
_CHECK = rf"assert .*|\\?(?:\w+\.)?(?:{_CHECKER})\w* ?\(.*"
# C's variable arguments, a builder's fluency, and the message of Kotlin's `require`.
_CEREMONY = r"va_(?:list|start|end)\b.*|apply|return \$?this|_s\d+"
_CONSTANT = r"\b(?:_s\d+|\d[\w.]*|[A-Z][A-Z_]+\b)|(?<![\w:]):\w+|(?<=[(,]) ?\w+(?= ?[=:][^:=>])"


def have_nothing_to_share(body: str, other: str) -> bool:
    """Both are thin, or one only sets fields; and no constant or named argument is in both."""
    # Plain tests come first throughout: compiling all the patterns would cost a hook 3 ms.
    strings: list[str] = []
    both = [_without_checks(_steps(each, strings)) for each in (body, other)]
    few = [steps for steps in both if 0 < len(steps) <= _MOST_STEPS]
    are_thin = len(few) == len(both) and all(map(_is_thin, few))
    if not are_thin and not any(map(_is_thin, filter(_only_sets, few))):
        return False
    ours, theirs = map(_constants, both)
    return ours.isdisjoint(theirs)


def _constants(steps: list[str]) -> set[str]:
    return set(map(str.strip, re.findall(_CONSTANT, " ".join(steps))))


def _only_sets(steps: list[str]) -> bool:
    return all(" = " in step for step in steps) and all(re.match(_TARGET, step) for step in steps)


def _is_thin(steps: list[str]) -> bool:
    others = [step for step in steps if not re.fullmatch(_MOVE, step)]
    return len(others) <= 1 and all(re.fullmatch(_CALL, step) for step in others)


def _without_checks(steps: list[str]) -> list[str]:
    """Nothing is left of a function whose job is the checking."""
    rest = list(dropwhile(re.compile(_CHECK).fullmatch, steps))
    checks = len(steps) - len(rest)
    only_checks = checks and re.fullmatch(r"return [\w$]+", ";".join(rest))
    return [] if checks > _MOST_CHECKS or only_checks else rest


def _steps(body: str, strings: list[str]) -> list[str]:
    """Its statements, less ceremony. A string becomes a name, by its place in `strings`."""

    def name(string: re.Match[str]) -> str:
        strings.append(string[0][1:-1])
        return f"_s{strings.index(strings[-1])}"

    if len(body) > _LONGEST:
        return []
    steps, depth, code = [""], 0, re.sub(_STRING, name, body)
    for char in re.sub(_NULL_CHECK, "check();", code) if "null" in code else code:
        depth += (char in "([") - (char in ")]")
        if depth <= 0 and char in "{};\n":
            steps.append("")
        else:
            steps[-1] += char
    found = (" ".join(step.split()).removeprefix("=> ").removeprefix("= ") for step in steps)
    return [step for step in found if step and not re.fullmatch(_CEREMONY, step)]
