"""A progress bar for long work, shown only on a terminal."""

import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

_WORTH_A_BAR = 200


def track(
    items: Iterable[T], description: str, total: int, at_least: int = _WORTH_A_BAR
) -> Iterable[T]:
    if total < at_least or not sys.stderr.isatty():
        return items
    # Imported here: it takes longer than a small update does.
    from rich import console, progress

    # Redrawn at each step and not by a thread, which would rule out forking workers.
    terminal = console.Console(stderr=True)
    return progress.track(
        items, description, total, auto_refresh=False, console=terminal, transient=True
    )
