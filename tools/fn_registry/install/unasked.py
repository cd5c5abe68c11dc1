"""What `fn index` does besides, when a hook that is for all of a user's repositories starts it."""

import os
from contextlib import suppress
from dataclasses import replace

from fn_registry.clients.shared import record
from fn_registry.core import listing, state
from fn_registry.core.errors import FnError
from fn_registry.hooks import opening, refresh
from fn_registry.indexer.workspace import Workspace
from fn_registry.render.capabilities import Capabilities

MOST_FILES = 20_000


def index(workspace: Workspace) -> None:
    repo = workspace.repo
    with suppress(OSError, FnError):  # a plugin comes without `fn init --user`
        if not record.recorded_for_user():
            record.write_script(record.for_user())
    state.prepare(repo)
    if not os.path.exists(repo.asked_mark):
        found = listing.inventory(repo, with_submodules=True)
        if len(found.tracked) + len(found.untracked) > MOST_FILES:
            state.write(repo, refresh.too_large_mark(repo), b"")
            return
    outcome = workspace.refresh(is_asked=False)
    if not os.path.exists(opening.path(repo)):
        is_wanted = outcome.functions and workspace.config.mode != "observe"
        state.write(repo, opening.path(repo), _block(workspace).encode() if is_wanted else b"")


def _block(workspace: Workspace) -> str:
    """With no trust prompt before it, a repository's own template has no say."""
    config = replace(workspace.config, templates_dir="")
    for each in (config, replace(config, targets=())):  # as where CLAUDE.md links outside
        with suppress(FnError):
            return Capabilities(replace(workspace, config=each)).block_without_files()
    return ""
