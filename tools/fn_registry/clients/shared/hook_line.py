"""The shell lines that find this machine's `fn`. They are committed, and run in any clone.

They start no program before they have left the work tree, where a relative entry in PATH would
find the repository's own. Nor do they ask git, which takes any folder with a HEAD for its own.
Codex asks its users to trust a line again whenever it changes.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from fn_registry import clients
from fn_registry.clients import MARK
from fn_registry.clients.shared.launcher import FOLDER_RECORDS

if TYPE_CHECKING:
    from fn_registry.clients.shared.client import Client

# Leaves the project's folder in $p and the record's in $d, and ends in `/`.
_FIND_RECORD = "; ".join(
    (
        'CDPATH=; cd -P .; p=$PWD; u=$XDG_STATE_HOME; [ "$u" ] || u=$HOME/.local/state',
        f"until d=/$u/fn/{FOLDER_RECORDS}$PWD/.fn"
        "; [ -e .git/HEAD ] || { [ -f .git ] && [ -s .git ]; }"
        ' || [ -d "$d" ] || [ . -ef .. ] || ! cd ..; do :; done',
        # In a worktree or a submodule, `.git` is a file that names the folder.
        'g=.git; [ -f $g ] && read -r g g <.git; [ -O .git ] && cd -P "$g"'
        ' && { read -r g <commondir && cd -P "$g"; [ -f HEAD ] && [ -O . ] && d=$PWD/fn; }',
        "cd /",
    )
)

# On Windows a client may hand the line to PowerShell. There `\"` ends the string, so the shell's
# part lies in a comment, and the trap, wherever it stands, swallows that `:` is no command.
_HIDDEN_FROM_POWERSHELL = r': "\" <# "'
# fn does not run on Windows, and a teammate there goes on.
POWERSHELL_LINE = "$input | Out-Null; exit 0"
_ONLY_FOR_POWERSHELL = f"#>; trap {{ continue }}; {POWERSHELL_LINE}"


def for_hook(client: Client, name: str) -> str:
    """Whatever happens it reads its input and exits 0: some clients deny the call otherwise."""
    option = "" if client.name == clients.DEFAULT else f" --client {client.name}"
    # The record runs in a subshell, as a damaged one would exit 2. Output of the fn on PATH
    # counts only on success, because another program has that name too.
    answer = f'o=$(set --{option}; . "$d/hook.sh") || o=$(fn hook{option})'
    if stand_down := client.stands_down_if(name):
        answer = f"! {{ {stand_down}; }} && {{ {answer}; }}"
    steps = (
        f"{MARK} {_HIDDEN_FROM_POWERSHELL}",
        "exec 2>/dev/null",
        client.project_variable and f'cd "${client.project_variable}"',
        _FIND_RECORD,
        f"{answer} || {_unanswered(client)}",
        f"exit 0 {_ONLY_FOR_POWERSHELL}",
    )
    return "; ".join(filter(None, steps))


def suits_powershell(line: str) -> bool:
    return line.startswith(f"{MARK} {_HIDDEN_FROM_POWERSHELL}")


def _unanswered(client: Client) -> str:
    """Reads the input that fn has not, then prints $o or else `clients.silence`."""
    nothing, key = f"o='{clients.NO_OPINION}'", f"*'\"{clients.CURSOR_KEY}\"'*"
    if client.name == clients.DEFAULT:
        steps = f"case $(cat) in {key}) {nothing};; *) o=;; esac"
        steps += f'; [ "$o" ] || [ -z "${clients.CURSOR_VARIABLE}" ] || {nothing}'
    else:
        steps = "{ o=; cat >/dev/null; }"
        steps += f'; [ "$o" ] || {nothing}' if client.name == "cursor" else ""
    return f'{steps}; printf %s "$o"'


def for_server() -> str:
    choose = 'f=$d/bin/fn; [ -x "$f" ] || f=/$(command -v fn)'
    return f'{MARK} {{ {_FIND_RECORD}; }} 2>/dev/null; {choose}; cd "$p" && exec "$f" mcp'
