"""`fn match --format text`."""

from __future__ import annotations

from fn_registry.core.text import without_controls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

WORTH_SHOWING = 0.15  # a confidence; if the best is below it, nothing fits
_LIKELY = 0.4


def as_text(reply: dict[str, Any]) -> str:
    hits = reply["top"]
    best = hits[0]["confidence"] if hits else 0.0
    if reply["high_confidence"] or best >= _LIKELY:
        verdict = f"High confidence: {'yes' if reply['high_confidence'] else 'no'}"
        lines = [*_described(hits), verdict]
    elif best >= WORTH_SHOWING:
        lines = ["Nothing fits well. The closest:", *_described(hits)]
    else:
        lines = ["No match."]
    if "explain" in reply:
        from fn_registry.match import model

        lines += ["", model.as_text(reply["explain"])]
    return without_controls("\n".join(lines))


def _described(hits: list[dict[str, Any]]) -> list[str]:
    lines = []
    for hit in hits:
        mark = "" if hit["visibility"] == "public" else f"  [{hit['visibility']}]"
        is_runnable = hit["usage"].startswith("fn run ")
        place = "" if is_runnable else f"{hit['path']}:{hit['line']}"
        details = (hit["snippet"], hit["signature"], hit["usage"], place, hit["advice"])
        lines.append(f"{hit['confidence']:.3f}  {hit['id']}{mark}")
        lines += [f"       {line}" for line in dict.fromkeys(details) if line]
    return lines
