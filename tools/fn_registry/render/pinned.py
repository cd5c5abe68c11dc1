"""The functions that `pinned` in fn.toml keeps in the block."""

from collections.abc import Sequence

from fn_registry.core.errors import FnError
from fn_registry.core.function import Function
from fn_registry.core.repo import CONFIG_FILE
from fn_registry.render.ranking import TOP
from fn_registry.store import catalog
from fn_registry.store.reader import Index


def find(index: Index, references: Sequence[str]) -> tuple[list[Function], list[str]]:
    """The functions, and a warning for each reference that names none."""
    found, notes = {}, []
    for reference in references:
        try:
            function = catalog.find(index, reference)
            if function.library or function.submodule:
                raise FnError(
                    f"`{reference}` is another repository's, so no committed file lists it"
                )
            found[function.id] = function
        except FnError as error:
            notes.append(f"{CONFIG_FILE}: warning: `pinned`: {error.message}")
    if len(found) > TOP:
        message = f"`pinned` has {len(found)} functions, and the block lists {TOP}; take some out"
        raise FnError(message, CONFIG_FILE)
    return list(found.values()), notes


def among(top: Sequence[str], pinned: Sequence[str]) -> list[str]:
    """`top` with the missing ones in front. Its last others make room."""
    ids = [*(each for each in pinned if each not in top), *top]
    others = [each for each in ids if each not in pinned][: TOP - len(pinned)]
    return [each for each in ids if each in pinned or each in others]
