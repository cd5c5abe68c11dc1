"""The functions that `muted` in fn.toml names. Their rewrites are counted, and told to nobody."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.store.reader import Entry


class Muted(frozenset[str]):
    def has(self, entry: Entry) -> bool:
        return entry.id in self or entry.name in self
