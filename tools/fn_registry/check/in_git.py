"""The files that a check must read from git, since the work tree lacks them or has other text."""

from functools import cache

from fn_registry.core import listing
from fn_registry.core.listing import Inventory
from fn_registry.core.repo import Repo
from fn_registry.core.tree import Tree
from fn_registry.match.code.sources import InGit
from fn_registry.store import staleness
from fn_registry.store.reader import Index


def reader(repo: Repo, index: Index, files: Inventory | None = None) -> InGit:
    """`files` are those of what is staged, or of a commit. Else only a sparse checkout has any."""

    @cache
    def tree() -> Tree:
        inventory = files or listing.inventory(repo)
        return Tree(repo, inventory.tracked | inventory.untracked, inventory)

    def text(path: str) -> str | None:
        if not files and not staleness.any_absent(index, [path]):
            return None
        if not tree().exists(path):
            return ""
        return tree().text_if_any(path) if path in tree().inventory.absent else None

    return text
