"""The functions of the last seven days, newest first."""

import os
from contextlib import suppress
from datetime import date, datetime, timedelta

from fn_registry.core import git
from fn_registry.core.function import Function
from fn_registry.core.repo import Repo
from fn_registry.indexer.history import Past
from fn_registry.store.writer import Store

WINDOW = timedelta(days=7)
_KEPT = 40  # enough for the block's ten, after those already among its top twenty


def fresh_ids(store: Store, repo: Repo, untracked: set[str]) -> list[tuple[str, str]]:
    """Each id with the last day it is fresh on, so that hooks need no new index to drop it."""
    today = date.today()
    past = _a_week_ago(repo, untracked)
    candidates = store.dated((today - WINDOW).isoformat(), past.changed_files if past else ())
    tomorrow = (today + timedelta(days=1)).isoformat()  # it is that already in some time zone
    fresh = [function for function in candidates if "" < function.created <= tomorrow]
    if past:
        fresh += past.lacks([function for function in candidates if not function.created])
    modified = {origin: _modified(repo, origin) for origin in {f.origin for f in fresh}}

    def day(function: Function) -> date:
        if function.created:
            return date.fromisoformat(function.created)
        return min(today, max(date.fromtimestamp(modified[function.origin]), today - WINDOW))

    # Cards first: a few that someone curated say more than the week's every new helper.
    fresh.sort(key=lambda f: (not f.card, today - day(f), -modified[f.origin], f.id))
    return [(function.id, (day(function) + WINDOW).isoformat()) for function in fresh[:_KEPT]]


def _a_week_ago(repo: Repo, untracked: set[str]) -> Past | None:
    """HEAD stands in where the clone does not reach that far."""
    if commit := git.last_commit_before(repo, datetime.now().astimezone() - WINDOW):
        with suppress(git.NotInCloneError):
            return Past(repo, commit, untracked)
    head = git.head(repo)
    return Past(repo, head, untracked) if head else None


def _modified(repo: Repo, path: str) -> float:
    try:
        return os.path.getmtime(repo.path(path))
    except OSError:
        return 0.0
