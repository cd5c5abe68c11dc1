from fn_registry.cli import common, transcripts
from fn_registry.cli.common import Format, FormatOption
from fn_registry.reports import tables


def command(paths: transcripts.PathsArgument = None, output: FormatOption = Format.TEXT) -> None:
    """Find what the agent reused, rewrote and kept typing in past conversations. Stores nothing."""
    found = transcripts.replay(common.indexed_workspace(), paths)
    data = found.as_json()
    text = tables.audit_text(data, transcripts.drafting_command(paths))
    common.emit(output, data, text if found.files else "")
    if not found.files:
        common.tell(transcripts.none_found(paths, "fn audit PATH"))
