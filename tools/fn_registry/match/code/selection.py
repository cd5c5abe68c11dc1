"""Which of the pairs that are alike become findings, and what each one names. Hook path."""

from __future__ import annotations

from fn_registry.languages.shared import reach
from fn_registry.match import succession
from fn_registry.match.code import evidence, gate
from fn_registry.match.code.changes import Added
from fn_registry.match.code.finding import Finding
from fn_registry.match.code.relation import Relation
from fn_registry.store import code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from fn_registry.core.action import Change
    from fn_registry.match.code.engine import Review
    from fn_registry.match.code.evidence import Pair
    from fn_registry.match.code.finding import Level
    from fn_registry.match.result import Hit, Muted
    from fn_registry.store.reader import Entry

MAX_EXISTING = 3
_MAX_WEIGHED = 2  # of one stretch's pairs: each has another file to parse
_MANY_COPIES = 4  # among the few that are compared; there may then be more
_NEARLY_AS_SURE = 0.8
_WORTH_NAMING = 0.5  # after the first, as the chance of one job


class _Candidate:
    """A pair, with the entry to name for it: a deprecated function's successor stands for it."""

    def __init__(self, pair: Pair, entry: Entry | None) -> None:
        self.pair = pair
        self.entry = entry
        self.relation = Relation("similar", pair.line, pair.end_line)
        self.worth = 0.0  # unless it is weighed, and enough for a finding
        self.level: Level = "warning"


class Selection:
    def __init__(self, review: Review, muted: Muted) -> None:
        self.review = review
        self._index, self._muted = review.index, muted

    def findings(self, pairs: list[Pair]) -> Iterator[list[Finding]]:
        """For one file's pairs, the likeliest first: a finding for each stretch that is a copy.

        They come a function at a time, as comparing trees is slow and a hint needs only a few.
        """
        for together in _by_function(list(filter(gate.is_to_weigh, pairs))):
            alike = [pair for pair in together if not self.review.objection(pair)]
            stretches = [self._ranked(stretch) for stretch in _by_stretch(alike)]
            worthy = [ranked for ranked in stretches if ranked[0].worth]
            yield list(filter(None, map(self._finding, _outermost(worthy))))

    def for_hit(self, change: Change, hit: Hit, pairs: list[Pair]) -> Finding | None:
        """For a function that another matcher found: the new code that is most like it."""
        review, entry, left = self.review, hit.entry, self.review.not_moved(change)
        judged = [pair for pair in pairs if pair.stored.rowid == entry.rowid]
        for stored in code.by_rowid(self._index, [entry.rowid]) if left and not judged else ():
            closest = max(left, key=lambda added: len(added.terms & stored.terms))
            judged = [evidence.unmeasured(closest, stored)]
        standing = [pair for pair in judged if not review.objection(pair)]
        if judged and (not standing or review.gains_mark(standing[0].stored)):
            return None
        if standing:
            added = max(standing, key=lambda pair: pair.chance).added
            relation = review.weighed(evidence.unmeasured(added, standing[0].stored)).relation
        else:  # a script, or a card without code of this language
            lines = review.files[change.path].added_lines
            first, last = min(lines), max(lines)
            added = Added(change.path, "", first, change.new.rstrip().split("\n")[first - 1 : last])
            relation = Relation("similar", added.line, added.end_line)
        finding = Finding(added, None, relation)
        finding.existing, finding.chances = [entry], [hit.confidence]
        return self._as_configured(finding, copies=2)

    def _ranked(self, stretch: list[Pair]) -> list[_Candidate]:
        """The one to name comes first, and is weighed."""
        entries = {e.rowid: e for e in self._index.by_rowid(p.stored.rowid for p in stretch)}

        def preference(pair: Pair) -> tuple[tuple[bool, ...], float, str]:
            stored = pair.stored
            is_shared = stored.visibility == "public" and stored.kind == "function"
            is_less_sure = pair.chance < _NEARLY_AS_SURE * stretch[0].chance
            is_at_hand = reach.can_call(entries[stored.rowid], pair.added.path)
            drawbacks = is_less_sure, self.review.is_new(stored), not is_shared, not is_at_hand
            return drawbacks, -pair.chance, stored.path

        ranked = [
            _Candidate(pair, self._to_name(pair, entries[pair.stored.rowid]))
            for pair in sorted(stretch, key=preference)
        ]
        ranked.sort(key=lambda candidate: not candidate.entry)
        for candidate in ranked[:_MAX_WEIGHED]:
            self._weigh(candidate)
            if candidate.relation.name == "same":
                break
        enough = _NEARLY_AS_SURE * max(candidate.worth for candidate in ranked)
        return sorted(ranked, key=lambda candidate: candidate.worth < enough)

    def _to_name(self, pair: Pair, entry: Entry) -> Entry | None:
        entry.line, entry.end_line = pair.stored.line, pair.stored.end_line
        current = succession.current(self._index, entry)
        # A successor starts as a copy of what it replaces.
        is_own = current and (current.path, current.symbol) == (pair.added.path, pair.added.symbol)
        return None if is_own else current

    def _weigh(self, candidate: _Candidate) -> None:
        pair, entry, review = candidate.pair, candidate.entry, self.review
        weighed = review.weighed(pair)
        candidate.worth = weighed.chance * gate.is_to_tell(weighed)
        if not entry or entry.rowid == pair.stored.rowid:
            candidate.relation = weighed.relation
            candidate.level = gate.level(weighed, review.sources)
        elif successor := code.by_rowid(self._index, [entry.rowid]):
            to_successor = evidence.unmeasured(pair.added, successor[0])
            to_successor.is_whole = pair.is_whole
            to_successor.line, to_successor.end_line = pair.line, pair.end_line
            candidate.relation = review.weighed(to_successor).relation

    def _finding(self, ranked: list[_Candidate]) -> Finding | None:
        first, *others = ranked
        pair = first.pair
        if not first.entry or self.review.gains_mark(pair.stored):
            return None
        named = {first.entry.rowid: (first.entry, first.worth)}
        needed = min(_WORTH_NAMING, _NEARLY_AS_SURE * pair.chance)
        for other in others:
            if other.entry and other.pair.chance >= needed and not self._muted.has(other.entry):
                guess = first.worth * other.pair.chance / pair.chance  # where it was not weighed
                chance = min(other.worth or guess, first.worth)
                named.setdefault(other.entry.rowid, (other.entry, chance))
        finding = Finding(pair.added, pair, first.relation)
        finding.existing = [entry for entry, _ in named.values()][:MAX_EXISTING]
        finding.chances = [chance for _, chance in named.values()][:MAX_EXISTING]
        finding.level = first.level
        rows, wanted = set(named), self.review.policy.min_copies
        if _MANY_COPIES <= len(rows) < wanted - 1:
            further = self.review.further_copies(pair, wanted)
            rows.update(one.stored.rowid for one in further if one.chance >= needed)
        return self._as_configured(finding, copies=len(rows) + 1)

    def _as_configured(self, finding: Finding, copies: int) -> Finding | None:
        policy, path = self.review.policy, finding.path
        if policy.is_off(path) or policy.keeps_apart(path, finding.existing[0].path):
            return None
        finding.level = policy.level(path, finding.level, copies)
        here = self._index.by_path([finding.path], unlisted=True) if self._muted else []
        own = (entry for entry in here if entry.symbol == finding.symbol)
        finding.is_muted = any(map(self._muted.has, (finding.existing[0], *own)))
        return finding


