"""The monitor: one self-contained page."""

import os
from collections import Counter
from datetime import datetime
from pathlib import Path
from typing import Any

from fn_registry.core import files, state
from fn_registry.core.errors import FnError
from fn_registry.core.function import Function
from fn_registry.core.repo import Repo
from fn_registry.indexer.workspace import Workspace
from fn_registry.render import templates
from fn_registry.reports import charts, gaps, wording
from fn_registry.reports.stats import Stats
from fn_registry.store import catalog
from fn_registry.usage_log import counts, log

CHARTED = ("reg_percent", "violations", "median_seconds_to_use")
TABLE_ROWS = 10
MARK = b'<meta name="generator" content="fn report">'


def render(workspace: Workspace, stats: Stats) -> str:
    repo, config = workspace.repo, workspace.config
    tally = gaps.Tally(log.Events(repo))
    with workspace.index() as index:
        functions = catalog.load(index)
        found_gaps = tally.gaps(repo, index)
    return templates.render(
        templates.environment(repo, config),
        "report.html.j2",
        repository=os.path.basename(repo.root),
        made=f"{datetime.fromtimestamp(stats.now):%Y-%m-%d %H:%M}",
        period=wording.period(stats.days),
        both_periods=wording.period(2 * stats.days),
        size=f"{wording.plural(len(functions), 'function')} in the catalogue",
        notes=wording.notes(stats, config.log, config.log_days),
        none_text=wording.NONE,
        has_figures=not stats.is_empty,
        figures=wording.figures(stats),
        charts={key: charts.by_day(stats, key) for key in CHARTED},
        top=stats.current.top()[:TABLE_ROWS],
        rewritten=stats.rewritten()[:TABLE_ROWS],
        never_followed=stats.never_followed()[:TABLE_ROWS],
        mute_line=wording.mute_line(stats),
        gaps=[gap for gap in found_gaps if not gap.everyday][:TABLE_ROWS],
        groups=sorted(Counter(group for f in functions for group in f.groups).items()),
        catalogue=_catalogue(functions, counts.uses(repo)),
    )


def write(repo: Repo, page: str, out: Path | None = None, force: bool = False) -> Path:
    """By default into the folder that ignores itself, so that it is not committed by accident."""
    if out is None:
        repo.make_state_dir()
        usual = os.path.join(repo.state_dir, "report.html")
        state.write(repo, usual, page.encode(errors="replace"))
        return Path(usual)
    path = Path(os.path.expanduser(out))
    if (folder := repo.relative(os.path.abspath(path.parent))) is not None and path.is_symlink():
        files.require_inside(repo, os.path.join(folder, path.name))
    if path.exists() and not path.is_file():
        raise FnError("is not a file; give `--out` a file name such as report.html", str(path))
    if not force and _is_users_own(path):
        message = "was not written by `fn report`, so it is kept; use another `--out`, or `--force`"
        raise FnError(message, str(path))
    files.write_text(path, page)
    return path.resolve()


def _is_users_own(path: Path) -> bool:
    if not path.exists() or not path.stat().st_size:
        return False
    with path.open("rb") as file:
        return MARK not in file.read(1000)


def _catalogue(functions: list[Function], uses: Counter[str]) -> list[dict[str, Any]]:
    """The most used first, then those with a card, then by id."""
    keys = ("id", "description", "signature", "usage", "path", "tags", "groups")
    ordered = sorted(functions, key=lambda f: (-uses[f.id], not f.card))
    return [{"uses": uses[f.id], **{key: getattr(f, key) for key in keys}} for f in ordered]
