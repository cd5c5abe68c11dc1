"""A rule that stops a match whatever its score. Each matcher has a table of them. Hook path.

A veto is for what is certain, or about safety. Anything else is a measure for the model.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any


class Veto:
    def __init__(
        self,
        name: str,
        reason: str,
        applies: Callable[..., object],
        stops: Sequence[Any],
        spares: Sequence[Any],
    ) -> None:
        """`stops` and `spares` are examples, which are its tests. Their form is the matcher's."""
        self.name, self.reason, self.applies = name, reason, applies
        self.stops, self.spares = stops, spares

    def __str__(self) -> str:
        return f"{self.reason} (veto: {self.name})"


def first(table: Iterable[Veto], *case: Any) -> Veto | None:
    return next((veto for veto in table if veto.applies(*case)), None)
