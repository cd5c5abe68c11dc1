"""Whole `Function` values from the index, for everything but the hook path."""

import difflib
import json
from collections.abc import Iterable
from typing import Any

from fn_registry.core.errors import FnError
from fn_registry.core.function import Function
from fn_registry.store import areas
from fn_registry.store.reader import Index
from fn_registry.store.writer import COLUMNS

_SELECT = f"SELECT details, {', '.join(COLUMNS)} FROM functions"


def load(index: Index) -> list[Function]:
    """Every function, by id."""
    return _functions(index, index.db.execute(f"{_SELECT} ORDER BY id"))


def in_group(index: Index, group: str) -> list[Function]:
    functions = load(index)
    if members := [function for function in functions if group.lower() in function.groups]:
        return members
    groups = sorted({name for function in functions for name in function.groups})
    raise FnError(f"no group `{group}`; the groups are {', '.join(groups) or 'none yet'}")


def find(index: Index, reference: str) -> Function:
    """The function with this id, or the only one with this name."""
    for column in ("id", "name", "symbol"):
        query = f"{_SELECT} WHERE {column} = ? ORDER BY id"
        rows = index.db.execute(query, (reference.encode(errors="replace").decode(),)).fetchall()
        if len(rows) == 1:
            return _functions(index, rows)[0]
        if rows:
            listed = ", ".join(row[1] for row in rows[:10]) + (", ..." if len(rows) > 10 else "")
            raise FnError(f"{len(rows)} functions are named `{reference}`; use an id: {listed}")
    if nearest := nearest_ids(index, reference):
        raise FnError(f"no function `{reference}`; the nearest ids are {', '.join(nearest)}")
    raise FnError(f"no function `{reference}`; search with `fn match` or browse with `fn list`")


def nearest_ids(index: Index, reference: str) -> list[str]:
    rows = index.db.execute("SELECT id, name FROM functions ORDER BY id").fetchall()
    by_spelling = {spelling: row[0] for row in rows for spelling in row}
    close = [by_spelling[s] for s in difflib.get_close_matches(reference[:200], by_spelling, n=6)]
    containing = [function_id for function_id, _ in rows if reference in function_id]
    return list(dict.fromkeys(close + containing))[:3]


def _functions(index: Index, rows: Iterable[tuple[Any, ...]]) -> list[Function]:
    area_of: dict[str, str] = {}
    functions = []
    for details, *columns in rows:
        fields = dict(zip(COLUMNS, columns, strict=True))
        fields.update((key, _frozen(value)) for key, value in json.loads(details).items())
        if not fields["card"]:
            area_of = area_of or areas.areas(_found_paths(index))
            fields["groups"] = (area_of[fields["path"]],)
        functions.append(Function(**fields))
    return functions


def _found_paths(index: Index) -> list[str]:
    query = "SELECT path FROM functions WHERE card = '' ORDER BY path"
    return [path for (path,) in index.db.execute(query)]


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
