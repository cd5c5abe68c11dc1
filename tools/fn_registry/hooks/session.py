"""The start of a conversation, or its restart after a compaction."""

from __future__ import annotations

import os

from fn_registry.clients.shared import conversation, launcher
from fn_registry.core import state, system
from fn_registry.shell.quoting import quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.clients.shared.event import Event
    from fn_registry.core.repo import Repo


def start(event: Event, repo: Repo, is_first_hook: bool) -> None:
    # A later hook would forget that the first has just given the block.
    if event.forgets_context and is_first_hook:
        conversation.forget(repo, event)
    # The block, the rules and the skill all say `fn`, which may be in a virtual environment.
    shell_setup = event.client.shell_setup_file()
    if shell_setup and not launcher.on_path() and (folder := _shim_folder(repo, event)):
        with open(shell_setup, "ab") as file:
            file.write(os.fsencode(f'\nexport PATH="$PATH":{quote(system.for_shell(folder))}\n'))


def _shim_folder(repo: Repo, event: Event) -> str:
    """Only if it holds nothing but a way to the `fn` that is running."""
    if event.scope:
        return os.path.dirname(launcher.user_script())
    shim = launcher.shim(repo)
    folder = os.path.dirname(shim)
    is_ours = launcher.is_own(repo) and state.read(repo, shim) == launcher.shim_text()
    return folder if is_ours and state.names_in(repo, folder) == ["fn"] else ""
