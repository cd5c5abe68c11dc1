"""A call from a transcript, kept in memory only, and how to show it without its secrets."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from fn_registry.core.text import without_controls
from fn_registry.reports.masking import Masker

SHOWN = 3  # examples of one finding
_SHOWN_CHARS = 600
_YEAR_3000 = 32_503_680_000


@dataclass(frozen=True, slots=True, eq=False)
class Example:
    text: str  # the command, or the code that was written
    session: str
    time: float = 0.0  # 0 if the transcript does not say
    cwd: str = ""
    folder: str = ""  # the same, relative to the root
    transcript: str = ""
    line: int = 0
    path: str = ""  # the file that was written
    confidence: float | None = None  # that it is a rewrite

    def as_json(self, mask: Masker) -> dict[str, Any]:
        text = without_controls(mask(self.text)).strip()  # uncut, or half a secret could pass
        return {
            "text": shortened(text, _SHOWN_CHARS),
            "time": iso_time(self.time),
            "conversation": self.session,
            "transcript": self.transcript,
            "line": self.line,
            "folder": mask(self.folder),
            "path": mask(self.path),
            "confidence": self.confidence and round(self.confidence, 3),
        }

    def portable(self, mask: Masker) -> str:
        """Without secrets, and without the folders of one checkout or one person."""
        text = without_controls(mask(self.text))
        root = self.cwd.removesuffix(self.folder).rstrip("/")
        home = re.match(r"/(?:home|Users)/[^/]+", self.cwd)
        for folder, short in ((root, "."), (home[0] if home else "", "$HOME")):
            if folder.count("/") > 1:
                text = re.sub(rf"(?<![\w:]){re.escape(folder)}(?![\w.-])", short, text)
        return text


def few(calls: Iterable[Example]) -> list[Example]:
    """The latest, and from as many conversations as there are."""
    latest_first = sorted(calls, key=lambda call: (-call.time, -call.line))
    firsts: dict[str, Example] = {}
    for call in latest_first:
        firsts.setdefault(call.session, call)
    return list(dict.fromkeys([*firsts.values(), *latest_first]))[:SHOWN]


def shortened(text: str, chars: int) -> str:
    return text if len(text) <= chars else f"{text[:chars]}…"


def iso_time(moment: float) -> str | None:
    if not 0 < moment < _YEAR_3000:
        return None
    return datetime.fromtimestamp(moment).astimezone().isoformat(timespec="seconds")
