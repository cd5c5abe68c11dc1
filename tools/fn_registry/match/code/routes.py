"""Request handlers that a framework makes alike, one set for each entity. Hook path."""

from __future__ import annotations

import re

from fn_registry.terms import code_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.code.changes import Added
    from fn_registry.store.code import Stored

_PLACES = code_words.words("routes routers controllers handlers views viewsets endpoints api")
# Below these, a folder such as `api` further up names the whole program.
_FRESH_STARTS = frozenset(("src", "lib", "utils", "helpers"))
_WEB_TERMS = frozenset(
    map(
        code_words.main_term,
        """
        HTTPException jsonify JsonResponse HttpResponse get_object_or_404 ResponseWriter
        ResponseEntity NextResponse ActionResult IActionResult
        """.split(),  # noqa: SIM905
    )
)
_TEXT_OR_NAME = r""""[^"\n]*"|'[^'\n]*'|(?<![\w@.])(?P<name>[a-z_]\w*+)(?!\()"""
_ASSIGNED = r"(?<![\w@.])(\w+)(?=(?:, ?\w+)* ?:?=(?!=)| (?:in|of) )"


def serve_two_entities(added: Added, stored: Stored) -> bool:
    """Both handle requests, and each works on something that only its own name or path has.

    A helper that was copied from one route file to the next names neither entity.
    """
    if not all(_replies(side) or _is_among_routes(side.path) for side in (added, stored)):
        return False
    ours, theirs = (code_words.words(f"{side.path} {side.symbol}") for side in (added, stored))
    we_name, they_name = _telling_names(added), _telling_names(stored)
    only_we, only_they = (
        code_words.words(" ".join(names)) for names in (we_name - they_name, they_name - we_name)
    )
    return bool((ours - theirs) & only_we and (theirs - ours) & only_they)


def _replies(code: Added | Stored) -> bool:
    return not _WEB_TERMS.isdisjoint(code.header | code.terms) or {"req", "res"} <= code.header


def _is_among_routes(path: str) -> bool:
    for part in reversed(path.split("/")):
        if not _PLACES.isdisjoint(code_words.words(part)):
            return True
        if part in _FRESH_STARTS:
            break
    return False


def _telling_names(code: Added | Stored) -> set[str]:
    """In what may be a mere helper, parameters and variables could be called anything."""
    assigned = set(re.findall(_ASSIGNED, code.body))

    def unless_local(found: re.Match[str]) -> str:
        name = found["name"]
        is_local = name and (name in assigned or code_words.main_term(name) in code.header)
        return "" if is_local else found[0]

    text = code.body if _replies(code) else re.sub(_TEXT_OR_NAME, unless_local, code.body)
    return set(re.findall(r"\w+", text))
