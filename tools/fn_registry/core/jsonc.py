"""JSON with comments, as in a tsconfig.json or a client's settings. Hook path."""

from __future__ import annotations

import json
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A string or comment that is never closed matches too, or each would be scanned to the end anew.
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_COMMENT = rf"(?s){_STRING}|(?P<extra>//[^\r\n]*|/\*.*?\*/)|/\*.*"
_TRAILING_COMMA = rf"{_STRING}|(?P<extra>,)(?=\s*+[]}}])"


def loads(text: str) -> Any:
    """Allows trailing commas too. An error has the line and column of `text` itself."""
    return json.loads(re.sub(_TRAILING_COMMA, _blanked, without_comments(text)))


def without_comments(text: str) -> str:
    """With spaces in their place, so that lines and offsets stay."""
    return re.sub(_COMMENT, _blanked, text)


def _blanked(found: re.Match[str]) -> str:
    return re.sub(r"[^\r\n]", " ", found[0]) if found["extra"] else found[0]
