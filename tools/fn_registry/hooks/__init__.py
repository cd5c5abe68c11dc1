"""What runs on the agent's events. It is hook path, with light imports only, but for the review."""

from __future__ import annotations

import os

from fn_registry.core import system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.core.repo import Repo

# Set for an indexer that a hook for all of the user's repositories starts.
UNASKED_VARIABLE = "FN_UNASKED"


def are_off() -> bool:
    return os.environ.get("FN_HOOKS", "").lower() in ("off", "0", "false")


def off_mark(repo: Repo) -> str:
    """The file that `fn off` makes."""
    return f"{repo.shared_dir}/off"


def serves_user_in(repo: Repo) -> bool:
    """Whether the hooks for all repositories work here. Dotfiles can put a whole home in git."""
    return bool(repo.git_dir) and not system.is_home(repo.top)


def is_probe() -> bool:
    """`fn doctor` runs the hooks with this set: they record nothing, and say how they fared."""
    return os.environ.get("FN_PROBE") == "1"
