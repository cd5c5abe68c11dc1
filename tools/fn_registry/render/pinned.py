"""The functions that `pinned` in fn.toml keeps in the block."""

from collections.abc import Sequence

from fn_registry.core.errors import FnError
from fn_registry.core.function import Function
from fn_registry.core.repo import CONFIG_FILE
from fn_registry.indexer.workspace import Workspace
from fn_registry.render.ranking import TOP
from fn_registry.store import catalog


def find(workspace: Workspace) -> tuple[list[Function], list[str]]:
    """The functions, and a warning for each reference that names none."""
    moved = workspace.moved(workspace.config.pinned)
    found, warnings = {}, [f"`{old}` has moved; write `{new}`" for old, new in moved.items()]
    with workspace.index() as index:
        for reference in workspace.config.pinned:
            try:
                function = catalog.find(index, moved.get(reference, reference))
            except FnError as error:
                warnings.append(error.message)
                continue
            if function.library or function.submodule:
                warnings.append(f"`{reference}` is another repository's, so the block omits it")
            else:
                found[function.id] = function
    if len(found) > TOP:
        message = f"`pinned` has {len(found)} functions, and the block lists {TOP}; take some out"
        raise FnError(message, CONFIG_FILE)
    return list(found.values()), [f"{CONFIG_FILE}: warning: `pinned`: {w}" for w in warnings]


def among(top: Sequence[str], pinned: Sequence[str]) -> list[str]:
    """`top` with the missing ones in front. Its last others make room."""
    ids = [*(each for each in pinned if each not in top), *top]
    others = [each for each in ids if each not in pinned][: TOP - len(pinned)]
    return [each for each in ids if each in pinned or each in others]
