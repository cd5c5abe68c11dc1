from typing import Annotated

import typer

from fn_registry.check import trend
from fn_registry.cli import common
from fn_registry.cli.common import Format, FormatOption
from fn_registry.reports import tables


def command(
    days: Annotated[
        int, typer.Option(min=1, max=36_500, help="How far to go back from the last commit.")
    ] = trend.DAYS,
    points: Annotated[
        int, typer.Option(min=1, max=500, help="How many commits to measure.")
    ] = trend.POINTS,
    output: FormatOption = Format.TEXT,
) -> None:
    """Show how the duplicate lines have changed, from git's history."""
    found = common.registry().trend(days, points)
    common.emit(output, found.as_json(), tables.trend_text(found.points))
    common.tell_all([trend.SHALLOW] * found.is_cut_short)
