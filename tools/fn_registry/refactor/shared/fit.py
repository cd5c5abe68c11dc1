"""Whether a name or a module suits a shared function. A merge that is safe may still mislead."""

import posixpath
import re
from itertools import pairwise

from fn_registry.check.keeper import FOR_HELPERS
from fn_registry.languages.shared.parsed import Definition
from fn_registry.refactor.shared.merger import Copy
from fn_registry.terms import code_text, thesaurus, tokeniser
from fn_registry.terms.common_code_words import SHARES

_OF_ANY_NAME = """a all an and as at by do for format from get has in is load make new of on or run
    set the to try with"""
_OF_ANY_PATH = "app index init internal lib main pkg src test"
_FEW_LINES = 80  # a shorter module has hardly a subject to stray from
_TYPE = re.compile(r"(?m)^(?:export )?(?:class|enum|interface|type) ([A-Z]\w+)")
_COMPOUND = re.compile(r"\w*[a-z][A-Z_]\w+")
_SHORTEST_PREFIX = 4


def _stems(text: str) -> set[str]:
    return set(map(tokeniser.stem, tokeniser.split_with_digits(text)))


_SAY_NOTHING = _stems(f"{_OF_ANY_NAME} {thesaurus.VERBS}")


def _occurs(word: str, among: set[str]) -> bool:
    """Also in a name that runs words together, as `themepicker` does."""
    is_long = len(word) >= _SHORTEST_PREFIX
    return word in among or (is_long and any(other.startswith(word) for other in among))


def misnames(name: str, named_in: str, copy: Copy, found: Definition) -> bool:
    """`lua_available` must not stand for `php_available`, though their code is the same.

    The names are of a series, and the word that only this one has is not borne out by the code.
    """
    ours, theirs = _stems(name), _stems(copy.name)
    header, _, lines = code_text.split(found)
    code = _stems(re.sub(rf"\b{re.escape(found.name)}\b", "", "\n".join([header, *lines])))
    ours_tells = _tells_its_place(Copy(named_in, name), copy, code)
    theirs_tells = _tells_its_place(copy, Copy(named_in, name), set())
    is_told_apart = ours_tells or theirs_tells or named_in == copy.path
    claims = (word for word in ours - theirs - _SAY_NOTHING if not _occurs(word, code))
    return bool(ours & theirs) and (
        (is_told_apart and any(claims)) or (ours_tells and theirs_tells)
    )


def _tells_its_place(one: Copy, other: Copy, but: set[str]) -> bool:
    place = _stems(one.path) - _stems(f"{other.path} {other.name}") - but
    words = tokeniser.split_with_digits(one.name)
    joined = _stems(" ".join(first + second for first, second in pairwise(words)))  # `GitLab`
    return any(_occurs(word, place) for word in (_stems(one.name) - _stems(other.name)) | joined)


def holds_helpers(path: str) -> bool:
    """Also for those of one topic, as `date_utils.py` is."""
    return not FOR_HELPERS.isdisjoint(tokeniser.split(posixpath.splitext(path)[0])[-1:])


def is_a_stranger(found: Definition, module: list[str], user: str, is_used: bool) -> bool:
    """Whether nobody would look for it there.

    `module` has the texts that share its namespace, and `is_used` is whether the user imports it.
    """
    path = found.file.path
    if sum(text.count("\n") for text in module) < _FEW_LINES:
        return False
    place = _stems(posixpath.splitext(path)[0])
    # What the user's path says too is no reason for this home rather than that one.
    subject = place - _stems(f"{user} {_OF_ANY_PATH}")
    if any(_occurs(word, subject) for word in _stems(found.name) - _stems(_OF_ANY_NAME)):
        return False
    if is_used and _is_of_its_vocabulary(found.name, module):
        return False
    named = set(re.findall(r"\w+", code_text.split(found)[0]))
    return not any(named.intersection(_TYPE.findall(text)) for text in module)


def _is_of_its_vocabulary(name: str, module: list[str]) -> bool:
    """Another of the module's names has one of its words that is rare in ordinary code."""
    rare = {w for w in tokeniser.split(name) if tokeniser.light_stem(w) not in SHARES}
    rare = {word for word in rare if len(word) > _SHORTEST_PREFIX and _stems(word) - _SAY_NOTHING}
    texts = (text for text in module if any(word in text.lower() for word in rare))
    others = {other for text in texts for other in _COMPOUND.findall(text)} - {name}
    return any(not rare.isdisjoint(tokeniser.split(other)) for other in others)
