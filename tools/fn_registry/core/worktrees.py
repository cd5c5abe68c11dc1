"""The other checkouts of a repository."""

import glob
import os

from fn_registry.core import system
from fn_registry.core.repo import Repo


def roots(repo: Repo) -> set[str]:
    """The root in each worktree, ours included.

    They come from git's own pointers, which outlive a worktree's folder until they are pruned.
    """
    if not repo.common_dir:
        return {repo.root}
    dot_gits = [repo.common_dir] if os.path.basename(repo.common_dir) == ".git" else []
    for pointer in glob.glob(f"{glob.escape(repo.common_dir)}/worktrees/*/gitdir"):
        with open(pointer, "rb") as file:
            target = os.fsdecode(file.read().rstrip(b"\r\n"))
        dot_gits.append(system.join(os.path.dirname(pointer), target))
    # With an fn.toml in a subfolder, the root lies below the top of each worktree.
    below = repo.root.removeprefix(repo.top)
    return {repo.root, *(system.realpath(os.path.dirname(each)) + below for each in dot_gits)}
