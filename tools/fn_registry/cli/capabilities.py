from typing import Annotated

import typer

from fn_registry.cli import common
from fn_registry.cli.common import Format, FormatOption
from fn_registry.core import listing
from fn_registry.core.errors import FnError
from fn_registry.render import capabilities


def command(
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing; fail with a diff if a file is behind.")
    ] = False,
    keep_ranking: Annotated[
        bool, typer.Option("--keep-ranking", help="Refresh the text, but keep the lists' order.")
    ] = False,
    output: FormatOption = Format.TEXT,
) -> None:
    """Index, then write the CLAUDE.md block and the group pages."""
    workspace = common.soundly_indexed_workspace()
    if not check:
        plan = capabilities.carry_out(workspace, keep_ranking)
        edits = plan.edits
        common.emit_edits(output, edits)
        common.tell_all(plan.notes)
        if dropped := " ".join(plan.dropped):
            why = "gone or not staged" if listing.under_pre_commit() else "gone"
            common.tell(f"Dropped from MEMORY.md as {why}. To undo: fn memory add {dropped}")
        if forgotten := capabilities.left_out_of_commit(workspace, edits):
            raise FnError(
                f"the commit links to new pages but lacks them; git add {' '.join(forgotten)}"
            )
        return
    plan = capabilities.Capabilities(workspace).plan(keep_ranking=True)
    common.tell_all(plan.notes)
    behind = [edit for edit in plan.edits if edit.action != "unchanged"]
    changes = [{"path": e.path, "action": e.action, "diff": e.diff()} for e in behind]
    text = "\n".join(change["diff"] for change in changes) or "The generated files are up to date."
    common.emit(output, {"changes": changes}, text)
    if behind:
        raise FnError("the generated files are behind; run `fn capabilities --keep-ranking`")
