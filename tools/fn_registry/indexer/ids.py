"""Makes ids unique, in a way that every clone agrees on."""

import posixpath
import re

from fn_registry.core import git
from fn_registry.core.repo import Repo
from fn_registry.store.writer import Claimant, Store


def settle(store: Store, repo: Repo) -> None:
    for base_id in sorted(store.ids_to_settle() | store.displaced_ids()):
        first, *others = _in_order_of_right(store.claimants(base_id), repo)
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


def _in_order_of_right(claimants: list[Claimant], repo: Repo) -> list[Claimant]:
    """A card comes first. Between folders with one slug, such as a-b and a/b, the older file."""
    across_folders = len({posixpath.dirname(c.path) for c in claimants if not c.card}) > 1
    return sorted(
        claimants,
        key=lambda c: (
            not c.card,
            across_folders and git.first_added(repo, c.path),
            c.path,
            c.line,
        ),
    )
