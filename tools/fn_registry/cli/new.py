from typing import Annotated

import typer

from fn_registry.cli import common
from fn_registry.cli.common import Format, FormatOption


def command(
    name: Annotated[str, typer.Argument(help="snake_case, with a verb and an object.")],
    lang: Annotated[str, typer.Option(help="Such as bash, py, go or ts.")],
    domain: Annotated[str, typer.Option(help="One word for its area, such as infra.")],
    description: Annotated[str, typer.Option(help="One sentence on what it does.")],
    tags: Annotated[str, typer.Option(help="Search words, between commas.")] = "",
    force: Annotated[
        bool, typer.Option("--force", help="Even if it looks like a duplicate.")
    ] = False,
    output: FormatOption = Format.TEXT,
) -> None:
    """Start a function: write its card and a source skeleton, and print its id."""
    function = common.registry().create(name, lang, domain, description, tags.split(","), force)
    common.emit(output, function.as_json(), function.id)
    common.tell(
        f"Write the body in {function.path}, and the parameters and example in {function.card}."
    )
