"""What the monitor page is given to show each group of duplicates, with its code."""

import json
import posixpath
import textwrap
from collections import Counter
from collections.abc import Sequence
from typing import Any

from fn_registry.check import formats
from fn_registry.check.standing import Group
from fn_registry.core.text import without_controls
from fn_registry.languages.shared import reach
from fn_registry.languages.shared.neighbours import Neighbours
from fn_registry.match.code import advice
from fn_registry.store.reader import Entry

_CODE_BYTES = 2_500_000  # for all groups together
_WITH_CODE = 6  # of a group's members
_FOLDER_DEPTH = 3
_ESCAPE_BYTES = len("\\u003c") - 1


def entries(groups: Sequence[Group], files: Neighbours) -> list[dict[str, Any]]:
    shown = [member for group in groups for member in group.members[:_WITH_CODE]]
    code = dict(zip((m.rowid for m in shown), _cut(_code(shown, files)), strict=True))
    return [
        {
            "relation": group.relation,
            "lines": group.lines,
            "members": [_member(entry, code.get(entry.rowid)) for entry in group.members],
            "notes": list(map(_note, group.copies[: _WITH_CODE - 1])),
            "advice": formats.what_to_do(group),
            "command": advice.merge_at(group.members[1].path, group.members[1].line),
            "merges": _is_merged(group),
        }
        for group in groups
    ]


def folders(groups: Sequence[Group]) -> list[tuple[str, int]]:
    """Those near the root, each with the number of groups that have a member in it."""

    def above(path: str) -> set[str]:
        steps = posixpath.dirname(path).split("/")[:_FOLDER_DEPTH]
        return {"/".join(steps[:depth]) for depth in range(1, len(steps) + 1)} - {""}

    held = (set().union(*(above(member.path) for member in group.members)) for group in groups)
    return sorted(Counter(folder for of_group in held for folder in of_group).items())


def _code(members: list[Entry], files: Neighbours) -> list[str]:
    found = {}
    for entry in sorted(members, key=lambda entry: entry.path):
        lines = files.text(entry.path).split("\n")[entry.line - 1 : entry.end_line]
        found[entry.rowid] = without_controls(textwrap.dedent("\n".join(lines).expandtabs(4)))
    return [found[entry.rowid] for entry in members]


def _cut(texts: list[str]) -> list[str]:
    """The longest lose their last lines, until all fit."""
    sizes = [len(json.dumps(t)) + _ESCAPE_BYTES * sum(map(t.count, "<>&'")) for t in texts]
    most, room = max(sizes, default=0), _CODE_BYTES
    for left, size in zip(range(len(sizes), 0, -1), sorted(sizes), strict=True):
        if size * left > room:
            most = room // left
            break
        room -= size
    return [
        text if size <= most else text[: len(text) * most // size].rsplit("\n", 1)[0]
        for text, size in zip(texts, sizes, strict=True)
    ]


def _member(entry: Entry, code: str | None) -> dict[str, Any]:
    place = {"symbol": entry.symbol, "path": entry.path, "line": entry.line, "end": entry.end_line}
    return place if code is None else place | {"code": code}


def _note(copy: tuple[Entry, Any]) -> str:
    relation = copy[1]
    if relation.name == "variant":
        return f"The same but for {', '.join(map(advice.contrast, relation.differences))}."
    return "The same, but for names and layout." if relation.name == "same" else "Only alike."


def _is_merged(group: Group) -> bool:
    """By their kind. `fn merge` looks closer, and else gives a plan."""
    first = group.members[0]
    is_edited = reach.family(first.lang) in advice.MERGED_FAMILIES and not first.owner
    return is_edited and len(set(group.kinds)) < len(group.kinds)
