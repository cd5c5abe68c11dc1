"""The stems that a search in words goes by.

Unlike `words`, it keeps their order, and short or common words such as `get`, `file` and `404`,
which tell one definition from the next. What a word means is left to the query: see `synonyms`.
"""

from functools import lru_cache

from fn_registry.terms import spanish, tokeniser

# Grammar, in English and Spanish, and the keywords that nearly every body has.
_EMPTY = frozenset(
    """
    the and for with from an as at be been being by do does did if in is it its me my of on or so to
    us we are was were but can could had have how into onto our that than them then there their
    these they this those what when where which while who whose why will would should you your
    about also any some such whether given via etc just please something someone itself
    def func fn return self const var let pub nil err else
    al con de del el ella en es esa ese eso esta este esto ha hay la las le les lo los mas mi muy
    ni nos para pero por que se si sin sobre son su sus te tu un una unas uno unos ya como cual
    """.split()  # noqa: SIM905
)


@lru_cache(maxsize=100_000)
def of_word(word: str) -> str:
    """For a word in lower case. Empty if it says nothing."""
    if len(word) < 2 or word in _EMPTY:
        return ""
    return tokeniser.stem(spanish.in_english(word) or word)


def _of_name(name: str) -> tuple[str, ...]:
    return tuple(filter(None, map(of_word, tokeniser.split(name))))


_VOCABULARY = tokeniser.Vocabulary(_of_name)
in_order, distinct = _VOCABULARY.in_order, _VOCABULARY.distinct
