"""A repository with its settings: what every command but a hook starts from."""

import os
from dataclasses import dataclass
from typing import Self

from fn_registry import config
from fn_registry.index import update
from fn_registry.index.reader import Index
from fn_registry.repo import Repo


@dataclass(frozen=True)
class Workspace:
    repo: Repo
    config: config.Config

    @classmethod
    def find(cls, folder: str = os.curdir) -> Self:
        repo = Repo.find(folder)
        return cls(repo, config.load(repo))

    def refresh(self, rebuild: bool = False) -> update.Outcome:
        """Bring the index up to date."""
        return update.update(self.repo, self.config, rebuild)

    def index(self) -> Index:
        """Open the index as it is. Close it soon: an open reader makes the indexer wait."""
        return Index(self.repo.index_path, update.WAIT_SECONDS)
