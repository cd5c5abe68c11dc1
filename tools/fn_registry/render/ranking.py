"""Chooses which functions the committed files show. Only plain `fn capabilities` does this."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from fn_registry.core.function import Function
from fn_registry.core.names import snake_case
from fn_registry.render import commands, helpers

TOP = 20
FRESH = 10

# Of the top: the commands' usual share, and what either list keeps however much the other is used.
_COMMANDS = 8
_AT_LEAST = 5
# Points below which a line is seldom worth its tokens.
_GOOD_COMMAND, _GOOD_HELPER = 1.5, 3.0
# Points off for each line that is already about the same file, job or verb.
_LIKE_AN_EARLIER = 1.0
_CANDIDATES = 100
_FOR_A_PATH = 1.0  # points; it takes the room of three names
_MOST_MAPPED = 400  # more never fit

# What a reviewer still gets through on the pages. The rest is found by `fn match` and `fn list`.
_CODE_ON_PAGES = 150
_COMMANDS_ON_PAGES = 50
_LARGEST_WHOLE_MODULE = 80
_SMALLEST_PAGE = 5  # where the pages are a selection; smaller ones share one
_SHARED_PAGE = "other"


@dataclass(frozen=True)
class Choice:
    top: Sequence[str] = ()
    fresh: Sequence[str] = ()
    mapped: Sequence[str] = ()  # further helpers, the best first, of which only the names show
    found: Mapping[str, str] = field(default_factory=dict)  # id -> the group whose page has it


@dataclass(frozen=True)
class Merits:
    """All by id."""

    uses: Mapping[str, int]
    references: Mapping[str, int]
    points: Mapping[str, float]  # as a command or a helper; none for what is neither

    def is_good(self, function: Function) -> bool:
        enough = _GOOD_COMMAND if function.is_command else _GOOD_HELPER
        return self.points.get(function.id, enough - 1) >= enough

    def by_points(self, functions: Iterable[Function]) -> list[Function]:
        rated = (function for function in functions if function.id in self.points)
        return sorted(rated, key=lambda function: (-self.points[function.id], function.id))


def is_typed(function: Function) -> bool:
    """Whether it belongs among the commands, as a card's shell function does."""
    return function.is_command or (bool(function.card) and function.lang == "bash")


def choose(
    functions: list[Function], merits: Merits, fresh: Sequence[str], given: set[str]
) -> Choice:
    """`given` are the commands that the block's own file has already."""
    current = [function for function in functions if not function.deprecated]
    top = _top([function for function in current if function.id not in given], merits)
    fresh_ids = set(fresh).difference(given, (function.id for function in top))
    new = _newest([function for function in current if function.id in fresh_ids], fresh, merits)
    found = [function for function in current if not function.card]
    in_block = [function for function in (*top, *new) if not function.card]
    shown = (
        *in_block,
        *_commands_on_pages(found, merits),
        *_code_on_pages(found, in_block, merits),
    )
    return Choice(
        [function.id for function in top],
        # Sorted, because the order of newness comes from file times, which differ between clones.
        sorted(function.id for function in new),
        [
            function.id
            for function in _further(current, [f for f in in_block if not f.is_command], merits)
        ],
        _pages_of(_unique(shown), is_selection=len(found) > _CODE_ON_PAGES),
    )


def _further(functions: list[Function], in_block: list[Function], merits: Merits) -> list[Function]:
    code = [f for f in functions if not f.is_command and f.has_source and f.symbol]
    proven = [f for f in code if f.card or (merits.uses.get(f.id) and f.id in merits.points)]
    proven.sort(key=lambda f: (-merits.uses.get(f.id, 0), -merits.references.get(f.id, 0), f.id))
    found = _for_their_room(merits.by_points(code), merits)
    # A name of several words twice is a twin for another platform, or a compiled copy.
    once: dict[str, Function] = {}
    for function in (*in_block, *proven, *found):
        name = function.symbol.rpartition(".")[2]
        once.setdefault(name if "_" in snake_case(name) else function.id, function)
    return _unique(proven, once.values())[:_MOST_MAPPED]


def _for_their_room(ranked: list[Function], merits: Merits) -> list[Function]:
    """A file's first name costs its path too, so it needs more points. The rest follow it."""
    opened: dict[str, float] = {}
    for function in ranked:
        opened.setdefault(function.path, merits.points[function.id] - _FOR_A_PATH)
    return sorted(ranked, key=lambda f: -min(merits.points[f.id], opened[f.path]))


def _pages_of(shown: list[Function], is_selection: bool) -> dict[str, str]:
    sizes = Counter(function.groups[0] for function in shown)
    small = {name for name, size in sizes.items() if size < _SMALLEST_PAGE and is_selection}
    return {f.id: _SHARED_PAGE if f.groups[0] in small else f.groups[0] for f in shown}


