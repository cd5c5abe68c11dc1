"""Splits text and identifiers into comparable words. Hook path."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import chain

from fn_registry.terms import spanish, thesaurus

_PUNCTUATION = b"!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
_TO_SPACES = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))
# Each with the shortest stem that it may leave.
_SUFFIXES = (("ing", 3), ("ed", 3), ("er", 4), ("ion", 4), ("ify", 4), ("ly", 4))
_MAX_WORD = 40  # longer runs are hashes and encoded data

_STOPWORDS = frozenset(
    """
    registry function app file files get set the and for with from a an as at be by do if in is it
    me my no of on or so to up us we are but can did does done has had have how its let not now off
    our out she than that them then there these they this those too use uses used using via was
    were what when where which while who why will you your about also any been both could don each
    else etc into just like may more most much must need needs only other over please same should
    some such sure very want would yet one here got
    def func return import self const var let
    al con de del el ella en es esa ese eso esta este esto ha hay la las le les lo los mas mi muy
    ni nos para pero por que se si sin sobre son su sus te tu un una unas uno unos ya como cual
    antes cuando
    donde desde entre hasta ahora aqui asi bien cada tambien todo toda todos todas tengo
    tiene haz dame dime quiero necesito puedes vale fichero ficheros archivo archivos funcion
    """.split()  # noqa: SIM905
)


def words(text: str) -> set[str]:
    """The stems in a text, each with the stems of what it means."""
    pieces = text.encode(errors="replace").translate(_TO_SPACES).split()
    return set(chain.from_iterable(map(_of_piece, set(pieces))))


@lru_cache(maxsize=100_000)
def _of_piece(piece: bytes) -> tuple[str, ...]:
    if len(piece) > _MAX_WORD:
        return ()
    text = piece.decode()
    if not text.isascii():
        return tuple(stem for part in unaccented(text) for stem in _of_part(part))
    lowered = text.lower()
    if text.isalpha() and (text[1:] == lowered[1:] or text.isupper() or text.istitle()):
        return _of_word(lowered)
    return _of_part(text)


def _of_part(text: str) -> tuple[str, ...]:
    if not text.isascii():  # another script: no case or stems to go by
        return (text.lower(),)
    parts = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", text) if _is_mixed(text) else ()
    letters = text.lower().rstrip("0123456789")
    whole = {text.lower()} if letters[:1].isalpha() else set()
    if whole and len(letters) > 3:  # sqlite3 is sqlite, but mp3 is not mp4
        whole.add(letters)
    if len(parts) > 1:  # a camelCase name is its words, unless it is known as one
        whole &= thesaurus.MEANINGS.keys()
    return tuple({stem for word in {*whole, *map(str.lower, parts)} for stem in _of_word(word)})


def _is_mixed(text: str) -> bool:
    return not (text.islower() or text.isupper())


def unaccented(text: str) -> list[str]:
    import unicodedata

    marked = unicodedata.normalize("NFKD", text)
    letters = (c if c.isalnum() else " " for c in marked if not unicodedata.combining(c))
    return "".join(letters).split()


@lru_cache(maxsize=100_000)
def _of_word(word: str) -> tuple[str, ...]:
    if len(word) < 2 or word in _STOPWORDS:
        return ()
    english = spanish.in_english(word) or word
    root = stem(english)
    return (root, stem(meaning)) if (meaning := _meaning(english, root)) else (root,)


@lru_cache(maxsize=100_000)
def implied_by(root: str) -> str:
    """The other stem that came along with this one, or ""."""
    meaning = stem(_meaning(root, root))
    return "" if meaning == root else meaning


def _meaning(word: str, root: str) -> str:
    for form in (word, root, f"{root}e", word.removesuffix("s")):
        if form in thesaurus.MEANINGS:
            return thesaurus.MEANINGS[form]
    return ""


def stem(word: str) -> str:
    """Enough for `resize`, `resized` and `resizing` to meet; the result need not be a word."""
    if len(word) <= 3:
        return word
    if word.endswith(("ies", "ied")):
        word = f"{word[:-3]}y"
    elif word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    for suffix, shortest in _SUFFIXES:
        if word.endswith(suffix) and len(word) - len(suffix) >= shortest:
            word = word[: -len(suffix)]
            break
    word = word.removesuffix("e") if len(word) > 3 else word
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word