def without_mirrors(findings: list[Finding]) -> list[Finding]:
    """Of two functions that each repeat the other, or a part of it, only the surer one is told."""
    told: set[tuple[tuple[str, str], tuple[str, str]]] = set()
    kept = []
    for finding in sorted(findings, key=lambda finding: (finding.is_block, -finding.confidence)):
        ours = finding.path, finding.symbol
        theirs = [(entry.path, entry.symbol) for entry in finding.existing]
        if ours == theirs[0] or (theirs[0], ours) not in told:
            told.update((ours, other) for other in theirs)
            kept.append(finding)
    return kept


def _by_function(pairs: list[Pair]) -> list[list[Pair]]:
    """In their order. What is nested in a function, or is a block of it, goes with it."""
    outer: dict[Added, int] = {}
    start = end = 0
    for added in sorted({pair.added for pair in pairs}, key=lambda added: added.line):
        if added.line > end:
            start = added.line
        outer[added], end = start, max(end, added.end_line)
    together: dict[int, list[Pair]] = {}
    for pair in pairs:
        together.setdefault(outer[pair.added], []).append(pair)
    return list(together.values())


def _by_stretch(pairs: list[Pair]) -> list[list[Pair]]:
    """The pairs of each new function, and of each set of overlapping blocks, in their order."""
    stretches: list[list[Pair]] = []
    for pair in pairs:
        stretch = next((known for known in stretches if _is_one_stretch(known[0], pair)), None)
        if stretch is None:
            stretches.append([pair])
        elif all(other.stored.rowid != pair.stored.rowid for other in stretch):
            stretch.append(pair)
    return stretches


def _is_one_stretch(one: Pair, other: Pair) -> bool:
    if one.is_whole or other.is_whole:
        return one.is_whole == other.is_whole and one.added is other.added
    return _overlap(one, other)


def _outermost(stretches: list[list[_Candidate]]) -> list[list[_Candidate]]:
    """A function stands for the blocks and the functions inside it, unless one is far surer."""

    def outer_first(ranked: list[_Candidate]) -> tuple[bool, int, float]:
        pair = ranked[0].pair
        return not pair.is_whole, pair.is_whole * (pair.line - pair.end_line), -ranked[0].worth

    kept, pending = [], sorted(stretches, key=outer_first)
    while pending:
        outer = pending.pop(0)
        inside = [ranked for ranked in pending if _overlap(ranked[0].relation, outer[0].relation)]
        if all(_NEARLY_AS_SURE * ranked[0].worth <= outer[0].worth for ranked in inside):
            kept.append([*outer, *(candidate for ranked in inside for candidate in ranked)])
            pending = [ranked for ranked in pending if ranked not in inside]
    return kept


def _overlap(one: Pair | Relation, other: Pair | Relation) -> bool:
    return one.line <= other.end_line and other.line <= one.end_line
