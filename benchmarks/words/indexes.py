"""Opens the index of a mirrored repository."""

from pathlib import Path

from benchmarks.mirror import Clone
from fn_registry.indexer.workspace import Workspace
from fn_registry.store.reader import Entry, Index


def of_commit(mirror: Path, repo: str, commit: str, root: Path) -> Index:
    """It is checked out into `root`, which must outlive the index."""
    Clone(mirror, repo).check_out(commit, root)
    workspace = Workspace.find(str(root))
    workspace.refresh()
    return workspace.index()


def entries(index: Index) -> list[Entry]:
    """Unlisted ones too, in the order of their ids."""
    return index.by_rowid(row for (row,) in index.db.execute("SELECT rowid FROM functions"))
