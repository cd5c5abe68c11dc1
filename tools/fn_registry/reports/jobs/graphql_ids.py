"""The ids in a GraphQL query, as parameters: like those in an address, they are one day's."""

import re
from collections import Counter
from collections.abc import Iterator

from fn_registry.reports.jobs.pieces import Piece, Pieces, Values

_ID = re.compile(r'\b(number|id|[a-z]\w*Id): *"?((?<=")[^"$\s]+(?=")|\d+\b)')


def parameterised(query: str, queries: Values, expands: bool, pieces: Pieces) -> list[Piece]:
    """`queries` are those of all the job's calls."""
    others = {call: dict(_ids(text)) for call, text in queries.items()}
    found: list[Piece] = []
    at = 0
    for place, each in _ids(query):
        values = {call: ids[place][2] for call, ids in others.items() if place in ids}
        name = re.sub(r"(?=[A-Z])", "_", each[1])
        found += pieces.literal(query[at : each.start(2)], "", expands)
        found.append(pieces.parameter(name, values, f"the query's `{each[1]}`"))
        at = each.end(2)
    return found + pieces.literal(query[at:], "", expands)


def _ids(query: str) -> Iterator[tuple[tuple[str, int], re.Match[str]]]:
    """Each with its key, and how often that key has come."""
    seen: Counter[str] = Counter()
    for each in _ID.finditer(query):
        seen[each[1]] += 1
        yield (each[1], seen[each[1]]), each
