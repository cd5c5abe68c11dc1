"""New code that the repository has already. Hook path."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from fn_registry.match.code.changes import Added
    from fn_registry.match.code.evidence import Pair
    from fn_registry.match.code.relation import Difference, Relation
    from fn_registry.store.reader import Entry

    Level = Literal["error", "warning"]


class Finding:
    def __init__(self, added: Added, pair: Pair | None, relation: Relation) -> None:
        """`pair` is the code matcher's evidence, which may be about a block of `added`."""
        self.path = added.path
        self.line, self.end_line = relation.line, relation.end_line
        self.symbol = added.symbol  # of the function, or of the one around the block
        self.is_block = not (pair or added).is_whole
        self.existing: list[Entry] = []  # at most three, the one to use first
        self.chances: list[float] = []  # for each of them, that a maintainer would act
        self.level: Level = "warning"
        self.alignment = relation  # with the first of `existing`
        self.is_muted = False
        self.pair = pair

    @property
    def confidence(self) -> float:
        return self.chances[0]

    @property
    def relation(self) -> str:
        return self.alignment.name

    @property
    def differences(self) -> list[Difference]:
        return self.alignment.differences

    def fails(self, fail_on: str) -> bool:
        return fail_on in (self.level, "warning")
