"""A new name must be one that somebody could guess: snake_case, a verb and an object."""

import difflib
import re

from fn_registry.authoring.verbs import VERBS
from fn_registry.core.config import Config
from fn_registry.terms.tokeniser import split_with_digits

_SNAKE_CASE = re.compile(r"[a-z][a-z0-9]*(_[a-z0-9]+)*")
_VAGUE = frozenset(
    """
    thing things stuff helper helpers util utils utility utilities misc common something it this
    that all func function cosa cosas algo todo ayuda utilidades varios
    """.split()  # noqa: SIM905
)
_LINKING = frozenset(
    """
    a an and as at by for from in into its of on or the to with is are al con de del desde el en la
    las los o para por que se su un una y
    """.split()  # noqa: SIM905
)


def fault(name: str, config: Config, description: str = "") -> str:
    """Why a name is refused, with a suggestion; "" for a good one."""
    verbs = frozenset(config.verbs or VERBS) | frozenset(config.extra_verbs)
    if not (reason := _reason(name, verbs)):
        return ""
    return f"the name `{name}` {reason}; try `{_suggestion(name, description, verbs)}`"


def domain_fault(domain: str, config: Config) -> str:
    allowed = [name.lower() for name in config.domains]
    if allowed and domain not in allowed:
        nearest = difflib.get_close_matches(domain, allowed, n=1, cutoff=0)[0]
        return (
            f"the domain `{domain}` is not among fn.toml's ({', '.join(allowed)}); try `{nearest}`"
        )
    return ""


def _reason(name: str, verbs: frozenset[str]) -> str:
    if not _SNAKE_CASE.fullmatch(name):
        return "is not snake_case (lower-case ASCII words joined by `_`)"
    words = name.split("_")
    verb = next((word for word in words if word in verbs), None)
    if verb is None:
        return "has no verb that fn knows (more go under `extra_verbs` in fn.toml)"
    words.remove(verb)
    return "" if any(map(_is_object, words)) else f"does not say what to {verb}"


def _is_object(word: str) -> bool:
    return word not in _VAGUE and word not in _LINKING and not word.isdigit()


def _suggestion(name: str, description: str, verbs: frozenset[str]) -> str:
    """The name respelt if that is enough, else one made of the description's first words."""
    words, told = (list(filter(str.isascii, split_with_digits(t))) for t in (name, description))
    candidates = [words]
    for at, word in enumerate(told):
        # "Copies" and "pushes" stand for "copy" and "push".
        forms = (word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word))
        if verb := next((form for form in forms if form in verbs and form not in _LINKING), None):
            candidates.append([verb, *list(filter(_is_object, told[at + 1 :]))[:2]])
    objects = [word for word in words if _is_object(word) and word not in verbs]
    verb = next((word for word in words if word in verbs), "<verb>")
    good = (text for text in map("_".join, candidates) if not _reason(text, verbs))
    return next(good, "_".join([verb, *(objects or ["<object>"])]))
