"""The monitor: one self-contained page."""

import os
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from fn_registry.check import marks, trend
from fn_registry.check import report as check
from fn_registry.check.standing import Group
from fn_registry.core import files, state, system
from fn_registry.core.errors import FnError, GitError, UsageError
from fn_registry.core.repo import Repo
from fn_registry.indexer import private_index
from fn_registry.indexer.workspace import Workspace
from fn_registry.match.code.sources import Sources
from fn_registry.render import templates
from fn_registry.reports import catalogue, charts, copies, gaps, wording
from fn_registry.reports.stats import Stats
from fn_registry.store import catalog

CHARTED = (
    *("code_rewrite_percent", "review_gone_percent", "command_rewrite_percent", "reg_percent"),
    *("median_seconds_to_use", "violations", "rewrite_rate"),
)
TABLE_ROWS = 10
DUPLICATE_ROWS, COPIES = 5, 4
MARK = b'<meta name="generator" content="fn report">'


def render(workspace: Workspace, stats: Stats, jobs: Sequence[gaps.Numbered] = ()) -> str:
    repo, events = workspace.repo, workspace.events()
    all_gaps = gaps.find(events, workspace, stats.current_start)
    found_gaps = [gap for gap in all_gaps if not gap.everyday][:TABLE_ROWS]
    tables = {
        "top": stats.current.top()[:TABLE_ROWS],
        "rewritten": stats.rewritten()[:TABLE_ROWS],
        "never_followed": stats.never_followed()[:TABLE_ROWS],
    }
    named = {row["id"] for rows in tables.values() for row in rows}
    with workspace.index() as index:
        everything = catalog.load(index, unlisted=True, foreign=True)
    # With those that a table names, so that each name there leads somewhere.
    listed = [f for f in everything if f.listed and not (f.library or f.submodule)]
    named.difference_update(function.id for function in listed)
    functions = [*listed, *(function for function in everything if function.id in named)]
    uses = Counter(function_id for event in events for function_id in event.uses)
    return templates.render(
        templates.environment(repo, workspace.config),
        "report.html.j2",
        repository=os.path.basename(repo.root),
        made=f"{datetime.fromtimestamp(stats.now):%Y-%m-%d %H:%M}",
        period=wording.period(stats.days),
        both_periods=wording.period(2 * stats.days),
        log_period=f"since {wording.day(stats.log_start or stats.now)}",
        size=f"{wording.plural(len(listed), 'function')} in the catalogue",
        notes=wording.notes(stats, workspace),
        none_text=wording.NONE,
        has_figures=not stats.is_empty,
        figures=wording.figures(stats),
        charts={key: charts.by_day(stats, key) for key in CHARTED},
        **tables,
        mute_line=wording.mute_line(stats),
        mute_commands={r["id"]: wording.mute_command(r["id"]) for r in tables["never_followed"]},
        gaps=found_gaps,
        last_seen={gap.pattern: wording.day(gap.last_seen) for gap in found_gaps},
        jobs=jobs[:TABLE_ROWS],
        **_of_duplicates(workspace),
        **_of_trend(workspace),
        groups=sorted(Counter(group for f in listed for group in f.groups).items()),
        catalogue=catalogue.entries(functions, uses),
        vocabulary=catalogue.vocabulary(functions),
        linked={function.id for function in functions},
    )


def _of_duplicates(workspace: Workspace) -> dict[str, Any]:
    groups, files = check.of_repository(workspace, ()).groups, Sources(workspace.repo)
    with private_index.copy(workspace) as index:
        kept_apart = marks.in_repository(index, files)
    return {
        "copies": copies.entries(groups, files),
        "folders": copies.folders(groups),
        "relations": Counter(group.relation for group in groups),
        "marks": kept_apart,
        "duplicates": list(map(_duplicate, groups[:DUPLICATE_ROWS])),
        "duplicates_summary": _duplicates_summary(groups),
    }


def _of_trend(workspace: Workspace) -> dict[str, Any]:
    try:
        found = trend.of(workspace)
    except (UsageError, GitError) as error:
        return {"trend": [], "trend_note": f"There is no trend: {error.message}."}
    return {
        "trend": found.points,
        "trend_chart": charts.of_trend(found.points),
        "trend_shares": [wording.share(point.lines, point.source_lines) for point in found.points],
        "trend_note": trend.SHALLOW * found.is_cut_short,
    }


def write(repo: Repo, page: str, out: Path | None = None, force: bool = False) -> Path:
    """By default into the folder that ignores itself, so that it is not committed by accident."""
    if out is None:
        state.prepare(repo)
        usual = system.join(repo.state_dir, "report.html")
        state.write(repo, usual, page.encode(errors="replace"))
        return Path(usual)
    path = Path(system.expanduser(out))
    if (folder := repo.relative(system.abspath(path.parent))) is not None and path.is_symlink():
        files.require_inside(repo, system.join(folder, path.name))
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


def _duplicate(group: Group) -> dict[str, Any]:
    more = max(len(group.members) - COPIES, 0)
    return {"members": group.members[:COPIES], "more": more, "lines": group.lines}


def _duplicates_summary(groups: Sequence[Group]) -> str:
    summary = "Functions that do the same job, in the code as it is today"
    if not groups:
        return summary
    lines = wording.plural(sum(group.lines for group in groups), "line")
    return f"{summary}: {wording.plural(len(groups), 'group')}, {lines} to save"
