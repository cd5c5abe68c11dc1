"""The words by which commands and prompts meet functions, with what each means. Hook path."""

from functools import lru_cache

from fn_registry.terms import spanish, thesaurus, tokeniser
from fn_registry.terms.tokeniser import stem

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


def _of_name(name: str) -> tuple[str, ...]:
    runs = [name] if name.isascii() else tokeniser.unaccented(name)
    return tuple({term for run in runs for word in _spellings(run) for term in _of_word(word)})


def _spellings(name: str) -> set[str]:
    """Digits stay with their letters, as they tell programs and formats apart: mp3, mp4."""
    if not name.isascii():
        return {name.lower()}
    is_one_case = name.islower() or name.isupper() or name.isdigit()
    parts = [] if is_one_case else list(filter(str.isalpha, tokeniser.split(name)))
    letters = name.lower().rstrip("0123456789")
    whole = {name.lower()} if letters[:1].isalpha() else set()
    if whole and len(letters) > 3:  # sqlite3 is sqlite
        whole.add(letters)
    if len(parts) > 1:  # a camelCase name is its words, unless it is known as one
        whole &= thesaurus.MEANINGS.keys()
    return whole.union(parts)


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


words = tokeniser.Vocabulary(_of_name).distinct
