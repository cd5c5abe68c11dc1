"""Which files a repository has."""

import os

from fn_registry.core import git
from fn_registry.core.repo import Repo

# What a .gitignore would leave out, for folders that have no git to ask.
_NEVER_WALKED = {"node_modules", "__pycache__", "venv", "site-packages"}


def under_pre_commit() -> bool:
    return os.environ.get("PRE_COMMIT") == "1"


def list_files(repo: Repo) -> git.Listing:
    tracked, untracked = git.list_files(repo) if repo.git_dir else (_walk(repo), set())
    return git.Listing(_nameable(tracked), set() if under_pre_commit() else _nameable(untracked))


def _nameable(paths: set[str]) -> set[str]:
    """A path with a newline or undecodable bytes cannot stand in a page or a command."""
    return {path for path in paths if path.isprintable()}


def _walk(repo: Repo) -> set[str]:
    paths: set[str] = set()
    for folder, subfolders, names in os.walk(repo.root):
        subfolders[:] = [s for s in subfolders if s not in _NEVER_WALKED and s[0] != "."]
        paths.update(os.path.relpath(os.path.join(folder, name), repo.root) for name in names)
    return paths