def _top(functions: list[Function], merits: Merits) -> list[Function]:
    """What is used, then cards, then the best commands and helpers that were found."""
    uses, references = merits.uses, merits.references
    proven = sorted(
        (f for f in functions if f.card or (uses.get(f.id) and not helpers.is_never_rewritten(f))),
        key=lambda f: (-uses.get(f.id, 0), not f.card, -references.get(f.id, 0), f.id),
    )
    rest = merits.by_points(f for f in functions if not f.card and not uses.get(f.id))
    tasks = _varied([f for f in rest if f.is_command], merits, commands.topics)
    code = _varied([f for f in rest if not f.is_command], merits, helpers.topics)
    good_tasks = [f for f, points in tasks if points >= _GOOD_COMMAND]
    good_code = [f for f, points in code if points >= _GOOD_HELPER]
    share = max(_COMMANDS - sum(map(is_typed, proven[:TOP])), 0)
    good = _unique(proven, good_tasks[:share], good_code, good_tasks)
    # A command that nothing describes or mentions is no advice, even where there is room.
    known = (f for f, _ in tasks if f.description or references.get(f.id))
    ranked = _unique(good, (f for f, _ in code), known)

    kept = _unique(
        [f for f in good if is_typed(f)][:_AT_LEAST],
        [f for f in good if not is_typed(f)][:_AT_LEAST],
        ranked,
    )
    kept_ids = {function.id for function in kept[:TOP]}
    return [function for function in ranked if function.id in kept_ids]


def _varied(
    ranked: list[Function], merits: Merits, topics: Callable[[Function], dict[str, float]]
) -> list[tuple[Function, float]]:
    """The best first, each with its points less those for being like an earlier one."""
    left = {function.id: (function, topics(function)) for function in ranked[:_CANDIDATES]}
    seen: Counter[str] = Counter()

    def points(function_id: str) -> float:
        likeness = sum(seen[topic] * weight for topic, weight in left[function_id][1].items())
        return merits.points[function_id] - _LIKE_AN_EARLIER * likeness

    chosen: list[tuple[Function, float]] = []
    while left and len(chosen) < TOP:
        best = max(left, key=points)
        chosen.append((left[best][0], points(best)))
        seen.update(left.pop(best)[1].keys())
    return chosen


def _newest(candidates: list[Function], fresh: Sequence[str], merits: Merits) -> list[Function]:
    """In a busy week, only those that would be worth a line at any age."""
    cards = sorted((f for f in candidates if f.card), key=lambda f: fresh.index(f.id))
    found = merits.by_points(f for f in candidates if not f.card)
    if len(cards) + len(found) > FRESH:
        found = list(filter(merits.is_good, found))
    return [*cards, *found][:FRESH]


def _commands_on_pages(found: list[Function], merits: Merits) -> list[Function]:
    ranked = merits.by_points(function for function in found if function.is_command)
    ranked.sort(key=lambda function: -merits.uses.get(function.id, 0))
    return ranked[:_COMMANDS_ON_PAGES]


def _code_on_pages(
    found: list[Function], in_block: list[Function], merits: Merits
) -> list[Function]:
    """The best helpers. A utility module comes whole, since half of one reads as all of it."""
    code = [function for function in found if not function.is_command]
    if len(code) <= _CODE_ON_PAGES:
        return code
    by_path = defaultdict(list)
    for function in code:
        by_path[function.path].append(function)
    modules = {path: each for path, each in by_path.items() if _is_utility_module(each, merits)}

    def mean_points(part: list[Function]) -> float:
        return sum(merits.points.get(function.id, 0.0) for function in part) / len(part)

    single = [[f] for f in code if f.path not in modules and merits.is_good(f)]
    parts = sorted([*modules.values(), *single], key=lambda part: (-mean_points(part), part[0].id))
    used = sorted((f for f in code if merits.uses.get(f.id)), key=lambda f: -merits.uses[f.id])
    shown = {f.id: f for each in in_block for f in modules.get(each.path, ()) if not f.is_command}
    for part in (*(modules.get(f.path, [f]) for f in used), *parts):
        if len(shown) >= _CODE_ON_PAGES:
            break
        shown.update((function.id, function) for function in part)
    return list(shown.values())


def _is_utility_module(functions: list[Function], merits: Merits) -> bool:
    """By its name, or because most of it is good helpers."""
    good = sum(map(merits.is_good, functions))
    is_one = helpers.is_utility_module(functions[0].path) or (
        good >= 2 and good * 2 > len(functions)
    )
    return is_one and len(functions) <= _LARGEST_WHOLE_MODULE


def _unique(*lists: Iterable[Function]) -> list[Function]:
    return list({function.id: function for each in lists for function in each}.values())
