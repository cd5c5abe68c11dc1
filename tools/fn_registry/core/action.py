"""What an agent does, in no client's words. Hook path."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


class Change:
    """New text for one file, whose `path` is relative to the root; "" if it is not known.

    `old` and `new` are the file before and after or, unless `whole`, the part that is replaced.
    """

    __slots__ = ("new", "old", "path", "whole")

    def __init__(self, path: str, old: str, new: str, whole: bool = True) -> None:
        self.path = path
        self.old = old
        self.new = new
        self.whole = whole


class Action:
    """A shell command, or changes to one or more files. `folder` is relative to the root."""

    __slots__ = ("changes", "command", "folder", "was_powershell")

    def __init__(
        self, command: str | None = None, changes: Iterable[Change] = (), folder: str = ""
    ) -> None:
        self.command = command
        self.changes = list(changes)
        self.folder = folder
        self.was_powershell = False  # as it was typed; `command` is always sh
