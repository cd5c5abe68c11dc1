"""Keeps the tables of the commands that functions run, or stand for, in step with `functions`."""

import json
import sqlite3
from typing import Any, NamedTuple

from fn_registry import tasks
from fn_registry.core.function import Function
from fn_registry.shell import jobs, parser, tools
from fn_registry.store.commands import ANYWHERE
from fn_registry.tasks import steps
from fn_registry.terms.passages import SHELL_LANGUAGES

TABLES = """
-- The items of cards' `replaces`.
CREATE TABLE replaces (
    program TEXT NOT NULL,  -- of the first command
    commands TEXT NOT NULL,  -- JSON: the words of each
    function INTEGER NOT NULL
);
CREATE INDEX replaces_program ON replaces (program);
CREATE INDEX replaces_function ON replaces (function);

-- What each function that is written in shell does.
CREATE TABLE recipes (
    function INTEGER PRIMARY KEY,
    steps TEXT,  -- JSON: its own commands; only for a task or script
    calls INTEGER NOT NULL,  -- whether one of those may start another task or script
    jobs TEXT NOT NULL  -- JSON: the jobs, with calls followed; of a function, in brief
);

-- Finds the tasks and scripts that run a tool on a folder.
CREATE TABLE recipe_tools (
    tool TEXT, place TEXT, function INTEGER, PRIMARY KEY (tool, place, function)
) WITHOUT ROWID;
CREATE INDEX recipe_tools_function ON recipe_tools (function);
"""
_MAX_BODY_CHARS = 20_000


class Prepared(NamedTuple):
    replaces: list[tuple[str, str]]
    recipe: tuple[str | None, bool, str] | None


def prepare(function: Function) -> Prepared | None:
    replaces = []
    for text in function.replaces:
        if commands := [[each.program, *each.words[1:]] for each in parser.commands(text)]:
            replaces.append((commands[0][0], json.dumps(commands)))
    is_shell = function.kind == "task" or function.lang in SHELL_LANGUAGES
    if not (is_shell and function.body and function.listed):
        return Prepared(replaces, None) if replaces else None
    home = tasks.home(function.path) if function.kind == "task" else ""
    own = steps.of_shell(function.body[:_MAX_BODY_CHARS], home)
    if function.is_command and not function.library:
        return Prepared(replaces, (json.dumps(own), any("words" in each for each in own), "[]"))
    return Prepared(replaces, (None, False, json.dumps([_brief(step["job"]) for step in own])))


def _brief(job: dict[str, Any]) -> dict[str, Any]:
    """Only its arguments tell what a call of an API does."""
    whole = jobs.Job.of(job)
    brief = {"tool": whole.tool, "kind": whole.kind, "operands": whole.subcommands}
    return job if whole.method else brief


class CommandsWriter:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._added: set[int] = set()
        self._has_changed = False

    def add(self, rowid: int, prepared: Prepared) -> None:
        rows = ((*row, rowid) for row in prepared.replaces)
        self._db.executemany("INSERT INTO replaces VALUES (?, ?, ?)", rows)
        if prepared.recipe:
            self._db.execute("INSERT INTO recipes VALUES (?, ?, ?, ?)", (rowid, *prepared.recipe))
            if prepared.recipe[0]:
                self._added.add(rowid)
                self._has_changed = True

    def remove(self, rowid: int) -> None:
        self._db.execute("DELETE FROM replaces WHERE function = ?", (rowid,))
        if self._db.execute("DELETE FROM recipes WHERE function = ?", (rowid,)).rowcount:
            self._db.execute("DELETE FROM recipe_tools WHERE function = ?", (rowid,))
            self._has_changed = True

    def finish(self) -> None:
        """Follows calls again, since any task that has changed may be another's step."""
        if not self._has_changed:
            return
        rows = self._db.execute(
            "SELECT function, kind, path, runner, symbol, form, module, calls"
            " FROM recipes JOIN functions f ON f.rowid = function WHERE steps IS NOT NULL"
        ).fetchall()
        linker = steps.Linker((steps.Callable(*row[:-1]) for row in rows), _Steps(self._db))
        for rowid, kind, path, *_, calls in rows:
            if calls or rowid in self._added:
                self._set_jobs(rowid, linker.jobs_of(rowid), tasks.home(path) * (kind == "task"))

    def _set_jobs(self, rowid: int, found: list[dict[str, Any]], home: str) -> None:
        update = "UPDATE recipes SET jobs = ?1 WHERE function = ?2 AND jobs != ?1"
        if not self._db.execute(update, (json.dumps(found), rowid)).rowcount:
            return
        is_all_chores = all(each["kind"] in (tools.CHORE, tools.LOOK) for each in found)
        rows = {
            (job.tool, place, rowid)
            for job in map(jobs.Job.of, found)
            if job.kind != tools.CHORE or is_all_chores
            for place in ((home, job.folder, *job.operands) if job.is_on_paths else (ANYWHERE,))
        }
        self._db.execute("DELETE FROM recipe_tools WHERE function = ?", (rowid,))
        self._db.executemany("INSERT INTO recipe_tools VALUES (?, ?, ?)", sorted(rows))


class _Steps(dict[int, list[steps.Step]]):
    """Each function's steps, read when first asked for."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def __missing__(self, rowid: int) -> list[steps.Step]:
        row = self._db.execute("SELECT steps FROM recipes WHERE function = ?", (rowid,)).fetchone()
        self[rowid] = json.loads(row[0])
        return self[rowid]
