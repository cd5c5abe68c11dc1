"""How rare each term is in everyday work. Only the indexer reads this; hooks get it from the index.

`make fit` writes the table.
"""

import math
from functools import cache
from pathlib import Path

from fn_registry.terms.passage import RAREST_SHARE

TABLE = Path(__file__).with_name("background.tsv")


@cache
def shares() -> dict[str, tuple[float, float]]:
    """The share of everyday commands, and of definitions in ordinary code, that have each term."""
    rows = (line.split("\t") for line in TABLE.read_text(encoding="utf-8").splitlines()[1:])
    return {term: (int(commands) / 10_000, int(code) / 10_000) for term, commands, code in rows}


def rarities() -> dict[str, float]:
    """From 0 for a term that is everywhere. A term that is not listed has 1."""
    return {
        term: round(math.log(max(*pair, RAREST_SHARE)) / math.log(RAREST_SHARE), 3)
        for term, pair in shares().items()
    }
