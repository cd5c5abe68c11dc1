"""New code that the repository has already. Hook path."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.code.changes import Added
    from fn_registry.match.code.evidence import Pair
    from fn_registry.store.reader import Entry


class Finding:
    def __init__(
        self, added: Added, pair: Pair | None, existing: list[Entry], chances: list[float]
    ) -> None:
        """`pair` is the code matcher's evidence, which may be about a block of `added`."""
        place = pair or added
        self.path = added.path
        self.line, self.end_line = place.line, place.end_line
        self.symbol = added.symbol  # of the function, or of the one around the block
        self.is_block = not place.is_whole
        self.confidence = max(chances)  # the chance that it is the same job
        self.existing = existing  # at most three, the one to use first
        self.chances = chances  # for each of them
        self.is_muted = False
        self.pair = pair
