"""The state of the files at the start of an update."""

import hashlib
import os
import posixpath
import time

from fn_registry.core import system
from fn_registry.core.errors import SkippedError
from fn_registry.core.source import MAX_SOURCE_BYTES
from fn_registry.core.state import stamp_of
from fn_registry.core.text import is_nameable
from fn_registry.core.tree import NAMESAKES, PATTERN, PRESENCE, RUN_BIT, SIBLINGS, Tree
from fn_registry.store import staleness

# A file system's clock moves in ticks, and a second write within one leaves the same stamp.
_FINE_TICK_NS = 20_000_000
_COARSE_TICK_NS = 2_000_000_000


class Snapshot:
    def __init__(self, tree: Tree, started_ns: int) -> None:
        self._tree = tree
        self._started_ns = started_ns

    def stamp(self, key: str) -> str:
        """The stamp of a file, or the answer to a question that a reader asked `Tree`."""
        if key.startswith(PRESENCE):
            return "yes" if key.removeprefix(PRESENCE) in self._tree.paths else ""
        if key.startswith(SIBLINGS):
            return "\n".join(self._tree.with_stem(key.removeprefix(SIBLINGS)))
        if key.startswith(NAMESAKES):
            return "\n".join(self._tree.named(key.removeprefix(NAMESAKES)))
        if key.startswith(PATTERN):
            return "\n".join(self._tree.matching(key.removeprefix(PATTERN)))
        inventory = self._tree.inventory
        if key.startswith(RUN_BIT):
            return "yes" if key.removeprefix(RUN_BIT) in (inventory.executable or ()) else ""
        if key in inventory.absent:
            return staleness.ABSENT + inventory.absent[key]
        try:
            status = os.lstat(f"{self._tree.repo.root}/{key}")
        except OSError:
            return ""
        changed = system.changed_ns(status)
        tick = _FINE_TICK_NS if changed % 1_000_000_000 else _COARSE_TICK_NS
        if self._started_ns - tick < changed <= time.time_ns() + tick:
            return staleness.UNSETTLED
        return stamp_of(status)

    def changed(self, known: dict[str, str]) -> dict[str, str]:
        """The new stamp of each known key that no longer has its old one."""
        now = ((key, self.stamp(key)) for key in known)
        return {
            key: stamp for key, stamp in now if stamp != known[key] or stamp == staleness.UNSETTLED
        }

    def digest(self, key: str, stamp: str) -> str:
        """What a file holds, if it still has this stamp; "" for anything else."""
        if not stamp[:1].isdigit() or key.startswith("/"):
            return ""
        try:
            if not self._tree.is_plain_file(key):
                return ""
            content = self._tree.head(key, MAX_SOURCE_BYTES + 1)
            is_executable = os.lstat(self._tree.repo.path(key)).st_mode & 0o100
        except (SkippedError, OSError):
            return ""
        digest = hashlib.sha256(content).hexdigest()[:24] + ("x" if is_executable else "")
        return digest if self.stamp(key) == stamp else ""

    def folders(self, known: dict[str, str]) -> dict[str, str]:
        """Stamps for every place where a new file would show."""
        folders = {""}
        for folder in {path.rpartition("/")[0] for path in self._tree.paths}:
            while folder not in folders:
                folders.add(folder)
                folder = folder.rpartition("/")[0]
        rules = {path for path in self._tree.paths if path.endswith(".gitignore")}
        stamps = {path: self.stamp(path) for path in folders | rules}

        # Git lists no empty folder, yet `mkdir` is the usual step before writing a card.
        emptied = [path for path in known if path not in stamps]
        changed = [
            path
            for path in folders
            if stamps[path] in (staleness.UNSETTLED, "") or stamps[path] != known.get(path)
        ]
        for path in emptied + [sub for folder in changed for sub in self._subfolders(folder)]:
            if path not in stamps:
                stamps.update({empty: self.stamp(empty) for empty in self._empty_tree(path)})
        return stamps

    def _subfolders(self, folder: str) -> list[str]:
        _, names, _ = next(os.walk(self._tree.repo.path(folder)), ("", [], []))
        return [posixpath.join(folder, name) for name in names if is_nameable(name)]

    def _empty_tree(self, folder: str) -> list[str]:
        found = []
        for path, _, files in os.walk(self._tree.repo.path(folder)):
            if files or not is_nameable(path):
                return []
            found.append(system.relpath(path, self._tree.repo.root))
        return found
