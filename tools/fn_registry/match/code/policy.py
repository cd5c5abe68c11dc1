"""What a team has decided under `[check]` in fn.toml. Hook path."""

from __future__ import annotations

from fn_registry.core import patterns

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.code.finding import Level
    from fn_registry.store.reader import Index

OFF = "off"


class Policy:
    def __init__(self, index: Index) -> None:
        settings = index.meta("settings")
        self.min_copies: int = settings["min_copies"]
        self._levels: dict[str, str] = settings["levels"]
        self._independent = tuple(settings["independent"])

    def is_off(self, path: str) -> bool:
        return self._set_for(path) == OFF

    def level(self, path: str, judged: Level, copies: int) -> Level:
        """For the copy at `path`, with which there are that many."""
        is_error = (self._set_for(path) or judged) == "error"
        return "error" if is_error and copies >= self.min_copies else "warning"

    def keeps_apart(self, path: str, other: str) -> bool:
        return bool(self._independent) and self._island(path) != self._island(other)

    def _set_for(self, path: str) -> str:
        """The last pattern that fits decides, as in .gitignore."""
        fitting = (level for one, level in self._levels.items() if patterns.matcher((one,))(path))
        return ["", *fitting][-1]

    def _island(self, path: str) -> str:
        """The outermost independent folder that holds it; "" for the rest."""
        steps, is_independent = path.split("/"), patterns.matcher(self._independent)
        folders = ("/".join([*steps[:depth], ""]) for depth in range(1, len(steps)))
        return next(filter(is_independent, folders), "")
