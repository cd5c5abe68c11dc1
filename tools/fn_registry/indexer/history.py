"""What git's history tells: which functions are new, and which sources are gone."""

import posixpath
import re
from contextlib import suppress
from functools import cached_property

from fn_registry.core import git
from fn_registry.core.function import Function
from fn_registry.core.repo import Repo
from fn_registry.sources import cards


class Past:
    """A commit, compared with the work tree.

    A function counts as present if the old text of its card or source has its name. That spares
    parsing every changed file twice, and errs only by calling a new function old.
    """

    def __init__(self, repo: Repo, commit: str, untracked: set[str]) -> None:
        self._repo = repo
        changes = git.changes_since(repo, commit)
        self._modified = {c.path: c.old_blob for c in changes if c.status in "MT"}
        self._deleted = {c.path: c.old_blob for c in changes if c.status == "D"}
        self._added = {c.path for c in changes if c.status == "A"} | untracked

    @property
    def changed_files(self) -> set[str]:
        return self._modified.keys() | self._added

    def lacks(self, functions: list[Function]) -> list[Function]:
        paths = {path for f in functions for path in (f.origin, f.path) if path in self._modified}
        texts = dict(git.blobs(self._repo, {self._modified[path] for path in paths}))
        old_texts = {path: texts.get(self._modified[path]) for path in paths}
        return [
            function
            for function in functions
            if not any(self._had(function, p, old_texts) for p in {function.origin, function.path})
        ]

    def _had(self, function: Function, path: str, old_texts: dict[str, str | None]) -> bool:
        name = function.name if path == function.card else function.symbol.rpartition(".")[2]
        is_whole_file = function.kind == "script" and path != function.card
        if path in self._added:
            if is_whole_file:
                return posixpath.basename(path) in self._deleted_names
            return _names(self._deleted_text.get(posixpath.splitext(path)[1], ""), name)
        if is_whole_file or (text := old_texts.get(path)) is None:
            return True
        return _names(text, name)

    @cached_property
    def _deleted_names(self) -> set[str]:
        return set(map(posixpath.basename, self._deleted))

    @cached_property
    def _deleted_text(self) -> dict[str, str]:
        """By suffix, the words of the deleted files: where a moved function came from."""
        suffixes = {posixpath.splitext(path)[1] for path in self._added}
        wanted = {
            blob: suffix
            for path, blob in self._deleted.items()
            if (suffix := posixpath.splitext(path)[1]) in suffixes
        }
        words: dict[str, set[str]] = {}
        for blob, text in git.blobs(self._repo, wanted):
            words.setdefault(wanted[blob], set()).update(re.findall(r"[\w-]+", text))
        return {suffix: " ".join(found) for suffix, found in words.items()}


def _names(text: str, name: str) -> bool:
    at = text.find(name)
    while at >= 0:
        neighbours = text[max(at - 1, 0) : at] + text[at + len(name) : at + len(name) + 1]
        if not any(char.isalnum() or char == "_" for char in neighbours):
            return True
        at = text.find(name, at + 1)
    return False


class PastSources:
    """Tells a card whose source was deleted from one that never had any.

    Asks git once for each top-level folder, as many cards may lack a source.
    """

    def __init__(self, repo: Repo) -> None:
        self._repo = repo
        self._by_folder: dict[str, dict[str, set[str]]] = {}

    def had_source(self, card: cards.Card) -> bool:
        path = card.function.card
        if named := cards.entry_points(path, card.fields):
            return any(each in self._with_stem_of(each) for each in named)
        return any(not cards.may_be_card(each) for each in self._with_stem_of(path))

    def _with_stem_of(self, path: str) -> set[str]:
        folder = path.rpartition("/")[0].partition("/")[0] or "."
        if folder not in self._by_folder:
            by_stem = self._by_folder[folder] = {}
            with suppress(git.NotInCloneError):
                for added in git.ever_added(self._repo, folder):
                    by_stem.setdefault(posixpath.splitext(added)[0], set()).add(added)
        return self._by_folder[folder].get(posixpath.splitext(path)[0], set())
