"""What one update of the index is asked for."""

from dataclasses import dataclass

from fn_registry.core.config import Config
from fn_registry.core.listing import Inventory
from fn_registry.core.repo import Repo
from fn_registry.indexer.library_copies import Shelf


@dataclass(frozen=True)
class Request:
    repo: Repo
    config: Config
    # Without one, what the index has of the user's libraries stays as it is.
    shelf: Shelf | None = None
    # `fn check` needs no tables of words or commands, which take a quarter of a first index.
    code_only: bool = False
    files: Inventory | None = None  # by default the work tree's

    @property
    def reading_settings(self) -> list[object]:
        """The settings that change what a file reads as, so that a change needs a rebuild."""
        return [list(self.config.include), self.config.runners]
