"""Why code that resembles a definition is still no finding. Hook path.

An example is a repository's files, then the files that a change writes. `BODY` stands for lines
that are worth sharing, the same each time, and `NUMBERS` for a long list.
"""

from __future__ import annotations

from fn_registry import languages
from fn_registry.languages.shared import conventions
from fn_registry.match.code import routes, thin
from fn_registry.match.veto import Veto
from fn_registry.terms import code_shape, code_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.code.evidence import Pair

_COPIED = 0.6  # of the existing shape: with more, a call of it does not explain the likeness
_VERBATIM = 0.85  # of the shape, both ways
_TABLE_TOKENS = 40
_DIGITS = "0123456789"


def _is_a_call(pair: Pair) -> bool:
    added, stored = pair.added, pair.stored
    is_copied = pair.evidence["shape covered"] > _COPIED
    calls_existing = not is_copied and _only_first_calls(stored.name, added.body, stored.body)
    return calls_existing or (
        added.is_whole and _only_first_calls(added.name, stored.body, added.body)
    )


def _only_first_calls(name: str, first: str, second: str) -> bool:
    """Where both do, it is recursion, or a library's function of that name."""
    return _calls(first, name) and not _calls(second, name)


def _calls(text: str, name: str) -> bool:
    before_calls = text.split(f"{name}(")[:-1]
    return any(not (before[-1:].isalnum() or before[-1:] == "_") for before in before_calls)


def _are_parallel(pair: Pair) -> bool:
    added, stored = pair.added, pair.stored
    is_async_form = conventions.is_async_form(added.name, added.body, stored.name, stored.body)
    return is_async_form or conventions.are_parallel(added.path, stored.path)


def _share_an_interface(pair: Pair) -> bool:
    added, stored = pair.added, pair.stored
    if not added.is_whole:
        return False
    # Not every language marks an override where it is defined.
    is_namesake_method = added.kind == "method" and added.name == stored.name
    if stored.overrides and (added.overrides or is_namesake_method):
        return True
    is_one_line = "\n" not in added.body.strip("{}\n")
    is_wrapper = is_namesake_method and is_one_line and _calls(added.body, added.name)
    if is_wrapper and stored.kind == "method":
        return True
    language = languages.for_path(added.path)
    is_verbatim = pair.evidence["shape both ways"] > _VERBATIM
    return not is_verbatim and bool(
        language and language.share_an_interface(added.symbol, stored.symbol)
    )


def _are_two_tables(pair: Pair) -> bool:
    tokens = pair.code.tokens
    is_table = len(tokens) > _TABLE_TOKENS and 2 * sum(t[0].isdigit() for t in tokens) > len(tokens)
    return is_table and pair.added.is_whole and pair.added.body != pair.stored.body


def _are_thin(pair: Pair) -> bool:
    added = pair.added
    return added.is_whole and thin.have_nothing_to_share(added.body, pair.stored.body, added.path)


def _are_alike_by_custom(pair: Pair) -> bool:
    added, stored = pair.added, pair.stored
    if not added.is_whole or _is_only_renumbered(pair):
        return False
    return conventions.are_alike_by_custom(added.path, added.symbol, stored.path, stored.symbol)


def _is_only_renumbered(pair: Pair) -> bool:
    """A number at the end of a name means nothing where the header and the body are the same."""
    added, stored = pair.added, pair.stored
    if added.path != stored.path or added.body != stored.body or added.name == stored.name:
        return False
    is_namesake = added.name.rstrip(_DIGITS) == stored.name.rstrip(_DIGITS)
    own_names = code_words.terms(f"{added.name} {stored.name}")
    return is_namesake and added.header ^ stored.header <= own_names


def _was_a_copy(pair: Pair) -> bool:
    """Whether the function around some new lines was like the stored one before."""
    if pair.added.is_whole or not pair.added.kept:
        return False
    old, theirs = code_shape.triples(pair.added.kept), pair.theirs.shape.keys()
    is_namesake = pair.added.name == pair.stored.name
    return len(old & theirs) > (0.2 if is_namesake else 0.4) * len(old | theirs)


