"""Follows a function that was moved or renamed from its old id to its new one, through git."""

import posixpath
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from functools import cache, cached_property

from fn_registry.core import git
from fn_registry.core.config import Config
from fn_registry.core.errors import FnError
from fn_registry.core.function import Function, make_id
from fn_registry.core.listing import Inventory
from fn_registry.core.repo import Repo
from fn_registry.core.tree import Tree
from fn_registry.sources import cards, discovery

_MAX_COMMITS = 3000
_MAX_FILES = 400  # of one commit, in which the new place is looked for
_MAX_STEPS = 5
# The share of words that the two texts must have in common, in order.
_ALIKE_WITH_ITS_NAME = 0.5
_ALIKE_UNDER_ANOTHER = 0.8
_MIN_WORDS = 12  # shorter functions are all alike
_MAX_WORDS = 2000


def follow(repo: Repo, config: Config, ids: Iterable[str]) -> dict[str, tuple[str, str]]:
    """The path and name that each function got last. One that simply went has no entry."""
    history, places = _History(repo, config), {}
    for old_id in ids if repo.git_dir else ():
        current, before = old_id, None
        for _ in range(_MAX_STEPS):
            found, before = history.after(current, before)
            if found is None:
                break
            current, places[old_id] = found.id, (found.path, found.name)
            if before == 0:
                break
    return places


class _History:
    def __init__(self, repo: Repo, config: Config) -> None:
        self._repo, self._config = repo, config
        self._read = cache(self._read_anew)

    @cached_property
    def steps(self) -> list[list[git.Change]]:
        """The files that each commit changed, newest first, after those not yet committed."""
        head = git.head(self._repo)
        if not head:
            return []
        untracked = [git.Change("A", path, "") for path in sorted(self._listing.untracked)]
        steps = [git.changes_since(self._repo, head) + untracked]
        with suppress(git.NotInCloneError):
            steps += git.changes_by_commit(self._repo, self._config.log_days, _MAX_COMMITS)
        paths = {change.path for step in steps for change in step}
        include, exclude = self._config.include, self._config.exclude
        readable = {*filter(cards.may_be_card, paths), *discovery.select(paths, include, exclude)}
        return [[change for change in step if change.path in readable] for step in steps]

    def after(self, function_id: str, before: int | None) -> tuple[Function | None, int]:
        """What the function became in the newest of the first `before` steps that had it."""
        suspects = [
            (number, change)
            for number, step in enumerate(self.steps[:before])
            for change in step
            if change.status != "A" and _may_hold(change.path, function_id)
        ]
        for number, change in self._naming(function_id, suspects):
            for old in self._read(change.path, change.old_blob):
                if old.id == function_id:
                    if change.status != "D" and old.id in self._ids(change.path, change.new_blob):
                        return None, number  # it is still there
                    return self._successor(old, self.steps[number]), number
        return None, 0

    def _ids(self, path: str, blob: str) -> set[str]:
        return {function.id for function in self._read(path, blob)}

    def _naming(
        self, function_id: str, suspects: list[tuple[int, git.Change]]
    ) -> Iterator[tuple[int, git.Change]]:
        """Those whose old text or path spells the id's first word: the rest need no parsing."""
        first = function_id.partition("_")[0]
        for start in range(0, len(suspects), _MAX_FILES):
            batch = suspects[start : start + _MAX_FILES]
            texts = dict(git.blobs(self._repo, {change.old_blob for _, change in batch}))
            for number, change in batch:
                spelt = f"{change.path}\n{texts.get(change.old_blob, '')}".lower()
                if first in spelt:
                    yield number, change

    def _successor(self, old: Function, step: list[git.Change]) -> Function | None:
        """The most alike of the functions that the same step added."""
        suffix = posixpath.splitext(old.origin)[1]
        near = [c for c in step if c.status != "D" and c.path.endswith((suffix, ".md"))]
        added = []
        for change in sorted(near, key=lambda change: change.status != "A")[:_MAX_FILES]:
            had = self._ids(change.path, change.old_blob) if change.old_blob else ()
            added += [f for f in self._read(change.path, change.new_blob) if f.id not in had]
        words, best, best_margin = _words_of(old), None, 0.0
        for new in (each for each in added if each.name == old.name or len(words) >= _MIN_WORDS):
            needed = _ALIKE_WITH_ITS_NAME if new.name == old.name else _ALIKE_UNDER_ANOTHER
            comparison = SequenceMatcher(None, words, _words_of(new), autojunk=False)
            if new.lang == old.lang and comparison.quick_ratio() > needed + best_margin:
                margin = comparison.ratio() - needed
                best, best_margin = (new, margin) if margin > best_margin else (best, best_margin)
        return best

    def _read_anew(self, path: str, blob: str) -> list[Function]:
        """The functions of one version of a file; with no blob, of the work tree's."""
        absent = {path: blob} if blob else {}
        tree = Tree(self._repo, self._paths, Inventory(set(), set(), set(), set(), absent))
        try:
            return self._functions(tree, path)
        except git.GitError:
            raise
        except (FnError, OSError):
            return []

    def _functions(self, tree: Tree, path: str) -> list[Function]:
        if cards.may_be_card(path):
            card = cards.read(tree, path)
            return [replace(card.function, body=tree.text(path))] if card else []
        domain = discovery.domain_of(path)
        return [
            replace(
                each,
                id=make_id(each.name, each.lang, domain),
                body=each.definition.text if each.definition else each.body,
                definition=None,
            )
            for each in discovery.read(tree, path, self._config.include, unlisted=True)
        ]

    @cached_property
    def _listing(self) -> git.Listing:
        return git.list_files(self._repo)

    @cached_property
    def _paths(self) -> Collection[str]:
        return frozenset(self._listing.tracked | self._listing.untracked)


def _may_hold(path: str, function_id: str) -> bool:
    if not cards.may_be_card(path):
        return function_id.endswith(f"_{discovery.domain_of(path)}")
    stem = posixpath.splitext(posixpath.basename(path))[0]
    return path.startswith(f"{cards.CARDS_DIR}/") or function_id.startswith(f"{stem}_")


def _words_of(function: Function) -> list[str]:
    own = {function.name, function.symbol.rpartition(".")[2]}
    return [word for word in re.findall(r"\w+|\S", function.body) if word not in own][:_MAX_WORDS]
