"""What every handler works with."""

from __future__ import annotations

from fn_registry.match.judge import Judge

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from fn_registry.clients.shared.event import Event
    from fn_registry.core.repo import Repo
    from fn_registry.hooks.deadline import Deadline
    from fn_registry.store.reader import Index


class Settings:
    def __init__(self, values: dict[str, Any]) -> None:
        self.mode: str = values["mode"]
        self.deadline_ms: int = values["deadline_ms"]
        self.min_chars: int = values["min_chars"]
        self.muted: list[str] = [*values["muted"], *values.get("muted_by_user", ())]
        self.review: bool = values.get("review", True) and self.mode != "observe"
        self.auto_index: bool = values["auto_index"]
        self.log: bool = values["log"]

    @classmethod
    def current(cls, repo: Repo, index: Index | None) -> Settings:
        if index and index.meta("signals")["config"] == repo.config_stamp:
            return cls(index.meta("settings"))
        # Slow to import, and needed only until the next index: `log = false` must hold at once.
        from fn_registry.core import config

        return cls(config.load(repo).for_hooks())


class Context:
    def __init__(self, event: Event, repo: Repo, index: Index, deadline: Deadline) -> None:
        self.event = event
        self.repo = repo
        self.index = index
        self.deadline = deadline
        self.settings = Settings.current(repo, index)
        self.judge = Judge(index, self.settings.muted)
        self.folder = repo.relative(event.cwd) or ""
        self.is_stale = False  # set by a handler that finds the index behind the files
