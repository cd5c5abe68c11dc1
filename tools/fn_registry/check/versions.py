"""The files at one end of a change: those of a commit, those staged, or those on disk."""

import hashlib
import os
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from fn_registry.core import git, listing, system
from fn_registry.core.listing import Inventory
from fn_registry.core.repo import Repo
from fn_registry.core.tree import Tree
from fn_registry.sources import cards, readers


@dataclass(frozen=True)
class Version:
    repo: Repo
    entries: dict[str, git.Entry]
    on_disk: Collection[str] = field(default_factory=set)  # read there, and not from their blobs

    def differing_from(self, other: "Version") -> set[str]:
        """The paths that may hold something else in `other`."""
        paths = self.entries.keys() | other.entries.keys()
        stored = {path for path in paths if self._blob(path) != other._blob(path)}
        return {*stored, *self.on_disk, *other.on_disk}

    def has(self, path: str) -> bool:
        if path in self.on_disk:
            full = self.repo.path(path)
            return system.islink(full) or (os.path.exists(full) and not os.path.isdir(full))
        return path in self.entries

    def tree(self, paths: Iterable[str]) -> Tree:
        """For reading these files."""
        there = [path for path in paths if self.has(path)]
        stored = (path for path in there if path not in self.on_disk and self.entries[path].is_file)
        blobs = {path: self.entries[path].blob for path in stored}
        plain = {*blobs, *(path for path in there if path in self.on_disk)}
        return Tree(self.repo, plain, Inventory(plain, set(), absent=blobs))

    def _blob(self, path: str) -> str:
        return self.entries[path].blob if path in self.entries else ""


def of_commit(repo: Repo, commit: str) -> Version:
    return Version(repo, git.entries_of(repo, commit))


class Checkout:
    """What is staged, and how the work tree departs from it."""

    def __init__(self, repo: Repo) -> None:
        self._repo = repo
        entries, untracked = git.list_entries(repo, deleted=True, nested=True)
        self.staged = Version(repo, entries)
        self.nested = {path for path in untracked if path.endswith("/")}  # other repositories
        self.left_out = untracked - self.nested if listing.under_pre_commit() else set()
        self._untracked = untracked - self.nested - self.left_out

    @cached_property
    def work_tree(self) -> Version:
        entries = self.staged.entries
        suspects = git.unstaged(self._repo) & entries.keys()
        # Git does not look at these.
        unwatched = (
            p for p, entry in entries.items() if entry.is_skipped or entry.is_assumed_unchanged
        )
        suspects.update(path for path in unwatched if os.path.isfile(self._repo.path(path)))
        edited = {path for path in suspects if not self._holds(path, entries[path])}
        return replace(self.staged, on_disk=edited | self._untracked)

    def inventory_of(self, version: Version) -> Inventory | None:
        """What an index of that version would read; None if the work tree's index does."""
        differing = version.differing_from(self.work_tree)
        if not any(readers.may_read(path) or cards.may_be_card(path) for path in differing):
            return None
        skipped = {path for path, entry in self.staged.entries.items() if entry.is_skipped}
        entries = dict(version.entries)
        return listing.of_entries(self._repo, entries, set(), differing | skipped, True)

    def _holds(self, path: str, entry: git.Entry) -> bool:
        """Git reports a file that was only touched, unless it may rewrite its index."""
        full = self._repo.path(path)
        if system.islink(full):
            return False
        try:
            if not entry.is_file or not os.path.isfile(full):
                return False
            algorithm = "sha1" if len(entry.blob) == 40 else "sha256"
            with open(full, "rb") as file:
                header = b"blob %d\0" % os.fstat(file.fileno()).st_size
                digest = hashlib.file_digest(file, lambda: hashlib.new(algorithm, header))
        except OSError:
            return False
        return digest.hexdigest() == entry.blob
