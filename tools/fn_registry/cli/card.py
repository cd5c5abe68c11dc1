from fn_registry.authoring import scaffold
from fn_registry.cli import common
from fn_registry.cli.common import Format, FormatOption, IdArgument
from fn_registry.store import catalog


def command(reference: IdArgument, output: FormatOption = Format.TEXT) -> None:
    """Write a card for a found function, to describe it better and keep it on the pages."""
    workspace = common.indexed_workspace()
    with workspace.index() as index:
        found = catalog.find_own(index, reference)
    function = scaffold.card_for(workspace, found)
    common.emit(output, function.as_json(), function.card)
    common.tell("Edit it, then run `fn capabilities --keep-ranking`.")
