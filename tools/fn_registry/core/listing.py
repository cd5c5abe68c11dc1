"""Which files a repository has."""

import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from fn_registry.core import git, system
from fn_registry.core.repo import Repo
from fn_registry.core.text import is_nameable

# What a .gitignore would leave out, for folders that have no git to ask.
_NEVER_WALKED = {"node_modules", "__pycache__", "venv", "site-packages"}


@dataclass(frozen=True)
class Inventory:
    tracked: set[str]
    untracked: set[str]
    unnameable: set[str] = field(default_factory=set)  # left out of the other two
    executable: set[str] | None = None  # by git's record; None without git
    absent: Mapping[str, str] = field(default_factory=dict)  # not in the work tree: its blob
    submodules: tuple[str, ...] = ()  # the folders of those whose files are among `tracked`

    def submodule_of(self, path: str) -> str:
        return max((f for f in self.submodules if path.startswith(f"{f}/")), key=len, default="")


def under_pre_commit() -> bool:
    return os.environ.get("PRE_COMMIT") == "1"


def inventory(repo: Repo, with_submodules: bool = False) -> Inventory:
    if not repo.git_dir:
        paths = _walk(repo)
        unnameable = {path for path in paths if not is_nameable(path)}
        return Inventory(paths - unnameable, set(), unnameable)
    entries, untracked = git.list_entries(repo)
    skipped = (path for path, entry in entries.items() if entry.is_skipped)
    absent = {path for path in skipped if not os.path.lexists(repo.path(path))}
    untracked = set() if under_pre_commit() else untracked
    return of_entries(repo, entries, untracked, absent, with_submodules)


def of_entries(
    repo: Repo,
    entries: dict[str, git.Entry],
    untracked: set[str],
    absent: Collection[str],
    with_submodules: bool,
) -> Inventory:
    """The `absent` paths are read from git, whatever the work tree has there."""
    submodules = _add_submodules(repo, entries) if with_submodules else []
    unnameable = {path for path in (*entries, *untracked) if not is_nameable(path)}
    return Inventory(
        tracked=entries.keys() - unnameable,
        untracked=untracked - unnameable,
        unnameable=unnameable,
        executable={path for path, entry in entries.items() if entry.mode == git.EXECUTABLE},
        absent={p: entries[p].blob for p in absent if p in entries and entries[p].is_file},
        submodules=tuple(submodules),
    )


def submodule_at(repo: Repo, folder: str) -> Repo | None:
    """None unless it is checked out."""
    if repo.inside(folder) != folder:
        return None
    submodule = Repo(repo.path(folder))
    return submodule if submodule.top == submodule.root else None


def _add_submodules(repo: Repo, entries: dict[str, git.Entry]) -> list[str]:
    """Adds the files of those that are checked out, nested ones too, and returns their folders."""
    folders = []
    pending = [path for path, entry in entries.items() if entry.mode == git.SUBMODULE]
    while pending:
        folder = pending.pop()
        if not (submodule := submodule_at(repo, folder)):
            continue
        try:
            inner, _ = git.list_entries(submodule)
        except git.GitError as error:
            fix = "mend it with `git submodule update`, or empty it with `git submodule deinit`"
            raise git.GitError(f"{error.message}\n{fix}", folder) from error
        folders.append(folder)
        for path, entry in inner.items():
            if not entry.is_skipped:
                entries[f"{folder}/{path}"] = entry
            if entry.mode == git.SUBMODULE:
                pending.append(f"{folder}/{path}")
    return folders


def list_files(repo: Repo) -> git.Listing:
    found = inventory(repo)
    return git.Listing(found.tracked, found.untracked)


def _walk(repo: Repo) -> set[str]:
    paths: set[str] = set()
    for folder, subfolders, names in os.walk(repo.root):
        subfolders[:] = [s for s in subfolders if s not in _NEVER_WALKED and s[0] != "."]
        files = filter(os.path.isfile, (system.join(folder, name) for name in names))
        paths.update(system.relpath(path, repo.root) for path in files)
    return paths
