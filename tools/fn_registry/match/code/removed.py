"""The code that a change takes away. What it puts back elsewhere is not new. Hook path.

Each removal excuses one addition: a function that moves and is also copied is still a finding.
"""

from __future__ import annotations

from collections import Counter
from functools import cached_property

from fn_registry.terms import code_shape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.code.changes import Added, ChangedFile
    from fn_registry.match.code.evidence import Pair
    from fn_registry.terms.code_shape import Triple

_MOVED_LINES = 0.8
_THERE_BEFORE = 0.7  # of the shape that the two share
_SHORT_LINE = 8  # characters; any code has such lines


class Removed:
    def __init__(self, files: list[ChangedFile]) -> None:
        self._removals = [file.removed for file in files if file.removed]
        self._unclaimed = Counter(line for lines in self._removals for line in lines)
        self._moved: dict[str, list[Added]] = {}  # by path
        self._reworded: dict[str, list[tuple[Added, set[Triple]]]] = {}
        additions = [added for file in files for added in file.additions] if self._removals else []
        candidates = list(filter(self._has_lines_of, additions))
        # Of several alike, the one that kept its first line is the one that moved.
        candidates.sort(key=lambda added: added.opening not in self._unclaimed)
        for added in candidates:
            if not self.has_moved(added.path, added.line) and self._has_lines_of(added):
                self._unclaimed.subtract(line for line in added.lines if self._unclaimed[line] > 0)
                self._moved.setdefault(added.path, []).append(added)

    def has_moved(self, path: str, line: int) -> bool:
        """Whether the code that starts there was put back line by line. That spares the search."""
        return any(added.line <= line <= added.end_line for added in self._moved.get(path, ()))

    def has_likeness_of(self, pair: Pair) -> bool:
        """Whether what the two have in common was there before, perhaps under other names."""
        added, ours = pair.added, pair.code.shape
        shared = ours.keys() & pair.theirs.shape.keys()
        enough = _THERE_BEFORE * sum(map(ours.__getitem__, shared))
        claims = self._reworded.setdefault(added.path, [])
        own = shared & code_shape.triples(added.kept) if pair.is_whole else set()
        for other, triples in claims:
            if other.line <= added.end_line and added.line <= other.end_line:
                own |= shared & triples
        for shape in self._shapes:
            taken = {triple for triple in shared - own if shape[triple] > 0}
            if sum(map(ours.__getitem__, own | taken)) > enough:
                shape.subtract(taken)
                claims.append((added, taken))
                return True
        return False

    def _has_lines_of(self, added: Added) -> bool:
        lines = [line for line in added.lines if len(line) > _SHORT_LINE]
        return sum(self._unclaimed[line] > 0 for line in lines) > _MOVED_LINES * len(lines)

    @cached_property
    def _shapes(self) -> list[Counter[Triple]]:
        """For each file, what is left of its removals once the moved lines are taken out."""
        shapes = []
        for lines in self._removals:
            left = []
            for line in lines:
                if self._unclaimed[line] > 0:
                    self._unclaimed[line] -= 1
                    left.append(line)
            shapes.append(Counter(code_shape.all_triples("\n".join(left))))
        return shapes
