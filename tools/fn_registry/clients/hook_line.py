"""The shell lines that find this machine's `fn`. They are committed, and run in any clone.

They start no program before they have left the work tree, where a relative entry in PATH would
find the repository's own. Nor do they ask git, which takes any folder with a HEAD for its own.
Codex asks its users to trust a line again whenever it changes.
"""

from fn_registry import clients
from fn_registry.clients.client import MARK, Client
from fn_registry.clients.launcher import FOLDER_RECORDS

# Leaves the project's folder in $p and the record's in $d, and ends in `/`.
_FIND_RECORD = "; ".join(
    (
        'CDPATH=; cd -P .; p=$PWD; u=$XDG_STATE_HOME; [ "$u" ] || u=$HOME/.local/state',
        f"until d=/$u/fn/{FOLDER_RECORDS}$PWD/.fn"
        '; [ -e .git ] || [ -d "$d" ] || [ . -ef .. ] || ! cd ..; do :; done',
        # In a worktree or a submodule, `.git` is a file that names the folder.
        'g=.git; [ -f $g ] && read -r g g <.git; [ -O .git ] && cd -P "$g"'
        ' && { read -r g <commondir && cd -P "$g"; [ -f HEAD ] && [ -O . ] && d=$PWD/fn; }',
        "cd /",
    )
)


def for_hook(client: Client, stand_down_if: str = "") -> str:
    """Whatever happens it reads its input and exits 0: some clients deny the call otherwise."""
    option = "" if client.name == clients.DEFAULT else f" --client {client.name}"
    steps = (
        f"{MARK} exec 2>/dev/null",
        client.project_variable and f'cd "${client.project_variable}"',
        _FIND_RECORD,
        stand_down_if and f"{stand_down_if} && exit 0",
        # The record runs in a subshell, as a damaged one would exit 2. Output of the fn on PATH
        # counts only on success, because another program has that name too.
        f'(set --{option}; . "$d/hook.sh") || {{ o=$(fn hook{option}) && printf %s "$o"; }}'
        " || cat >/dev/null",
        "exit 0",
    )
    return "; ".join(filter(None, steps))


def for_server() -> str:
    choose = 'f=$d/bin/fn; [ -x "$f" ] || f=/$(command -v fn)'
    return f'{MARK} {{ {_FIND_RECORD}; }} 2>/dev/null; {choose}; cd "$p" && exec "$f" mcp'
