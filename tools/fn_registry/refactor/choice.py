"""Picks the keeper of some copies, by trying each that may serve."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

from fn_registry import languages
from fn_registry.match.code.relation import Piece, relate
from fn_registry.refactor.shared import fit
from fn_registry.refactor.shared.merger import Copy, Merger
from fn_registry.refactor.shared.refusal import Cause, RefusalError

_MOST_TRIED = 4


@dataclass
class Outcome:
    kept: Copy | None = None
    was: Copy | None = None  # the keeper before it was exported; None for one in a new home
    removed: list[Copy] = field(default_factory=list)
    refused: dict[Copy, RefusalError] = field(default_factory=dict)

    @property
    def gain(self) -> int:
        return len(self.removed) - (self.was is None)


Try = Callable[[dict[Copy, RefusalError]], Outcome]  # given those that may not go


class Choice:
    def __init__(self, merger: Merger, copies: list[Copy]) -> None:
        """The copies come best first, but the usual name is the likeliest to fit all callers."""
        names = Counter(copy.name for copy in copies)
        self._merger, self._draft = merger, merger.draft
        self._copies = sorted(copies, key=lambda copy: -names[copy.name])
        self._lacks_a_home = False

    def merge(self, keepers: list[Copy], pinned: dict[Copy, RefusalError], into: str) -> Outcome:
        """Only `keepers` may be kept, and the `pinned` ones may not go."""
        tries: Iterable[Try] = [partial(self._into, into)] if into else self._in_order(keepers)
        mark, outcomes = self._draft.mark(), []
        for attempt in tries:
            outcome = attempt(pinned)
            if outcome.gain > 0 and outcome.refused.keys() <= pinned.keys():
                return outcome
            outcomes.append((outcome, attempt))
            self._draft.go_back(mark)
        best, attempt = max(outcomes, key=lambda tried: max(tried[0].gain, 0))
        return attempt(pinned) if best.gain > 0 else Outcome(refused=best.refused)

    def _in_order(self, keepers: list[Copy]) -> Iterator[Try]:
        """A public one, a module that the others use, one to export in place, another module."""
        merger, paths = self._merger, {copy.path for copy in self._copies}
        used = [merger.imports(path) | {path} for path in paths]

        def drawbacks(copy: Copy) -> tuple[bool, int]:
            return not merger.is_public(copy), sum(copy.path not in files for files in used)

        ranked = sorted(filter(set(keepers).__contains__, self._copies), key=drawbacks)
        at_hand = [copy for copy in ranked if not all(drawbacks(copy))]
        yield from self._in_place(at_hand)
        homes = merger.shared_homes(self._copies) if len(paths) > 1 else []
        yield from (partial(self._into, home) for home in homes)
        yield from self._in_place(ranked[len(at_hand) :])
        may_create = self._lacks_a_home and not merger.added
        further = merger.further_homes(self._copies, may_create) if len(paths) > 1 else []
        yield from (partial(self._into, home) for home in further if home not in homes)

    def _in_place(self, keepers: list[Copy]) -> Iterator[Try]:
        return (partial(self._keeping, copy) for copy in keepers[:_MOST_TRIED])

    def _keeping(self, kept: Copy, pinned: dict[Copy, RefusalError]) -> Outcome:
        return self._merged(Outcome(kept, was=kept), pinned)

    def _into(self, home: str, pinned: dict[Copy, RefusalError]) -> Outcome:
        if there := [copy for copy in self._copies if copy.path == home]:
            return self._keeping(there[0], pinned)
        model = self._copies[0]
        try:
            if len({languages.family(languages.of_path(p)) for p in (home, model.path)}) > 1:
                raise RefusalError(Cause.LANGUAGE, f"{home} is in another language")
            if languages.is_test(home) != languages.is_test(model.path):
                raise RefusalError(Cause.TESTS, f"only one of {home} and {model.path} is for tests")
            with self._draft.attempt():
                planted = self._merger.plant(model, home)
        except RefusalError as refusal:
            return Outcome(refused=dict.fromkeys(self._copies, refusal))
        return self._merged(Outcome(planted), pinned)

    def _merged(self, outcome: Outcome, pinned: dict[Copy, RefusalError]) -> Outcome:
        for copy in (copy for copy in self._copies if copy != outcome.was):
            assert outcome.kept
            try:
                if copy in pinned:
                    raise pinned[copy]
                with self._draft.attempt():
                    kept = self._replaced(copy, outcome.kept, outcome.was)
                    # It may not be renamed either.
                    if outcome.was in pinned and kept != outcome.was:
                        raise pinned[outcome.was]
                outcome.kept = kept
                outcome.removed.append(copy)
            except RefusalError as refusal:
                outcome.refused[copy] = refusal
                self._lacks_a_home |= refusal.cause is Cause.TESTS
        return outcome

    def _replaced(self, copy: Copy, kept: Copy, was: Copy | None) -> Copy:
        """A copy that the change adds must yield to the old code, whatever that is called."""
        merger = self._merger
        is_standing = not merger.added
        found = merger.definition(copy)
        if is_standing and was and not merger.into and not merger.suits(kept, copy.path):
            is_first, self._lacks_a_home = not self._lacks_a_home, True
            if is_first:  # any other reason would say more
                merger.replace(copy, kept)
            reason = f"nobody would look for `{kept.name}` in {kept.path}; give a home as --into"
            raise RefusalError(Cause.HOME, reason)
        require_same(merger, copy, kept)
        kept = merger.replace(copy, kept)
        namer = was or next((c for c in self._copies if _is_named(c, kept.name)), kept)
        if is_standing and fit.misnames(kept.name, namer.path, copy, found):
            reason = f"`{kept.name}` and `{copy.name}` in {copy.path} are named for other purposes"
            raise RefusalError(Cause.NAME, reason)
        return kept


def _is_named(copy: Copy, name: str) -> bool:
    return copy.name.lstrip("_").lower() == name.lower()


def piece(merger: Merger, copy: Copy) -> Piece:
    found = merger.definition(copy)
    return Piece(found.file, found.line, found.end_line, True)


def require_same(merger: Merger, copy: Copy, kept: Copy) -> None:
    """On the very text that is edited, which an earlier merge or the user may have changed."""
    if relate(piece(merger, copy), piece(merger, kept), merger.draft).name != "same":
        reason = f"`{copy.name}` in {copy.path} does not mean the same as it would in {kept.path}"
        raise RefusalError(Cause.DIFFERS, reason)
