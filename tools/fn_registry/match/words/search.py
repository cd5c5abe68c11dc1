"""Ranks every definition for a question, and says how likely each is to do that job."""

from __future__ import annotations

from math import exp, log

from fn_registry.match import model
from fn_registry.match.result import Hit, Options, Result
from fn_registry.match.words import spelling, weights
from fn_registry.match.words.measures import Measurer, count_namesakes, prefer_callable
from fn_registry.match.words.question import MAX_CHARS, Question
from fn_registry.store import words as table
from fn_registry.terms.stems import of_word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any

    from fn_registry.store.reader import Entry, Index

    # A model's measures for a text and each of some definitions.
    Similarity = Callable[[str, list[Entry]], list[dict[str, float]]]

CONFIDENT = 0.7  # the chance from which an answer has high confidence

MEASURED = 100  # definitions
_MEASURED_FOR_PROMPT = 60  # a hook has less time
COMPARED_BY_MODEL = 32
_BEST_FEW = 5
_SCORE_SCALE = 5.0  # a fall of this much in the ranking divides the relative score by e


class Candidate:
    def __init__(self, entry: Entry, measures: dict[str, float]) -> None:
        self.entry = entry
        self.measures = measures
        self.score = 0.0


def search(index: Index, text: str, options: Options, similarity: Similarity | None) -> Result:
    result, question = Result(), as_typed(index, text)
    way = "words"
    ranked = rank(candidates(index, question, max(MEASURED, options.top)), weights.RANKINGS[way])
    if not ranked:
        result.explanation = model.explanation(result) if options.explain else None
        return result
    if similarity:
        way, ranked = "model", ranked[: max(COMPARED_BY_MODEL, options.top)]
        by_model = similarity(question.text, [candidate.entry for candidate in ranked])
        for candidate, more in zip(ranked, by_model, strict=True):
            candidate.measures |= more
        ranked = rank(ranked, weights.RANKINGS[way])
    likely = 1.0
    for candidate in ranked[: options.top]:
        likely = min(likely, chance(candidate, ranked, question, weights.ODDS[way]))
        if (score := exp((candidate.score - ranked[0].score) / _SCORE_SCALE)) >= options.min_score:
            result.hits.append(Hit(candidate.entry, score, likely))
    likely = result.hits[0].confidence
    result.confident = likely >= CONFIDENT
    result.reason = model.against_threshold(likely, CONFIDENT)
    if any(hit.entry.deprecated for hit in result.hits):
        from fn_registry.match import succession

        succession.apply(index, result)
    if options.explain:
        result.explanation = _explanation(result, index, question, ranked[0], way)
    return result


def as_typed(index: Index, text: str) -> Question:
    """With its slips mended. A prompt's are not: most of its unknown words are meant."""
    corrected = spelling.corrections(index, text[:MAX_CHARS])
    return Question(index, spelling.apply(text[:MAX_CHARS], corrected), corrected)


def chances(index: Index, text: str) -> dict[int, float]:
    """For the rows of the best few, each by itself."""
    question = Question(index, text)
    ranked = rank(candidates(index, question, _MEASURED_FOR_PROMPT), weights.RANKINGS["words"])
    odds = weights.ODDS["words"]
    return {one.entry.rowid: chance(one, ranked, question, odds) for one in ranked[:_BEST_FEW]}


def candidates(index: Index, question: Question, limit: int) -> list[Candidate]:
    rows = question.best_rows(limit)
    if not rows:
        return []
    fields, measurer = table.stems_of(index, rows), Measurer(question)
    found = [Candidate(e, measurer.measure(e, fields[e.rowid])) for e in index.by_rowid(rows)]
    measured = [candidate.measures for candidate in found]
    prefer_callable(measured)
    count_namesakes(measured, [fields[candidate.entry.rowid][0] for candidate in found])
    return found


def rank(found: list[Candidate], by: Mapping[str, float]) -> list[Candidate]:
    for candidate in found:
        candidate.score = model.score(candidate.measures, by)
    return sorted(found, key=lambda candidate: -round(candidate.score, 9))


def chance(
    one: Candidate, ranked: list[Candidate], question: Question, by: Mapping[str, float]
) -> float:
    return model.chance(odds_inputs(one, ranked, question), by)


def odds_inputs(one: Candidate, ranked: list[Candidate], question: Question) -> dict[str, float]:
    """Its measures, how it stands among its rivals, and what is known of the question."""
    # A namesake is mostly a copy, and so no rival.
    rivals = [other.score for other in ranked if other.entry.name != one.entry.name]
    best = ranked[0].score
    share = one.score - best - log(sum(exp(score - best) for score in [one.score, *rivals]))
    unknown = sum(word.weight for word in question.words if not word.is_known)
    return {
        **one.measures,
        "score": one.score,
        "share among rivals": share,
        "many candidates": log(len(ranked)),
        "words that nothing has": unknown / question.weight,
        "long question": log(len(question.words)),
        "large repository": log(question.size + 100),
        "constant": 1.0,
    }


def _explanation(
    result: Result, index: Index, question: Question, best: Candidate, way: str
) -> dict[str, Any]:
    stems = " ".join(table.stems_of(index, [best.entry.rowid])[best.entry.rowid])
    has = {word: word.found_in(set(stems.split()), f" {stems}") for word in question.words}
    heaviest = sorted(question.words, key=lambda word: -word.weight)
    corrected = {typed: of_word(word) for typed, word in question.corrected.items()}
    return model.explanation(result) | {
        **({"corrected": corrected} if corrected else {}),
        "function": best.entry.id,
        "read_as": "words, with the model" if way == "model" else "words",
        "chance": round(result.hits[0].confidence, 3) if result.hits else 0.0,
        "shared": {word.stem: round(word.weight, 2) for word in heaviest if has[word]},
        "only_in_query": {word.stem: round(word.weight, 2) for word in heaviest if not has[word]},
        "evidence": model.contributions(best.measures, weights.RANKINGS[way]),
    }
