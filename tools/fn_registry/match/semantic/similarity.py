"""How close in meaning a question is to each of some definitions."""

from functools import cache
from itertools import islice

from fn_registry.core import files
from fn_registry.core.errors import FnError
from fn_registry.core.repo import Repo
from fn_registry.match.semantic import vectors
from fn_registry.match.semantic.model import Model
from fn_registry.store.reader import Entry
from fn_registry.terms import stems, tokeniser

# The model's time grows with these.
_SUMMARY_WORDS = 25
_CODE_WORDS = 36
_CODE_CHARS = 1500


def measure(repo: Repo, model: Model, text: str, entries: list[Entry]) -> list[dict[str, float]]:
    @cache
    def lines_of(path: str) -> list[str]:
        try:
            return (files.read(repo, path) or "").split("\n")
        except (FnError, OSError):  # a library's, or outside a sparse checkout
            return []

    texts = [_as_prose(each, lines_of(each.path)) for each in entries]
    # The question may hold a secret, so its vector is not kept.
    cosines = vectors.of(repo, model, texts) @ model.embed(text.encode(errors="replace").decode())
    return [{"close in meaning": 10 * float(cosine)} for cosine in cosines]


def _as_prose(entry: Entry, lines: list[str]) -> str:
    """Its name, its summary, and the words that its code adds: the model was trained on prose."""
    name = " ".join(tokeniser.split(entry.name if entry.card else entry.symbol or entry.name))
    summary = entry.description.removeprefix(entry.symbol.rpartition(".")[2]).split()
    heading = f"{name}: {' '.join(summary[:_SUMMARY_WORDS])}" if summary else name
    code = "\n".join(lines[entry.line - 1 : entry.end_line])[:_CODE_CHARS]
    said = set(tokeniser.split(heading))
    added = (word for word in dict.fromkeys(tokeniser.split(code)) if word not in said)
    return f"{heading}. {' '.join(islice(filter(stems.of_word, added), _CODE_WORDS))}"
