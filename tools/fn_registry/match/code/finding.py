"""New code that the repository has already. Hook path."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.code.evidence import Pair
    from fn_registry.store.reader import Entry


class Finding:
    def __init__(self, pair: Pair, existing: list[Entry], chances: list[float]) -> None:
        self.path = pair.added.path
        self.line, self.end_line = pair.line, pair.end_line
        self.symbol = pair.added.symbol  # of the function, or of the one around the block
        self.is_block = not pair.is_whole
        self.confidence = max(chances)  # the chance that it is the same job
        self.existing = existing  # at most three, the one to use first
        self.chances = chances  # for each of them
        self.is_muted = False  # it is counted, and told to nobody
        self.pair = pair  # the evidence
