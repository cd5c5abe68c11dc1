"""One file's replacement, in steps: all that needs space comes first, and all can be taken back."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from fn_registry.core import system

# Fixed names, so that what a killed writer left behind is cleared by the next one.
_NEW_SUFFIX, _OLD_SUFFIX = ".fn-tmp", ".fn-old"


class Swap:
    def __init__(self, path: str | Path, data: bytes | None) -> None:
        """`data` is written through a link. With None, the link itself or the file is removed."""
        folder, name = os.path.split(path if data is None else system.realpath(path))
        self.target = Path(system.realpath(folder), name)
        self.data = data
        self._new = self.target.with_name(f".{name}{_NEW_SUFFIX}")
        self.backup = self.target.with_name(f".{name}{_OLD_SUFFIX}")
        self._made_folders: list[Path] = []
        self._was_begun = self._had_target = False

    def prepare(self) -> None:
        """Lay the new file beside the target, and give the old one a second name."""
        for folder in reversed(self.target.parents):
            if not folder.is_dir():
                self._made_folders.append(folder)
                folder.mkdir()
        self._new.unlink(missing_ok=True)
        self.backup.unlink(missing_ok=True)
        self._had_target = os.path.lexists(self.target)
        if self.data is None:
            return
        with self._new.open("xb") as file:
            if self._had_target:
                shutil.copymode(self.target, self._new)
            file.write(self.data)
            file.flush()
            os.fsync(file.fileno())
        if self._had_target:
            try:
                os.link(self.target, self.backup)
            except OSError:  # not every file system has hard links
                shutil.copy2(self.target, self.backup)

    def commit(self) -> None:
        self._was_begun = True
        if self.data is None:
            system.replace(self.target, self.backup)
        else:
            system.replace(self._new, self.target)

    def take_back(self) -> None:
        """From any step. What somebody else has written there since is left as it is."""
        if self._was_begun and not os.path.lexists(self._new) and self._holds_ours():
            if self._had_target:
                system.replace(self.backup, self.target)
            else:
                self.target.unlink(missing_ok=True)
        self.tidy()
        for folder in reversed(self._made_folders):
            with suppress(OSError):  # not empty
                folder.rmdir()

    def tidy(self) -> None:
        for aside in (self._new, self.backup):
            with suppress(OSError):
                aside.unlink()

    def _holds_ours(self) -> bool:
        if self.data is None:
            return not os.path.lexists(self.target)
        return self.target.is_file() and self.target.read_bytes() == self.data


def is_leftover(path: str) -> bool:
    return os.path.basename(path).startswith(".") and path.endswith((_NEW_SUFFIX, _OLD_SUFFIX))


def clear_leftovers(folder: Path) -> None:
    """A killed writer's, which no later edit need name."""
    with suppress(OSError):
        for name in filter(is_leftover, os.listdir(folder)):
            (folder / name).unlink()
