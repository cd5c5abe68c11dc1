"""The client's own MEMORY.md, which all worktrees of a repository share."""

import os
from pathlib import Path

from fn_registry.clients.claude import paths, settings
from fn_registry.core.errors import FnError
from fn_registry.core.repo import Repo

MAX_LINES = 200
MAX_CHARS = 25_000


def path(repo: Repo) -> Path:
    in_force = settings.in_force(repo)
    if in_force.get("autoMemoryEnabled") is False:
        message = "the client's auto memory is turned off (autoMemoryEnabled), so it would not load"
        raise FnError(f'{message} the line; turn it on, or set memory = "repo" in fn.toml')
    folder = Path(str(in_force.get("autoMemoryDirectory", ""))).expanduser()
    return (folder if folder.is_absolute() else _project_dir(repo) / "memory") / "MEMORY.md"


def loads_whole(text: str) -> bool:
    characters = len(text.encode("utf-16-le", "surrogatepass")) // 2  # as JavaScript counts
    return text.count("\n") <= MAX_LINES and characters <= MAX_CHARS


def _project_dir(repo: Repo) -> Path:
    is_plain = os.path.basename(repo.common_dir) == ".git"
    checkout = os.path.dirname(repo.common_dir) if is_plain else repo.root
    projects, slug = paths.config_dir() / "projects", paths.project_slug(checkout)
    if len(checkout) <= paths.SLUG_LIMIT:
        return projects / slug
    if len(hashed := list(projects.glob(f"{slug}*"))) == 1:
        return hashed[0]
    message = "the client's memory folder cannot be told from a path this long"
    raise FnError(f"{message}; set autoMemoryDirectory in {paths.LOCAL_SETTINGS}")
