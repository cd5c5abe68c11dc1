"""Chooses which functions the committed files show. Only plain `fn capabilities` does this."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from fn_registry.core.function import Function

TOP = 20
FRESH = 10

# What a reader still gets through. The rest is found by `fn match` and `fn list`.
_CODE_IN_ALL = 150
_CODE_PER_PAGE = 25
_COMMANDS_PER_PAGE = 40


@dataclass(frozen=True)
class Choice:
    top: Sequence[str] = ()
    fresh: Sequence[str] = ()
    found: Mapping[str, str] = field(default_factory=dict)  # id -> the group whose page has it


def choose(
    functions: list[Function],
    uses: Mapping[str, int],
    references: Mapping[str, int],
    fresh: Sequence[str],
) -> Choice:
    ranked = sorted(
        functions, key=lambda f: (-uses.get(f.id, 0), not f.card, -references.get(f.id, 0), f.id)
    )
    top = [function.id for function in ranked[:TOP]]
    # Sorted, because the order of newness comes from file times, which differ between clones.
    new = sorted([function_id for function_id in fresh if function_id not in top][:FRESH])

    found = [function for function in ranked if not function.card]
    commands = [function for function in found if function.is_command]
    code = [function for function in found if not function.is_command]
    if len(code) > _CODE_IN_ALL:
        used = [f for f in code if uses.get(f.id) or references.get(f.id)]
        code = _first_of_each_page(used, _CODE_PER_PAGE)[:_CODE_IN_ALL]
    commands.sort(key=lambda f: (-uses.get(f.id, 0), f.path.count("/")))
    listed = [function for function in found if function.id in (*top, *new)]
    shown = (*listed, *_first_of_each_page(commands, _COMMANDS_PER_PAGE), *code)
    return Choice(top, new, {function.id: function.groups[0] for function in shown})


def _first_of_each_page(functions: list[Function], limit: int) -> list[Function]:
    seen: Counter[str] = Counter()
    kept = []
    for function in functions:
        seen[function.groups[0]] += 1
        if seen[function.groups[0]] <= limit:
            kept.append(function)
    return kept
