from fn_registry import hooks
from fn_registry.cli import common
from fn_registry.cli.common import Format, FormatOption
from fn_registry.core import state
from fn_registry.core.errors import UsageError
from fn_registry.core.repo import Repo


def command(output: FormatOption = Format.TEXT) -> None:
    """Silence the hooks in this clone, without changing a file of it."""
    repo = this_clone()
    state.write(repo, hooks.off_mark(repo), b"")
    common.emit(output, {"hooks": "off"}, f"The hooks are off in {repo.top}. `fn on` undoes that.")


def this_clone() -> Repo:
    if not (repo := Repo.find(".")).git_dir:
        raise UsageError('this is no git repository; to silence its hooks, set mode = "observe"')
    return repo
