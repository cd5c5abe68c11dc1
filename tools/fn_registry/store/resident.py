"""The resident hook reads the index through a connection that outlives a call. Hook path."""

from fn_registry.core import system
from fn_registry.store import sqlite, staleness
from fn_registry.store.reader import Index, connect

# WSL has Windows' drives here, on which a file that is open may not be replaced or deleted.
_FOREIGN_DRIVES = "/mnt/"

_idle: dict[str, sqlite.Connection] = {}  # at most one, under the stamp of the file that it opened


class ResidentIndex(Index):
    """Its schema, statements and pages are read once. Between calls it has no lock."""

    _stamp = ""

    @classmethod
    def _open(cls, path: str, wait_seconds: float, root: str, secret: int) -> Index:
        stamp = f"{path}:{staleness.stamp(path)}"
        kept = _idle.pop(stamp, None)
        while _idle:
            _idle.popitem()[1].close()
        index = cls(kept or connect(path, wait_seconds), root, secret)
        index._stamp = stamp
        return index

    def __exit__(self, *failure: object) -> None:
        """A call that was cut short may have left a statement running, and with it a lock."""
        if any(failure) or system.IS_WINDOWS or self._stamp.startswith(_FOREIGN_DRIVES):
            self.close()
        else:
            self.db.rollback()
            self.db.set_progress_handler(None, 0)
            _idle[self._stamp] = self.db