def _is_marked(pair: Pair) -> bool:
    return not pair.added.distinct_lines.isdisjoint(range(pair.line, pair.end_line + 1))


_OLD, _NEW = "def first(size):BODY", "def second(size):BODY"
_OTHER = "def other(size):\n  log(size)"
_A_COPY = ({"a.py": _OLD}, {"b.py": _NEW})
_METHOD = "class {}:\n  {}\n  def first(self, size):BODY"
_ROUTE = (
    "def update_{0}({0}_id, fields):\n  {0} = find_{0}({0}_id)\n  if {0} is None:\n"
    "    raise HTTPException(404)\n  size = {0}.size:BODY"
)
_CODES = "def wide_codes():\n  return frozenset(NUMBERS)"
_FORWARDING = "def settle(epoch):\n  return ledger.close_batch(epoch, merchant)"


def _apart(old: str, new: str) -> tuple[dict[str, str], dict[str, str]]:
    return {"a.py": old}, {"b.py": new}


def _added_to(old: str, lines: str) -> tuple[dict[str, str], dict[str, str]]:
    return {"a.py": _OLD, "b.py": old}, {"b.py": f"{old}\n  {lines}:BODY"}


# Those that need only the two pieces of code. They hold for standing duplicates too.
VETOES = (
    Veto(
        "call",
        "one of the two calls the other",
        _is_a_call,
        stops=[({"a.py": "def first(size):\n  audit(second(size)):BODY"}, {"b.py": _NEW})],
        spares=[_A_COPY],
    ),
    Veto(
        "parallel",
        "they are two versions of an API, or one is the other's async form",
        _are_parallel,
        stops=[({"v1/a.py": _OLD}, {"v2/a.py": _NEW})],
        spares=[({"v1/a.py": _OLD}, {"v2/b.py": _NEW})],
    ),
    Veto(
        "route",
        "they are one route for two entities",
        lambda pair: routes.serve_two_entities(pair.added, pair.stored),
        stops=[({"users.py": _ROUTE.format("user")}, {"orders.py": _ROUTE.format("order")})],
        spares=[({"routes/users.py": _OLD}, {"routes/orders.py": _NEW})],
    ),
    Veto(
        "interface",
        "an interface sets the shape of both",
        _share_an_interface,
        stops=[_apart(_METHOD.format("A", "@override"), _METHOD.format("B", "@override"))],
        spares=[_apart(_METHOD.format("A", ""), _METHOD.format("B", ""))],
    ),
    Veto(
        "table",
        "they are two tables of numbers",
        _are_two_tables,
        stops=[_apart(_CODES, _CODES.replace("NUMBERS", "NUMBERS + [7]"))],
        spares=[_apart(_CODES, _CODES)],
    ),
    Veto(
        "thin",
        "they only get, set or pass on a value",
        _are_thin,
        stops=[_apart(_FORWARDING, _FORWARDING)],
        spares=[_A_COPY],
    ),
    Veto(
        "custom",
        "custom makes them alike, as it does overloads, opposites and twins for two platforms",
        _are_alike_by_custom,
        stops=[({"size_linux.py": _OLD}, {"size_windows.py": _OLD})],
        spares=[({"size_linux.py": _OLD}, {"web.py": _OLD})],
    ),
    Veto(
        "copy before",
        "the function was a copy before this change",
        _was_a_copy,
        stops=[_added_to(_OLD, "log(size)")],
        spares=[_added_to(_OTHER, "flush()")],
    ),
    Veto(
        "marked",
        "it is marked `fn:distinct`",
        _is_marked,
        stops=[_added_to(_OTHER, "# fn:distinct")],
        spares=[_apart(f"# fn:distinct\n{_OLD}", _NEW)],
    ),
)
