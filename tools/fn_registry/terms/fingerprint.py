"""What the index keeps of a definition, so that new code can be compared with it."""

from typing import NamedTuple

from fn_registry.core.function import Function
from fn_registry.terms import code_shape, code_text, code_words

_MIN_TERMS = 3


class Fingerprint(NamedTuple):
    scope: str
    terms: str  # of the body, between spaces
    header: str  # the terms of its name, parameters and types
    about: str  # the words of its description
    sketch: str  # see `code_shape.sketch`
    body: str  # its lines of code, without indents
    is_distinct: bool


def of(function: Function) -> Fingerprint | None:
    """None for what is never compared: no function or method, a test case, or next to empty."""
    definition = function.definition
    if not definition or definition.kind == "class" or definition.is_test_case:
        return None
    header, _, lines = code_text.split(definition)
    body = code_text.body(lines)
    terms = code_words.terms(body)
    if len(terms) < _MIN_TERMS:
        return None
    return Fingerprint(
        code_text.scope_of(definition.file, definition.in_test),
        " ".join(sorted(terms)),
        " ".join(sorted(code_words.terms(f"{definition.name} {header}"))),
        " ".join(sorted(code_words.words(function.description))),
        " ".join(sorted(code_shape.sketch(body))),
        body,
        code_text.is_distinct(definition),
    )
