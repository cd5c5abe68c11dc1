"""Reads the tables of the commands that functions stand for. Hook path."""

from __future__ import annotations

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from fn_registry.store.reader import Index


def replaced(index: Index, programs: Iterable[str]) -> list[tuple[int, list[list[str]], bool]]:
    """Each function that stands for commands starting with one of these programs."""
    select = (
        "SELECT function, commands, declared FROM json_each(?)"
        " CROSS JOIN replaces ON program = value"
    )
    rows = index.db.execute(select, (json.dumps(list(programs)),))
    return [(row, json.loads(commands), bool(declared)) for row, commands, declared in rows]


def is_declared_replaced(index: Index, program: str) -> bool:
    select = "SELECT 1 FROM replaces WHERE program = ? AND declared"
    return index.db.execute(select, (program,)).fetchone() is not None


def is_thin_wrapper(index: Index, row: int) -> bool:
    select = "SELECT 1 FROM replaces WHERE function = ? AND NOT declared"
    return index.db.execute(select, (row,)).fetchone() is not None
