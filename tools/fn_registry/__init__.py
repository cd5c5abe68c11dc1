"""Tells coding agents what a repository already has, before they rewrite it."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec

__version__ = "0.2.0"


class _OldNames:
    """Python asks this last, so a hook never pays for the table."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if not name.startswith("fn_registry."):
            return None
        from fn_registry.old_names import find_spec

        return find_spec(name)


sys.meta_path.append(_OldNames)
