"""Why code that resembles a definition is still no rewrite of it. Hook path."""

from __future__ import annotations

from fn_registry import languages
from fn_registry.languages.shared import conventions
from fn_registry.match.code import routes, thin
from fn_registry.terms import code_shape, code_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.code.evidence import Pair

_COPIED = 0.6  # of the shape
_VERBATIM = 0.85  # of the shape, both ways
_TABLE_TOKENS = 40
_DIGITS = "0123456789"


def is_by_design(pair: Pair) -> bool:
    """One calls the other, an interface sets the shape of both, or custom makes them alike."""
    added, stored = pair.added, pair.stored
    is_copied = pair.evidence["shape covered"] > _COPIED
    if not is_copied and _only_first_calls(stored.name, added.body, stored.body):
        return True
    if conventions.are_parallel(added.path, stored.path):
        return True
    if conventions.is_async_form(added.name, added.body, stored.name, stored.body):
        return True
    if routes.serve_two_entities(added, stored):
        return True
    if not added.is_whole:
        return False
    if _only_first_calls(added.name, stored.body, added.body):
        return True
    # Not every language marks an override where it is defined.
    is_namesake_method = added.kind == "method" and added.name == stored.name
    if stored.overrides and (added.overrides or is_namesake_method):
        return True
    language, is_verbatim = (
        languages.for_path(added.path),
        pair.evidence["shape both ways"] > _VERBATIM,
    )
    if language and not is_verbatim and language.share_an_interface(added.symbol, stored.symbol):
        return True
    if is_namesake_method and stored.kind == "method" and _only_passes_on(added.name, added.body):
        return True
    if _is_table(pair.code.tokens) and added.body != stored.body:
        return True
    if thin.have_nothing_to_share(added.body, stored.body):
        return True
    if _is_only_renumbered(pair):
        return False
    return conventions.are_alike_by_custom(added.path, added.symbol, stored.path, stored.symbol)


def was_a_copy(pair: Pair) -> bool:
    """Whether the function around some new lines was like the stored one before."""
    if pair.added.is_whole or not pair.added.kept:
        return False
    old, theirs = code_shape.triples(pair.added.kept), pair.theirs.shape.keys()
    is_namesake = pair.added.name == pair.stored.name
    return len(old & theirs) > (0.2 if is_namesake else 0.4) * len(old | theirs)


def _is_only_renumbered(pair: Pair) -> bool:
    """`load_2` beside `load_1`. Unlike in `read32` and `read64`, the number stands for nothing."""
    added, stored = pair.added, pair.stored
    if added.path != stored.path or added.body != stored.body or added.name == stored.name:
        return False
    is_namesake = added.name.rstrip(_DIGITS) == stored.name.rstrip(_DIGITS)
    own_names = code_words.terms(f"{added.name} {stored.name}")
    return is_namesake and added.header ^ stored.header <= own_names


def _only_passes_on(name: str, body: str) -> bool:
    """As each method of a wrapper does, to the method of that name in what it wraps."""
    return "\n" not in body.strip("{}\n") and _calls(body, name)


def _is_table(tokens: list[str]) -> bool:
    """Mostly numbers, of which any two tables share many."""
    return len(tokens) > _TABLE_TOKENS and 2 * sum(t[0].isdigit() for t in tokens) > len(tokens)


def _only_first_calls(name: str, first: str, second: str) -> bool:
    """Where both do, it is recursion, or a library's function of that name."""
    return _calls(first, name) and not _calls(second, name)


def _calls(text: str, name: str) -> bool:
    before_calls = text.split(f"{name}(")[:-1]
    return any(not (before[-1:].isalnum() or before[-1:] == "_") for before in before_calls)
