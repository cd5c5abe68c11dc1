"""A repository with its settings: what every command but a hook starts from."""

import os
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from fn_registry.clients.shared import conversation, record
from fn_registry.core import config, listing, state
from fn_registry.core.errors import FnError
from fn_registry.core.problems import Problem
from fn_registry.core.repo import Repo
from fn_registry.indexer import libraries, update
from fn_registry.store.reader import Index, NoIndexError
from fn_registry.tasks.manifests import UNPARSABLE
from fn_registry.usage_log import log


@dataclass(frozen=True)
class Workspace:
    repo: Repo
    config: config.Config
    code_only: bool = False  # for `fn check`, which can do with less of the index
    compared: tuple[str, ...] | None = None  # the files that such a check is about

    @classmethod
    def find(cls, folder: str = os.curdir) -> Self:
        repo = Repo.find(folder)
        return cls(repo, config.load(repo))

    def refresh(self, rebuild: bool = False, is_asked: bool = True) -> update.Outcome:
        """Bring the index up to date."""
        shelf = None if self.code_only else libraries.gather(self.repo)
        outcome = update.update(
            self.repo, self.config, rebuild, shelf, self.code_only, self.compared
        )
        # Tidying the shared folder, which may be read-only, must not fail a command.
        with suppress(OSError, FnError):
            if is_asked and not os.path.exists(self.repo.asked_mark):
                state.write(self.repo, self.repo.asked_mark, b"")
            log.prune(self.repo, self.config.log_days)
            conversation.prune(self.repo)
            if not listing.under_pre_commit():  # whose fn is a private copy
                record.renew_if_lost(self.repo)
        return outcome

    def refresh_for_reading(self) -> list[Problem]:
        """Returns the broken cards and task files, and missing libraries.

        On a full or read-only disk the last index has to do."""
        try:
            # A problem with no path is a library's.
            return [
                p
                for p in self.refresh().problems
                if p.severity == "error" or not p.path or p.message.startswith(UNPARSABLE)
            ]
        except update.UnwritableError as error:
            try:
                self.index().close()
            except (NoIndexError, sqlite3.DatabaseError):
                raise error from None
            return [Problem(error.path, 0, "warning", f"may be out of date: it {error.message}")]

    def moved(self, ids: Iterable[str]) -> dict[str, str]:
        """The new id of each function among these that was moved or renamed in git."""
        from fn_registry.indexer import moves

        wanted = {each for each in ids if ":" not in each}  # a library has its own history
        with self.index() as index:
            gone = wanted - {entry.id for entry in index.by_id(wanted)}
        places = moves.follow(self.repo, self.config, gone)
        if not places:
            return {}
        with self.index() as index:
            there = index.by_path({path for path, _ in places.values()}, unlisted=True)
        ids_by_place = {(entry.path, entry.name): entry.id for entry in reversed(there)}
        arrived = ((old, ids_by_place.get(place)) for old, place in places.items())
        return {old: new for old, new in arrived if new}

    def events(self, since: float = 0.0) -> log.Events:
        """The usage log, with each function under the id that it has today."""
        events = log.Events(self.repo, since)
        events.renamed = self.moved(
            {i for event in events for i in (*event.used, event.match) if i}
        )
        return events

    def index(self) -> Index:
        """Open the index as it is. Close it soon: an open reader makes the indexer wait."""
        return Index.of(self.repo, update.WAIT_SECONDS, self.code_only)
