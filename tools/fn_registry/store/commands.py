"""Reads the tables of the commands that functions run, or stand for. Hook path."""

from __future__ import annotations

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from fn_registry.store.reader import Index

ANYWHERE = "*"  # the place of a tool whose operands are no folders
OPEN_PART = "__open_part__"  # in an instructed command, what its reader is to fill in
_MAX_COUNTED = 20_000
_MAX_RECIPES = 60  # for one tool; the shortest are the likeliest


def replaced(index: Index, programs: Iterable[str]) -> list[tuple[int, list[list[str]]]]:
    """Each function whose card replaces commands that start with one of these programs."""
    select = "SELECT function, commands FROM json_each(?) CROSS JOIN replaces ON program = value"
    rows = index.db.execute(select, (json.dumps(list(programs)),))
    return [(row, json.loads(commands)) for row, commands in rows]


def running(index: Index, tool: str, places: Iterable[str]) -> dict[int, str]:
    """The tasks and scripts that run a tool in one of these places, each with its jobs as JSON."""
    select = (
        "SELECT function, jobs FROM recipes WHERE function IN (SELECT function FROM json_each(?)"
        " CROSS JOIN recipe_tools ON tool = ? AND place = value LIMIT 1000)"
        f" ORDER BY length(jobs), function LIMIT {_MAX_RECIPES}"
    )
    spelt = tool.encode(errors="replace").decode()  # SQLite takes no lone surrogate
    return dict(index.db.execute(select, (json.dumps([*places, ANYWHERE]), spelt)))


def jobs_of(index: Index, row: int) -> list[dict[str, Any]]:
    """Empty for a function that is not written in shell."""
    found = index.db.execute("SELECT jobs FROM recipes WHERE function = ?", (row,)).fetchone()
    return json.loads(found[0]) if found else []


def has_instructed(index: Index) -> bool:
    return bool(index.db.execute("SELECT 1 FROM instructed LIMIT 1").fetchone())


def instructed(index: Index, tool: str) -> list[dict[str, Any]]:
    """The jobs with this tool that the instruction files tell an agent to type."""
    spelt = tool.encode(errors="replace").decode()
    rows = index.db.execute("SELECT job FROM instructed WHERE tool = ?", (spelt,))
    return [json.loads(job) for (job,) in rows]


def package_file(index: Index, name: str) -> str:
    """The manifest of the workspace's package of this name, or ""."""
    select = (
        "SELECT path FROM recipes CROSS JOIN functions f ON f.rowid = function"
        " WHERE kind = 'task' AND (module = ?1 OR module LIKE '@%/' || ?1) LIMIT 1"
    )
    return str((index.db.execute(select, (name,)).fetchone() or ("",))[0])


def share_of_code(index: Index, parts: Iterable[str], project: str) -> float:
    """How much of a project's code, in the language of these folders of it, they hold."""
    below = "FROM functions WHERE path > ?1 AND path < ?1 || char(1114111) AND kind != 'task'"
    count = f"SELECT lang, count(*) FROM (SELECT lang {below} LIMIT {_MAX_COUNTED}) GROUP BY lang"
    held: dict[str, int] = {}
    for part in parts:
        for lang, number in index.db.execute(count, (f"{part}/",)):
            held[lang] = held.get(lang, 0) + number
    if not held:
        return 0.0
    lang = max(held, key=held.__getitem__)
    whole = dict(index.db.execute(count, (project and f"{project}/",)))
    is_counted_in_full = 0 < sum(whole.values()) < _MAX_COUNTED
    return held[lang] / whole[lang] if is_counted_in_full and lang in whole else 0.0
