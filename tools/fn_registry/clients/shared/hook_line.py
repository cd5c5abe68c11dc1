"""The line that a client runs for a hook. It is the same text for sh and for PowerShell.

It leaves the work tree before it starts a program, since a relative entry in PATH would find the
repository's own. A script in the user's folder, put first on PATH, finds an `fn` that is not on
it. PowerShell fails on what is for sh alone, and the trap, wherever it stands, swallows that.
Codex asks its users to trust a line again whenever it changes.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from fn_registry import clients
from fn_registry.clients import MARK
from fn_registry.clients.shared import launcher
from fn_registry.clients.shared.event import BEFORE_TOOL

if TYPE_CHECKING:
    from fn_registry.clients.shared.client import Client

# `cd` leaves the folder in $OLDPWD, but the sh of macOS does not take that from its parent.
_PASS_ON_THE_FOLDER = f'export {clients.FOLDER_VARIABLE}="$OLDPWD"'


def for_hook(client: Client, name: str) -> str:
    """Whatever happens it reads its input and exits 0: some clients deny the call otherwise."""
    steps = (
        "cd /",
        "exec 2>/dev/null",
        _PASS_ON_THE_FOLDER if client.scope or not client.project_variable else "",
        f"PATH={launcher.FOR_USER if client.scope else launcher.FOR_CLONES}:$PATH",
        _call(client, name),
        _unanswered(client),
        "exit 0",
        "trap {continue}",
    )
    return f"{MARK} {'; '.join(filter(None, steps))}"


def for_powershell(client: Client, name: str) -> str:
    """For a client that takes a line of its own for Windows."""
    return (
        f"trap {{continue}}; cd /; {_call(client, name)}; [Console]::In.ReadToEnd() >$null; exit 0"
    )


def suits_powershell(line: str) -> bool:
    return "; trap {" in line


def for_server() -> str:
    return f"{MARK} cd /; {_PASS_ON_THE_FOLDER}; PATH={launcher.FOR_CLONES}:$PATH; exec fn mcp"


def _call(client: Client, name: str) -> str:
    options = [] if client.name == clients.DEFAULT else ["--client", client.name]
    if client.scope:
        options.append(client.scope)
    elif client.resident_seconds and client.events[name] == BEFORE_TOOL:
        options.append(name)  # the script leaves this event to the server, if there is one
    return " ".join(["fn", "hook", *options])


def _unanswered(client: Client) -> str:
    """Reads the input that fn has not, and prints `clients.silence` for it."""
    lines = {clients.DEFAULT: f"/{clients.CURSOR_KEY}/", "cursor": "$"}.get(client.name)
    return f"sed -n '{lines}s/.*/{clients.NO_OPINION}/p'" if lines else "wc >/dev/null"
