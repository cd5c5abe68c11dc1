"""One file's findings, as the ranked answer that hooks and `fn match` give. Hook path."""

from __future__ import annotations

from fn_registry.match import model
from fn_registry.match.code import gate, moving, weights
from fn_registry.match.code.selection import without_mirrors
from fn_registry.match.result import Hit, Result

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from fn_registry.match.code.engine import Review
    from fn_registry.match.code.evidence import Pair
    from fn_registry.match.code.finding import Finding
    from fn_registry.match.code.selection import Selection
    from fn_registry.match.result import Options

MAX_FINDINGS = 3
_WORTH_LISTING = 0.02


def ranked(selection: Selection, pairs: list[Pair], options: Options, is_pending: bool) -> Result:
    """What each finding says to use comes first, then whatever else comes near.

    A write that `is_pending` may be the first half of a move, and gets only a few findings.
    """
    review, index = selection.review, selection.review.index
    pairs = sorted(pairs, key=lambda pair: -pair.chance)
    found: list[Finding] = []
    moved: list[Finding] = []
    for more in filter(None, selection.findings(pairs)):
        found += more
        if is_pending:
            moved = moving.being_moved(index, review, found)
            if sum(not f.is_muted and f not in moved for f in found) >= MAX_FINDINGS:
                break
    kept = [finding for finding in without_mirrors(found) if finding not in moved]
    kept.sort(key=lambda finding: (finding.is_muted, -finding.confidence))
    result = Result()
    result.findings = kept[:MAX_FINDINGS] if is_pending else kept
    result.confident, result.is_move = bool(result.findings), bool(moved)
    if not is_pending:
        return result
    hits = [Hit(each.existing[0], 1.0, each.confidence) for each in result.findings]
    near = [pair for pair in pairs if pair.chance >= _WORTH_LISTING and not pair.stored.deprecated]
    if len(hits) < options.top and near:
        entries = {e.rowid: e for e in index.by_rowid(pair.stored.rowid for pair in near)}
        hits += [Hit(entries[pair.stored.rowid], 1.0, pair.chance) for pair in near]
    by_row: dict[int, Hit] = {}
    for hit in hits:
        hit.score = min(hit.confidence / hits[0].confidence, 1.0)
        by_row.setdefault(hit.entry.rowid, hit)
    result.hits = [hit for hit in by_row.values() if hit.score >= options.min_score][: options.top]
    judged = result.findings[0].pair if result.findings else next(iter(pairs), None)
    result.reason = _reason(result, judged, review)
    if options.explain:
        result.explanation = model.explanation(result) | (_details(judged) if judged else {})
    return result


def _reason(result: Result, judged: Pair | None, review: Review) -> str:
    if not judged:
        return "no definition shares enough with the new code"
    needed = gate.needed(judged)
    verdict = model.against_threshold(judged.chance, needed)
    if judged.worth is not None:
        acted_on = f"{judged.worth:.0%} that a maintainer would act"
        verdict += f", and {acted_on}, where {gate.WORTH_TELLING:.0%} is needed"
    is_too_little = judged.worth is not None and judged.worth < gate.WORTH_TELLING
    if result.confident or judged.chance < needed or is_too_little:
        return verdict
    if result.is_move:
        return "this looks like the first half of a move, which the review at the end will see"
    return f"{verdict}, but {review.objection(judged) or 'it is marked or deprecated'}"


def _details(pair: Pair) -> dict[str, Any]:
    told = model.details(pair.stored.id, "code", pair.chance, pair.code.terms, pair.theirs.terms)
    evidence = model.contributions(pair.evidence, weights.WEIGHTS)
    return told | {"lines": [pair.line, pair.end_line], "evidence": evidence}
