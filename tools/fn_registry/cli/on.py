from fn_registry import hooks
from fn_registry.cli import common
from fn_registry.cli.common import Format, FormatOption
from fn_registry.cli.off import this_clone
from fn_registry.core import state


def command(output: FormatOption = Format.TEXT) -> None:
    """Undo `fn off`."""
    repo = this_clone()
    state.remove(repo, hooks.off_mark(repo))
    common.emit(output, {"hooks": "on"}, f"The hooks are on in {repo.top}.")
