"""Makes ids unique, in a way that every clone agrees on: by its files, never by its history."""

import posixpath
import re
from functools import cached_property

from fn_registry.core.errors import SkippedError
from fn_registry.core.tree import Tree
from fn_registry.store.writer import Claimant, Store


def settle(store: Store, tree: Tree, docs_dir: str) -> None:
    pages = _Pages(tree, docs_dir)
    for base_id in sorted(store.ids_to_settle() | store.displaced_ids()):
        first, *others = _in_order_of_right(base_id, store.claimants(base_id), pages)
        store.set_id(first.rowid, base_id)
        given = set()
        for claimant in others:
            stem = posixpath.splitext(posixpath.basename(claimant.path))[0]
            # Two underscores, because no folder's slug has them.
            stand_in = f"{base_id}__{'_'.join(re.findall('[a-z0-9]+', stem.lower())) or 'file'}"
            unique, number = stand_in, 1
            while unique in given or store.is_wanted(unique):
                number += 1
                unique = f"{stand_in}__{number}"
            given.add(unique)
            store.set_id(claimant.rowid, unique)


class _Pages:
    """The generated pages, which record the source that an id was published for."""

    def __init__(self, tree: Tree, docs_dir: str) -> None:
        self._tree, self._docs_dir = tree, docs_dir

    def section(self, function_id: str) -> str:
        return self._sections.get(function_id, "")

    @cached_property
    def _sections(self) -> dict[str, str]:
        sections: dict[str, str] = {}
        for path in sorted(self._tree.paths):
            if posixpath.dirname(path) == self._docs_dir and path.endswith(".md"):
                try:
                    text = self._tree.text(path)
                except (SkippedError, OSError):
                    continue
                for title, body in re.findall(r"(?ms)^#+ +`([^`\n]+)`(.*?)(?=^#+ +`|\Z)", text):
                    sections[title] = body  # an id, or a source with a list of ids
                    sections.update(
                        dict.fromkeys(re.findall(r"(?m)^- `(\w+)`", body), f"`{title}`")
                    )
        return sections


def _in_order_of_right(base_id: str, claimants: list[Claimant], pages: _Pages) -> list[Claimant]:
    """A card comes first, a private function last, and inside one folder the first file by name.

    Between folders with one slug, such as scripts and .scripts, it is the one on the pages, else
    the one that is spelt most like the slug.
    """
    folders = {
        posixpath.dirname(claimant.path)
        for claimant in claimants
        if claimant.listed and not claimant.card
    }
    section = pages.section(base_id) if len(folders) > 1 else ""

    def rank(claimant: Claimant) -> tuple[bool | int | str, ...]:
        folder = posixpath.dirname(claimant.path)
        is_published = f"`{claimant.path}`" in section or f"`{claimant.path}:" in section
        respelt = len(re.findall(r"[^a-z0-9_/]", folder))
        standing = (
            bool(claimant.submodule),
            not claimant.card,
            not claimant.listed,
            bool(claimant.yields_id),
        )
        return *standing, not is_published, respelt, claimant.path, claimant.line

    return sorted(claimants, key=rank)
