"""The start of a conversation, or its restart after a compaction."""

from __future__ import annotations

import os

from fn_registry.clients import conversation, launcher
from fn_registry.clients.claude import paths
from fn_registry.shell.quoting import quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.clients.claude.hook_protocol import Event
    from fn_registry.core.repo import Repo


def start(event: Event, repo: Repo) -> None:
    if event.forgets_context:
        conversation.forget(repo, event)
    # The block, the rules and the skill all say `fn`, which may be in a virtual environment.
    shell_setup, shim = os.environ.get(paths.ENV_FILE_VARIABLE), launcher.shim(repo)
    if shell_setup and not launcher.on_path() and os.path.isfile(shim):
        with open(shell_setup, "ab") as file:
            file.write(os.fsencode(f'\nexport PATH="$PATH":{quote(os.path.dirname(shim))}\n'))
