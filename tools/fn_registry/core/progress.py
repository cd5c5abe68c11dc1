"""A progress bar for long work, shown only on a terminal."""

import sys
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")

_WORTH_A_BAR = 200


def track(items: Sequence[T], description: str) -> Iterable[T]:
    if len(items) < _WORTH_A_BAR or not sys.stderr.isatty():
        return items
    # Imported here: it takes longer than a small update does.
    from rich import console, progress

    return progress.track(items, description, console=console.Console(stderr=True), transient=True)
