"""What goes into a comparison of two trees, and what comes out. Hook path."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from fn_registry.languages.shared.parsed import Parsed

    Name = Literal["same", "variant", "similar"]
    Kind = Literal["literal", "name", "type", "operator", "line"]

MEASURES = (
    "ours aligned",
    "theirs aligned",
    "tokens aligned",
    "statements aligned",
    "branches aligned",
    "strings swapped",
    "numbers swapped",
    "callees swapped",
    "members swapped",
    "types swapped",
    "names swapped",
    "operators swapped",
    "names resolved apart",
    "own receiver",
    "statements only ours",
    "statements only theirs",
)


class Piece:
    """A whole definition of `file`, or else a block, whose lines may be rough."""

    def __init__(
        self, file: Parsed, line: int, end_line: int, is_whole: bool, is_fragment: bool = False
    ) -> None:
        self.file = file
        self.line = line
        self.end_line = end_line
        self.is_whole = is_whole
        self.is_fragment = is_fragment  # an edit's new text, without the imports of its file


class Difference:
    def __init__(self, line: int, ours: str, theirs: str, kind: Kind, note: str = "") -> None:
        self.line = line  # in our file
        self.ours = ours  # "" for a line that only the other has
        self.theirs = theirs
        self.kind = kind
        self.note = note  # why equal text means something else


class Relation:
    def __init__(self, name: Name, line: int, end_line: int) -> None:
        self.name = name
        self.line = line  # ours; a block's are those of the whole statements that align
        self.end_line = end_line
        self.differences: list[Difference] = []
        self.call = ""  # the statement that replaces a block that is `same`
        self.replaced = 0, 0  # the offsets in our source of what the call replaces
        self.shared_lines = 0
        self.measures: dict[str, float] = dict.fromkeys(MEASURES, 0.0)
