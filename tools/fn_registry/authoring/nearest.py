"""The existing functions that are nearest to a new one, of those that it could call."""

from collections.abc import Sequence

from fn_registry.core.function import Function
from fn_registry.languages.shared.reach import family
from fn_registry.match import access
from fn_registry.match.words import search, weights
from fn_registry.match.words.question import Question
from fn_registry.store.reader import Entry, Index

_SHOWN = 3


def to(index: Index, new: Function, besides: str = "") -> list[Entry]:
    """However far they are: few paraphrases are sure enough to refuse, so the author judges."""
    found = ranked(index, " ".join([new.name, new.description, *new.tags]), new.lang)
    return [one.entry for one in found if one.entry.id not in (new.id, besides)][:_SHOWN]


def ranked(index: Index, text: str, lang: str) -> list[search.Candidate]:
    found = search.candidates(index, Question(index, text), search.MEASURED)
    usable = [one for one in found if could_serve(one.entry, lang)]
    return search.rank(usable, weights.RANKINGS["words"])


def could_serve(entry: Entry, lang: str) -> bool:
    """Code in another language cannot be reused, unless it can be run."""
    is_part = entry.visibility == "local" or entry.kind == "class" or entry.overrides
    if not entry.card and (is_part or entry.is_test_helper):
        return False
    runs = entry.usage.startswith("fn run ") or entry.kind in ("script", "task")
    return runs or family(entry.lang) == family(lang)


def as_lines(entries: Sequence[Entry]) -> list[str]:
    lines = []
    for entry in entries:
        about = entry.description or entry.signature or entry.usage
        mark = f" [{entry.visibility}]" if entry.visibility != "public" else ""
        lines.append(f"  {entry.id}{mark} ({entry.path}:{entry.line}): {about}")
    return lines


def as_json(entry: Entry) -> dict[str, str | int]:
    keys = ("id", "description", "signature", "path", "line", "usage", "visibility")
    return {key: getattr(entry, key) for key in keys} | {"advice": access.advice(entry)}
