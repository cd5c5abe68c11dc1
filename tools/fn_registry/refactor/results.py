"""What a merge gives, as text and as JSON."""

import difflib
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fn_registry.check.formats import counted
from fn_registry.core.files import Edit
from fn_registry.core.source import Source

_PLANS_SHOWN = 10


class Place(NamedTuple):
    path: str
    symbol: str  # of a block, the function around it
    line: int = 0
    is_block: bool = False

    def as_json(self) -> dict[str, Any]:
        place = {"path": self.path, "symbol": self.symbol}
        return place | {"kind": "block"} if self.is_block else place

    def __str__(self) -> str:
        return f"{'a block of ' * self.is_block}`{self.symbol}` in {self.path}"


class Merged(NamedTuple):
    kept: Place
    removed: list[Place]


class Left(NamedTuple):
    members: list[Place]
    cause: str
    reason: str
    plan: str


@dataclass(frozen=True)
class Merge:
    merged: list[Merged]
    left: list[Left]  # those that would save most lines first
    edits: list[Edit] = field(repr=False)
    is_dry_run: bool

    @property
    def lines_removed(self) -> int:
        """Less those that it adds."""
        return sum(len(_lines(edit.old)) - len(_lines(edit.new)) for edit in self.edits)

    @property
    def diff(self) -> str:
        lines: list[str] = []
        for edit in self.edits:
            sides = ("a", edit.old), ("b", edit.new)
            old, new = (
                "/dev/null" if text is None else f"{side}/{edit.path}" for side, text in sides
            )
            lines += difflib.unified_diff(_lines(edit.old), _lines(edit.new), old, new)
        unended = "\n\\ No newline at end of file\n"
        return "".join(line if line.endswith("\n") else line + unended for line in lines)

    def as_json(self) -> dict[str, Any]:
        merged = [
            {"kept": kept.as_json(), "removed": [place.as_json() for place in removed]}
            for kept, removed in self.merged
        ]
        left = [
            one._asdict() | {"members": [m.as_json() | {"line": m.line} for m in one.members]}
            for one in self.left
        ]
        found = {"merged": merged, "left": left, "lines_removed": self.lines_removed}
        return found | {"diff": self.diff} if self.is_dry_run else found

    def as_text(self) -> str:
        if not self.merged and not self.left:
            return "No duplicates."
        verb = "Would keep" if self.is_dry_run else "Kept"
        merged = "\n".join(
            f"{verb} {kept}, in place of {', '.join(map(str, removed))}."
            for kept, removed in self.merged
        )
        left = (f"Left, because {one.reason}.\n{one.plan}" for one in self.left[:_PLANS_SHOWN])
        diff = self.diff.rstrip("\n") if self.is_dry_run else ""
        return "\n\n".join(filter(None, [*left, diff, merged, self._closing()]))

    def _closing(self) -> str:
        copies = counted(sum(len(removed) for _, removed in self.merged), "copy", "copies")
        size = f"{copies} and {counted(self.lines_removed, 'line')}"
        changed = f"{size}, in {counted(len(self.edits), 'file')}"
        if not self.merged:
            lines = ["No file was changed."]
        elif self.is_dry_run:
            lines = [f"It would remove {changed}. No file was changed."]
        else:
            lines = [f"Removed {changed}. `fn merge --undo` takes it back."]
        if self.left:
            causes = Counter(one.cause for one in self.left).most_common()
            listed = ", ".join(f"{cause} {count:,}" for cause, count in causes)
            lines.append(f"{counted(len(self.left), 'group')} left ({listed}).")
        if len(self.left) > _PLANS_SHOWN:
            lines.append(f"Those are the first {_PLANS_SHOWN} plans. `--format json` has them all.")
        return "\n".join(lines)


def _lines(spelt: str | None) -> list[str]:
    *ended, last = Source((spelt or "").encode("utf-8", "surrogateescape")).text.split("\n")
    return [f"{line}\n" for line in ended] + [last] * bool(last)
