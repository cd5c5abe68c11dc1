"""Whole `Function` values from the index, for everything but the hook path."""

import difflib
import json
from collections.abc import Iterable
from itertools import product
from typing import Any

from fn_registry.core.errors import FnError
from fn_registry.core.function import Function
from fn_registry.core.names import slug
from fn_registry.store import areas
from fn_registry.store.reader import Index
from fn_registry.store.writer import COLUMNS, FLAGS, OWN

_SELECT = f"SELECT details, {', '.join(COLUMNS)} FROM functions"

_BY_PRECEDENCE = (f"+listed AND {OWN}", "+listed", "NOT listed")


def load(index: Index, unlisted: bool = False, foreign: bool = False) -> list[Function]:
    """By id.

    `unlisted` adds private functions, undocumented methods and test helpers. `foreign` adds those
    of submodules and libraries, which another clone may not have.
    """
    query = f"{_SELECT} WHERE (listed OR ?) AND ({OWN} OR ?) ORDER BY library, id"
    return _functions(index, index.db.execute(query, (unlisted, foreign)))


def shared(index: Index) -> list[Function]:
    """What a library offers: its commands, and its functions with a card."""
    return [f for f in load(index) if f.is_command or (f.card and f.kind != "missing")]


def in_group(index: Index, group: str, unlisted: bool = False) -> list[Function]:
    functions = load(index, unlisted, foreign=True)
    if members := [function for function in functions if group.lower() in function.groups]:
        return members
    groups = sorted({name for function in functions for name in function.groups})
    raise FnError(f"no group `{group}`; the groups are {', '.join(groups) or 'none yet'}")


def find(index: Index, reference: str) -> Function:
    """The function with this id, or the only one with this name."""
    spelt = reference.encode(errors="replace").decode()
    exact = product(_BY_PRECEDENCE, ("id = ?1", "name = ?1", "symbol = ?1"))
    as_a_member = product(_BY_PRECEDENCE, ["substr(symbol, -length(?1) - 1) = '.' || ?1"])
    for among, condition in (*exact, *as_a_member):
        query = f"{_SELECT} WHERE {condition} AND {among} ORDER BY id"
        rows = index.db.execute(query, (spelt,)).fetchall()
        if len(rows) == 1:
            return _functions(index, rows)[0]
        if rows:
            listed = ", ".join(row[1] for row in rows[:10]) + (", ..." if len(rows) > 10 else "")
            raise FnError(f"{len(rows)} functions are named `{reference}`; use an id: {listed}")
    library, _, name = spelt.partition(":")
    rows = index.db.execute(f"{_SELECT} WHERE library = ? AND name = ?", (library, name)).fetchall()
    if len(rows) == 1:
        return _functions(index, rows)[0]
    if nearest := nearest_ids(index, reference):
        raise FnError(f"no function `{reference}`; the nearest ids are {', '.join(nearest)}")
    raise FnError(f"no function `{reference}`; search with `fn match` or browse with `fn list`")


def find_own(index: Index, reference: str) -> Function:
    """Like `find`, for what goes into a committed file."""
    function = find(index, reference)
    if function.library:
        raise FnError(f"{function.id} is a library's, and your teammates may not have that")
    if function.submodule:
        fix = f"add `{function.submodule}` to `include` in fn.toml"
        raise FnError(f"{function.id} is a submodule's, which a clone may lack; {fix}")
    return function


def nearest_ids(index: Index, reference: str) -> list[str]:
    rows = index.db.execute("SELECT id, name FROM functions WHERE listed ORDER BY id").fetchall()
    by_spelling = {spelling: row[0] for row in rows for spelling in row}
    close = [by_spelling[s] for s in difflib.get_close_matches(reference[:200], by_spelling, n=6)]
    containing = [function_id for function_id, _ in rows if reference in function_id]
    return list(dict.fromkeys(close + containing))[:3]


def _functions(index: Index, rows: Iterable[tuple[Any, ...]]) -> list[Function]:
    area_of: dict[str, str] | None = None
    functions = []
    for details, *columns in rows:
        fields = dict(zip(COLUMNS, columns, strict=True))
        fields.update((key, _frozen(value)) for key, value in json.loads(details).items())
        fields.update((flag, bool(fields[flag])) for flag in FLAGS)
        if source := fields["library"] or fields["submodule"]:
            fields["groups"] = (slug(source.rpartition("/")[2]),)
        elif not fields["card"]:
            area_of = _areas(index) if area_of is None else area_of
            area = area_of.get(fields["path"].rpartition("/")[0])
            fields["groups"] = (area,) if area else ()
        functions.append(Function(**fields))
    return functions


def _areas(index: Index) -> dict[str, str]:
    """By folder. Only the listed functions shape them."""
    query = f"SELECT path FROM functions WHERE card = '' AND listed AND {OWN} ORDER BY path"
    by_path = areas.areas(path for (path,) in index.db.execute(query))
    return {path.rpartition("/")[0]: area for path, area in by_path.items()}


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
