from fn_registry.cli import common
from fn_registry.cli.common import Format, FormatOption
from fn_registry.core.repo import Repo
from fn_registry.install import plan


def command(output: FormatOption = Format.TEXT) -> None:
    """Remove the hooks, the skill and the rules."""
    repo = Repo.find(".")  # without the settings: a broken fn.toml must not keep fn installed
    planned = plan.uninstall(repo)
    planned.apply(repo)
    common.emit_edits(output, planned.edits)
    common.tell_all(planned.notes)
    common.tell("Your cards, the generated files and the usage log are left as they are.")
