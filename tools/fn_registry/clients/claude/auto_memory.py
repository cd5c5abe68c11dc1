"""The client's own MEMORY.md, which all worktrees of a repository share."""

import os
from pathlib import Path

from fn_registry.clients.claude import paths, settings
from fn_registry.clients.shared.client import Client, MemoryFile
from fn_registry.core import files, git, system
from fn_registry.core.errors import FnError
from fn_registry.core.repo import Repo

_MAX_LINES = 200
_MAX_CHARS = 25_000
_FOLDER_SETTING = "autoMemoryDirectory"


def find(client: Client, repo: Repo) -> MemoryFile:
    _, personal = client.hook_files
    if settings.in_force(client, repo, "autoMemoryEnabled")[0] is False:
        message = "the client's auto memory is turned off (autoMemoryEnabled), so it would not load"
        raise FnError(f'{message} the line; turn it on, or set memory = "repo" in fn.toml')
    value, set_in = settings.in_force(client, repo, _FOLDER_SETTING)
    folder = system.expanduser(value) if isinstance(value, str) and "\0" not in value else ""
    if not system.isabs(folder):
        folder, set_in = str(_project_dir(repo, personal) / "memory"), ""
    path = system.join(folder, "MEMORY.md")
    if set_in and not _is_the_users(repo, set_in, personal) and repo.inside(path) is None:
        message = (
            f"sets {_FOLDER_SETTING} outside the repository, where fn writes only on your word"
        )
        raise FnError(f"{message}; set it in an untracked {personal}, or remove it", set_in)
    if f"{system.normpath(folder)}/".startswith(f"{repo.root}/") and set_in:
        files.require_inside(repo, path)
    return MemoryFile(path, f"{_MAX_LINES} lines or {_MAX_CHARS:,} characters", _loads_whole)


def _is_the_users(repo: Repo, path: str, personal: str) -> bool:
    """Whether a settings file cannot have come with the repository."""
    if path != personal:
        return system.isabs(path)
    is_plain = bool(repo.git_dir) and repo.relative(path) == path
    is_in_submodule = os.path.lexists(repo.path(f"{os.path.dirname(path)}/.git"))
    return is_plain and not is_in_submodule and not git.tracks_below(repo, path)


def _loads_whole(text: str) -> bool:
    characters = len(text.encode("utf-16-le", "surrogatepass")) // 2  # as JavaScript counts
    return text.count("\n") <= _MAX_LINES and characters <= _MAX_CHARS


def _project_dir(repo: Repo, personal: str) -> Path:
    checkout = _main_checkout(repo)
    projects, slug = paths.projects_dir(), paths.project_slug(checkout)
    if len(checkout) <= paths.SLUG_LIMIT:
        return projects / slug
    if len(hashed := list(projects.glob(f"{slug}*"))) == 1:
        return hashed[0]
    message = "the client's memory folder cannot be told from a path this long"
    raise FnError(f"{message}; set {_FOLDER_SETTING} in {personal}")


def _main_checkout(repo: Repo) -> str:
    """For the worktrees of a bare clone, the client takes the clone's own folder."""
    if repo.git_dir == repo.common_dir:
        return repo.top or repo.root
    common = system.realpath(repo.common_dir)
    return os.path.dirname(common) if os.path.basename(common) == ".git" else common
