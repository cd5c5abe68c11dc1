"""The figures in words, the same in the terminal and on the monitor page."""

import json
from dataclasses import dataclass
from datetime import date

from fn_registry import clients
from fn_registry.indexer.workspace import Workspace
from fn_registry.reports import trends
from fn_registry.reports.stats import Period, Stats
from fn_registry.shell import quoting
from fn_registry.usage_log import log

NONE = "-"


@dataclass(frozen=True, slots=True)
class Figure:
    label: str
    current: str
    previous: str
    change: str
    verdict: str  # one of `trends`, or "" for a mere count

    @property
    def trend(self) -> str:
        return self.verdict if self.verdict in (trends.BETTER, trends.WORSE) else ""


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def share(part: int, whole: int) -> str:
    return f"{part / whole:.2%}" if whole else NONE


def period(days: int) -> str:
    return "24 hours" if days == 1 else plural(days, "day")


def day(moment: float | date) -> str:
    when = moment if isinstance(moment, date) else date.fromtimestamp(moment)
    return f"{when:%b} {when.day}"


def time_unit(seconds: float) -> tuple[str, int]:
    units = (("d", log.DAY), ("h", 3600), ("min", 60))
    return next((unit for unit in units if seconds >= 2 * unit[1]), ("s", 1))


def duration(seconds: float) -> str:
    name, size = time_unit(seconds)
    return f"{round(seconds / size, 1):g} {name}"


def value(key: str, amount: float | None) -> str:
    if amount is None:
        return NONE
    if key.endswith("_percent"):
        return f"{amount:.1f}%"
    if key == "rewrite_rate":
        return f"{amount:.1f}"
    return duration(amount) if key == "median_seconds_to_use" else f"{amount:,.0f}"


def measured(counted: Period, key: str) -> float | None:
    """None where the JSON says 0 only because nothing was logged."""
    unknown = counted.is_empty or (key == "reg_percent" and not counted.calls)
    return None if unknown else counted.as_json()[key]


def figures(stats: Stats) -> dict[str, Figure]:
    rows = (
        ("calls", "Commands", None),
        ("registry_calls", "Commands that reuse a function", None),
        ("reg_percent", "Commands that reuse", trends.of_reuse),
        ("command_rewrites", "Commands that rewrite a function", None),
        ("command_rewrite_percent", "Commands that rewrite", trends.of_command_rewrites),
        ("writes", "Writes of code", None),
        ("code_rewrites", "Writes that rewrite a function", None),
        ("code_rewrite_percent", "Writes that rewrite", trends.of_code_rewrites),
        ("review_findings", "Review findings looked at again", None),
        ("review_gone", "Gone by the next review", None),
        ("review_gone_percent", "Findings heeded", None),
        ("violations", "Rewrites of both kinds", None),
        ("rewrite_rate", "Rewrites per 100 commands", None),
        ("followed", "Rewrites followed by reuse", None),
        ("median_seconds_to_use", "Median time to reuse", trends.of_waits),
    )
    changes = stats.change()
    return {
        key: Figure(
            label,
            current=value(key, measured(stats.current, key)),
            previous=value(key, measured(stats.previous, key)),
            change=_change(key, changes[key]),
            verdict=trend(stats.current, stats.previous) if trend and changes[key] else "",
        )
        for key, label, trend in rows
    }


def _change(key: str, amount: float | None) -> str:
    if not amount:
        return NONE if amount is None else "same"
    size = f"{abs(amount):.1f} points" if key.endswith("_percent") else value(key, abs(amount))
    return f"{'+' if amount > 0 else '-'}{size}"


def mute_command(function_id: str) -> str:
    return f"fn mute {'-- ' * function_id.startswith('-')}{quoting.quote(function_id)}"


def mute_line(stats: Stats) -> str:
    """For users' own templates: the setting that also mutes the least heeded function."""
    ids = [*sorted(stats.muted), *(row["id"] for row in stats.never_followed()[:1])]
    return f"muted = {json.dumps(ids, ensure_ascii=False)}"


def log_notes(workspace: Workspace, has_events: bool, skipped_lines: int) -> list[str]:
    """Why there is nothing to show, or less than there should be."""
    found = []
    if not workspace.config.log:
        found.append(
            "The usage log is off, so nothing new is counted. Remove `log = false` from fn.toml"
            " to turn it on. `fn audit` works without it."
        )
    elif not has_events:
        found.append(
            f"Nothing has been logged yet. {_next_step(workspace)} Meanwhile, `fn audit` shows"
            " what was reused and rewritten in past conversations."
        )
    if skipped_lines:
        found.append(f"Skipped {plural(skipped_lines, 'unreadable line')} of the log.")
    return found


def _next_step(workspace: Workspace) -> str:
    if not (installed := clients.installed(workspace.repo)):
        return "`fn init` installs the hooks that log."
    return (
        f"The hooks are installed: start a new conversation here with {installed[0].title}, and"
        " its first command is counted. If you have had one, `fn doctor` finds why it was not."
    )


def notes(stats: Stats, workspace: Workspace) -> list[str]:
    """What a reader must know before trusting the comparison."""
    logging, log_days = workspace.config.log, workspace.config.log_days
    found = log_notes(workspace, stats.log_start is not None, stats.skipped_lines)
    if stats.log_start is None:
        return found
    if stats.current.is_empty and logging:
        found.append(
            f"Nothing was logged in the last {period(stats.days)}. `--days` looks further back,"
            " and `fn doctor` checks the hooks."
        )
    if stats.log_start >= stats.previous_start + log.DAY:
        found.append(_short_history(stats, stats.log_start, log_days))
    return found


def _short_history(stats: Stats, log_start: float, log_days: int) -> str:
    state = "has no data" if stats.previous.is_empty else "is incomplete"
    note = f"The log starts on {date.fromtimestamp(log_start)}, so the earlier window {state}."
    if log_days < 2 * stats.days:
        note += f" It is kept for {plural(log_days, 'day')} (`log_days` in fn.toml)."
    return note
