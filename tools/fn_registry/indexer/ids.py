"""Makes ids unique, in a way that every clone agrees on: by its files, never by its history."""

import posixpath
import re
from collections.abc import Callable
from functools import cache

from fn_registry.core.tree import Tree
from fn_registry.store.writer import Claimant, Store


def settle(store: Store, tree: Tree, docs_dir: str) -> None:
    pages = cache(lambda: _sections(tree, docs_dir))  # read only if an id is contested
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


def _sections(tree: Tree, docs_dir: str) -> dict[str, str]:
    """By id, what the generated pages say. They record the source that it was published for."""
    sections: dict[str, str] = {}
    for path in sorted(tree.paths):
        if posixpath.dirname(path) == docs_dir and path.endswith(".md"):
            text = tree.text_if_any(path)
            for title, body in re.findall(r"(?ms)^#+ +`([^`\n]+)`(.*?)(?=^#+ +`|\Z)", text):
                sections[title] = body  # an id, or a source with a list of ids
                sections.update(dict.fromkeys(re.findall(r"(?m)^- `(\w+)`", body), f"`{title}`"))
    return sections


def _in_order_of_right(
    base_id: str, claimants: list[Claimant], pages: Callable[[], dict[str, str]]
) -> list[Claimant]:
    """A card comes first, a private function last, and inside one folder the first file by name.

    Between folders with one slug, such as scripts and .scripts, it is the one on the pages, else
    the one that is spelt most like the slug.
    """
    found = (claimant for claimant in claimants if claimant.listed and not claimant.card)
    folders = {posixpath.dirname(claimant.path) for claimant in found}
    section = pages().get(base_id, "") if len(folders) > 1 else ""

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
