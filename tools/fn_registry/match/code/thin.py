"""Tells bodies with no logic to share: getters, setters and forwarding calls. Hook path."""

from __future__ import annotations

import re
from itertools import dropwhile

from fn_registry import languages
from fn_registry.languages.shared.syntax_trees import text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tree_sitter import Node

_LONGEST = 500  # characters
_MOST_STEPS = 3
_MOST_CHECKS = 2

# What stands around a body: braces, C#'s arrow, Kotlin's `=` and the `apply` of its builders.
_FRAME = r"(?s)(?:=>? ?(?:apply )?)?(?:\{(?P<braced>.*)\}|(?P<bare>.*))"
_PLAIN_TOKENS = frozenset("return await this = . ?. -> :: ( ) , ; : & * - => < > $ \\".split())  # noqa: SIM905
_WORDS = ("boolean_literal", "boolean", "null", "nil", "none")  # whose keyword is a value
_ARGUMENTS = ("argument_list", "arguments", "value_arguments")
_OPERATIONS = ("binary", "comparison", "declaration", "interpolation", "substitution")
_CHECKERS = r"assert |\\?(?:\w+\.)?(?:ThrowIf|(?:require|check|validate|assert|notNull)(?![a-z]))"
_NULL_CHECK = r"if \([\w$]+ (?:===?|is) null\)\s*\{?\s*throw "
_CEREMONY = r"va_(?:list|start|end)\b|return \$?this;?$"  # C's varargs, and a builder's fluency
_CONSTANT = r""""[^"]*"|'[^']*'|\b(?:\d[\w.]*|[A-Z][A-Z_]+\b)|(?<![\w:]):\w+"""
_NAMED_ARGUMENT = r"(?<=[(,])\s*\w+(?= ?[=:][^:=>])"


def have_nothing_to_share(body: str, other: str, path: str) -> bool:
    """Both are thin, or one only sets fields; and no constant or named argument is in both.

    `path` tells their language.
    """
    both = [_steps(text, path) for text in (body, other)]
    thin = [steps for steps in both if 0 < len(steps) <= _MOST_STEPS and _is_thin(steps)]
    if len(thin) < len(both) and not any(all(map(_sets, steps)) for steps in thin):
        return False
    ours, theirs = map(_constants, both)
    return ours.isdisjoint(theirs)


def _steps(body: str, path: str) -> list[Node]:
    """Its statements, less opening checks. None are left of a function whose job is to check."""
    framed = re.fullmatch(_FRAME, body) if len(body) <= _LONGEST else None
    lang = languages.of_path(path)
    if not framed or not lang:
        return []
    code = ("<?php " if lang == "php" else "") + (framed["braced"] or framed["bare"] or "")
    file = languages.parse("-.ts" if languages.family(lang) == "js" else path, code)
    found = (node for node in (file.top if file else ()) if node.type not in ("php_tag", "comment"))
    steps = [node for node in found if not re.match(_CEREMONY, text_of(node))]
    rest = list(dropwhile(_is_check, steps))
    checks = len(steps) - len(rest)
    only_checks = checks and re.fullmatch(r"return [\w$]+;?", "".join(map(text_of, rest)))
    return [] if checks > _MOST_CHECKS or only_checks else rest


def _is_check(step: Node) -> bool:
    return re.match(f"{_CHECKERS}|{_NULL_CHECK}", text_of(step)) is not None


def _is_thin(steps: list[Node]) -> bool:
    """No operator, branch or literal collection, and one call at most."""
    nodes = [node for step in steps for node in _within(step)]
    tokens = {node.type for node in nodes if not node.is_named}
    computes = any(word in node.type for node in nodes for word in _OPERATIONS)
    calls = sum(node.type in _ARGUMENTS for node in nodes)
    return tokens <= _PLAIN_TOKENS and not computes and calls <= 1


def _within(node: Node) -> Iterator[Node]:
    """Less the inside of a string, a cast's type, and the place that is assigned to."""
    yield node
    is_assignment = "assignment" in node.type and "augmented" not in node.type
    for child in node.children[is_assignment:]:
        if "string" in node.type and not any(word in child.type for word in _OPERATIONS):
            continue
        if "type" not in child.type and node.type not in _WORDS:
            yield from _within(child)


def _sets(step: Node) -> bool:
    return any("assignment" in node.type for node in _within(step))


def _constants(steps: list[Node]) -> set[str]:
    found = re.findall(f"{_CONSTANT}|{_NAMED_ARGUMENT}", " ".join(map(text_of, steps)))
    return {constant.strip().strip("\"'") for constant in found}
