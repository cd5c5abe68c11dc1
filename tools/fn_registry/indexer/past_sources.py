"""Tells a card whose source was deleted from one that never had any."""

import posixpath
from contextlib import suppress

from fn_registry.core import git
from fn_registry.core.repo import Repo
from fn_registry.sources import cards


class PastSources:
    """Asks git once for each top-level folder, as many cards may lack a source."""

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
