"""Tells a sample or a migration, whose copies are meant, from the product's code. Hook path."""

from __future__ import annotations

import os

from fn_registry.languages.shared import stand_alone
from fn_registry.store import code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.store.reader import Index


def stands_alone(index: Index, path: str) -> bool:
    """The index has code from such a folder only where `include` asks for it."""

    def is_indexed(folder: str) -> bool:
        return any(known.startswith(f"{folder}/") for known in code.paths(index))

    def is_package(folder: str) -> bool:
        return os.path.exists(os.path.join(index.root, folder, "__init__.py"))

    kind, folder = stand_alone.kind_of(path, is_package)
    return bool(kind) and not is_indexed(folder)
