from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fn_registry import languages
from fn_registry.cli import common
from fn_registry.cli.common import Format, FormatOption
from fn_registry.core.errors import FnError

if TYPE_CHECKING:
    from fn_registry.core.function import Function
    from fn_registry.indexer.workspace import Workspace
    from fn_registry.reports.from_gap import Drafted


def command(
    name: Annotated[str, typer.Argument(help="snake_case, with a verb and an object.")],
    lang: Annotated[str | None, typer.Option(help="Such as bash, py, go or ts.")] = None,
    domain: Annotated[
        str | None, typer.Option(help="One word for its area, such as infra.")
    ] = None,
    description: Annotated[str | None, typer.Option(help="One sentence on what it does.")] = None,
    tags: Annotated[str, typer.Option(help="Search words, between commas.")] = "",
    from_gap: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Draft it from this gap of `fn gaps --examples`."),
    ] = None,
    paths: Annotated[
        list[Path] | None,
        typer.Option(
            "--transcripts", metavar="PATH", readable=False, help="As given to `fn gaps`."
        ),
    ] = None,
    days: Annotated[
        int | None, typer.Option(min=1, max=3650, help="As given to `fn gaps`.")
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Even if it looks like a duplicate.")
    ] = False,
    output: FormatOption = Format.TEXT,
) -> None:
    """Start a function: write its card and a source skeleton or a draft, and print its id."""
    from fn_registry.indexer.workspace import Workspace

    if from_gap is None:
        if paths or days:
            raise typer.BadParameter("`--transcripts` and `--days` go with `--from-gap`")
        if lang is None or domain is None or description is None:
            given = {"--lang": lang, "--domain": domain, "--description": description}
            missing = ", ".join(option for option, value in given.items() if value is None)
            raise typer.BadParameter(f"give {missing}, or draft it with --from-gap")
        made = common.registry().create(name, lang, domain, description, tags.split(","), force)
        _announce(Workspace.find(), output, made)
        common.tell(
            f"Write the body in {made.path}, and the parameters and example in {made.card}."
        )
        return

    from fn_registry.cli import transcripts
    from fn_registry.reports.from_gap import create

    if lang and languages.canonical(lang) != "bash":
        raise typer.BadParameter("a draft is a shell function; leave out --lang")
    workspace = common.indexed_workspace()
    found = transcripts.replay(workspace, paths, days, only_gaps=True)
    if not found.files:
        retry = f"fn new {name} --from-gap {from_gap} --transcripts PATH"
        raise FnError(transcripts.none_found(paths, retry))
    drafted = create(
        workspace,
        found,
        from_gap,
        name,
        domain=domain or "",
        description=description or "",
        tags=tags.split(","),
        force=force,
    )
    gap = {key: getattr(drafted, key) for key in ("pattern", "calls", "covered", "others")}
    _announce(workspace, output, drafted.function, gap=gap)
    common.tell_all(_advice(drafted))


def _announce(workspace: "Workspace", output: Format, made: "Function", **more: Any) -> None:
    from fn_registry.authoring import nearest

    with workspace.index() as index:
        near = nearest.to(index, made)
    reply = {**made.as_json(), **more, "nearest": list(map(nearest.as_json, near))}
    common.emit(output, reply, made.id)
    if near:
        common.tell("Nearest existing functions. If one does the job, use it instead:")
        common.tell_all(nearest.as_lines(near))
    else:
        common.tell("No existing function is near it.")


def _advice(drafted: "Drafted") -> Iterator[str]:
    function, draft = drafted.function, drafted.draft
    yield f"Drafted from: {drafted.pattern}"
    others = f", and {drafted.others:,} outside this gap" if drafted.others else ""
    yield f"It covers {drafted.covered:,} of those {drafted.calls:,} calls{others}."
    if drafted.covered < drafted.calls or drafted.others:
        yield f"`replaces` in {function.card} decides which calls get its hint."
    if draft.secrets:
        yield f"In place of likely secrets it reads {', '.join(draft.secrets)}."
    if draft.withheld:
        names = ", ".join(map(str.upper, draft.withheld))
        yield f"It takes {names} in place of constant text that is not known to be harmless."
        yield f"To write in what is no secret, see the call at {draft.recorded_at}."
    yield f"Nothing was run. Read {function.path} before you run or commit it."
