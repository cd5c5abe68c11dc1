"""Expected failures. The CLI turns them into one message and an exit status."""

from fn_registry.core.text import without_controls


class FnError(Exception):
    """A problem the user can fix. The message names the cause and the fix."""

    status = 1

    def __init__(self, message: str, path: str = "", line: int = 0) -> None:
        super().__init__(message)
        self.message = message
        self.path = path
        self.line = line

    def __str__(self) -> str:
        return located(self.message, self.path, self.line)


class UsageError(FnError):
    status = 2


class GitError(FnError):
    """Git failed, so nothing is known. It never stands for an empty answer."""


class SkippedError(FnError):
    """One file is not read, and the work goes on without it."""

    PREFIX = "skipped, because "

    def __init__(self, reason: str, path: str = "") -> None:
        super().__init__(self.PREFIX + reason, path)
        self.reason = reason


def located(message: str, path: str, line: int) -> str:
    place = f"{path}:{line}" if path and line else path
    return without_controls(f"{place}: {message}" if place else message)
