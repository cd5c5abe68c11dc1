"""An explanation, for a person to read."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def as_text(explanation: dict[str, Any]) -> str:
    return "\n".join(f"{key}: {value}" for key, value in explanation.items())
