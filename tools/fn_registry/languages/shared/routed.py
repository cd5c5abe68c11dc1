"""Languages in which the same files tell whether a call is possible and how. Hook path."""

from __future__ import annotations

import posixpath

from fn_registry.languages.shared.language import Language

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.core.function import Record
    from fn_registry.languages.shared.neighbours import Neighbours


class Routed(Language):
    """`reaches` and `spell_in` are one answer, so no line is printed for what is out of reach."""

    def route(self, entry: Record, file_path: str, files: Neighbours) -> str | None:
        """The line that `file_path` needs; "" if none is sure, and None if none would work."""
        raise NotImplementedError

    def spell_in(self, entry: Record, file_path: str, files: Neighbours) -> str:
        return "" if _is_in_a_library(entry) else self.route(entry, file_path, files) or ""

    def reaches(self, entry: Record, file_path: str, files: Neighbours) -> bool:
        if entry.visibility not in ("public", "package") and not entry.card:
            return False
        if _is_in_a_library(entry):
            return entry.visibility == "public" or bool(entry.card)
        return self.route(entry, file_path, files) is not None


def _is_in_a_library(entry: Record) -> bool:
    """That is another checkout, of whose build nothing is known here."""
    return posixpath.isabs(entry.path)
