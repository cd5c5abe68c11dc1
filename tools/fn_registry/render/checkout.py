"""The files that generated text goes into, also where a sparse checkout leaves them out."""

import os
import posixpath
from collections.abc import Iterable
from functools import cached_property

from fn_registry.clients.shared import excludes
from fn_registry.core import files, git, listing
from fn_registry.core.files import Edit
from fn_registry.core.repo import Repo
from fn_registry.core.tree import NotFetchedError, Tree

_MAX_LINK_BYTES = 200


class Checkout:
    def __init__(self, repo: Repo, pending: Iterable[Edit] = ()) -> None:
        """`peek` sees the `pending` edits as made: the installed clients decide on the block."""
        self.repo = repo
        self._pending = {edit.path: edit for edit in pending}

    @cached_property
    def inventory(self) -> listing.Inventory:
        return listing.inventory(self.repo)

    def tree(self) -> Tree:
        return Tree(self.repo, self.inventory.tracked | self.inventory.untracked, self.inventory)

    def exists(self, path: str) -> bool:
        return os.path.lexists(self.repo.path(path)) or self.is_absent(path)

    def is_absent(self, path: str) -> bool:
        """Whether git has this file, and keeps it out of the work tree."""
        is_on_disk = os.path.exists(self.repo.path(path))
        return not is_on_disk and self.repo.inside(path) in self.inventory.tracked

    def read(self, path: str) -> str | None:
        """A link that leads out of the repository is refused."""
        if not self.is_absent(path):
            return files.read(self.repo, path)
        blob = self.inventory.absent.get(self.repo.inside(path) or path)
        for _, data in git.raw_blobs(self.repo, [blob] if blob else []):
            return data.decode("utf-8", "surrogateescape")
        raise NotFetchedError(NotFetchedError.REASON, path)

    def peek(self, path: str) -> str | None:
        """For a path that may name anything: None unless it is a file of the repository."""
        if path in self._pending:
            return self._pending[path].new
        if not path.isprintable() or self.repo.inside(path) is None:
            return None
        is_file = os.path.isfile(self.repo.path(path)) or self.is_absent(path)
        return self.read(self.followed(path)) if is_file else None

    def followed(self, path: str) -> str:
        """Where git makes no links, as on a Windows drive, it writes the target's name instead."""
        on_disk = self.repo.path(path)
        is_small = os.path.isfile(on_disk) and os.path.getsize(on_disk) < _MAX_LINK_BYTES
        name = self.read(path) if is_small and self.repo.inside(path) else None
        if not name or not name.isprintable() or not name.endswith(".md"):
            return path
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), name))
        is_file = self.repo.inside(target) and os.path.isfile(self.repo.path(target))
        return target if is_file else path

    def names_in(self, folder: str) -> list[str]:
        files.require_inside(self.repo, folder)
        on_disk, real = self.repo.path(folder), self.repo.inside(folder)
        absent = (posixpath.split(path) for path in self.inventory.absent)
        names = {name for parent, name in absent if parent == real}
        return sorted(names.union(os.listdir(on_disk) if os.path.isdir(on_disk) else ()))

    def is_for_one_clone(self, path: str) -> bool:
        return excludes.has(self.repo, path, self._pending.values())
