"""Reads an earlier choice back from the generated files, which are its only record.

In the shipped layouts the visible ids say it all. A user's template may show them in any way,
so its output gets a comment with the ids as well.
"""

import re
from collections.abc import Iterable

_COMMENT = re.compile(r"<!-- fn:ids:(\w+) (.*)-->")


def comment(name: str, ids: Iterable[str]) -> str:
    return f"<!-- fn:ids:{name} {''.join(f'{function_id} ' for function_id in ids)}-->\n"


def from_comments(name: str, lines: Iterable[str]) -> list[str] | None:
    """None if there is no such comment. A merge conflict leaves two, and both count."""
    found = [m[2] for line in lines if (m := _COMMENT.fullmatch(line.strip())) and m[1] == name]
    return " ".join(found).split() if found else None


def visible(lead: str, lines: Iterable[str]) -> list[str]:
    """The ids in code spans that directly follow `lead`, a pattern, at the start of a line."""
    return [found[1] for line in lines if (found := re.match(rf"{lead} +`([^`]+)`", line))]
