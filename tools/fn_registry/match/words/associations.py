"""Words that programmers use for each other: a function named `shutdown` is said to `stop`.

`make fit` writes the table. A line has a stem, and after each tab a strength in tenths with the
stems that have it.
"""

import os

TABLE = os.path.splitext(__file__)[0] + ".tsv"

# The line that has, for a name's word, how unusual it is for a description to leave it out:
# one of `get_user` mostly lacks `get`, and seldom `user`.
SURPRISES = "*"
USUAL_SURPRISE = 0.8


def of(stems: list[str]) -> list[dict[str, float]]:
    """For each stem, the others and their strengths, up to 1."""
    with open(TABLE, "rb") as file:
        table = file.read()
    return [_on_line(table, stem) for stem in stems]


def _on_line(table: bytes, stem: str) -> dict[str, float]:
    found: dict[str, float] = {}
    if start := table.find(f"\n{stem}\t".encode(errors="replace")) + 1:
        for group in table[start : table.index(b"\n", start)].decode().split("\t")[1:]:
            tenths, *others = group.split()
            found |= dict.fromkeys(others, int(tenths) / 10)
    return found
