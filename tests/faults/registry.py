"""A registry whose every function names its edition, so that a mix of two states shows."""

import sqlite3
from contextlib import closing

from tests.support import carded

SIZE = 24


def edition(number):
    tree = {}
    for n in range(SIZE):
        body = f"return value.encode('codec{number}x{n}')"
        tree |= carded(f"encode_{n}", f"group{n % 8}", body, description=f"Edition {number}.")
    return tree


def indexed_edition(path):
    """The one edition that the index holds whole, as SQLite sees it after any recovery."""
    with closing(sqlite3.connect(f"file:{path}?mode=rw", uri=True)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        query = "SELECT description, count(*) FROM functions GROUP BY description"
        [(description, count)] = db.execute(query).fetchall()
    assert count == SIZE
    return int(description.removeprefix("Edition ").removesuffix("."))
