"""What the languages ask of the index. Imported only to check types."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from fn_registry.core.function import Record

E = TypeVar("E", bound=Record)
_Found_co = TypeVar("_Found_co", bound=Record, covariant=True)


class Lookup(Protocol[_Found_co]):
    def by_symbol(self, symbols: Iterable[str]) -> Sequence[_Found_co]: ...
