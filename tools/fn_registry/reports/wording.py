"""The figures in words, the same in the terminal and on the monitor page."""

import json
from dataclasses import dataclass
from datetime import date

from fn_registry.reports.stats import Period, Stats
from fn_registry.usage_log import log

NONE = "-"


@dataclass(frozen=True, slots=True)
class Figure:
    label: str
    current: str
    previous: str
    change: str
    trend: str  # "better", "worse", or "" where neither holds


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def period(days: int) -> str:
    return "24 hours" if days == 1 else plural(days, "day")


def time_unit(seconds: float) -> tuple[str, int]:
    units = (("d", log.DAY), ("h", 3600), ("min", 60))
    return next((unit for unit in units if seconds >= 2 * unit[1]), ("s", 1))


def duration(seconds: float) -> str:
    name, size = time_unit(seconds)
    return f"{round(seconds / size, 1):g} {name}"


def value(key: str, amount: float | None) -> str:
    if amount is None:
        return NONE
    if key == "reg_percent":
        return f"{amount:.1f}%"
    return duration(amount) if key == "median_seconds_to_use" else f"{amount:,.0f}"


def measured(counted: Period, key: str) -> float | None:
    """None where the JSON says 0 only because nothing was logged."""
    unknown = counted.is_empty or (key == "reg_percent" and not counted.calls)
    return None if unknown else counted.as_json()[key]


def figures(stats: Stats) -> dict[str, Figure]:
    rows = (  # key, label, and the direction in which it gets better
        ("calls", "Shell calls", 0),
        ("registry_calls", "Calls that use the registry", 0),
        ("reg_percent", "Registry share", 1),
        ("violations", "Violations (rewrites)", -1),
        ("followed", "Followed by a use", 0),
        ("median_seconds_to_use", "Median time to use", -1),
    )
    changes = stats.change()
    found = {}
    for key, label, better in rows:
        gain = better * (changes[key] or 0)
        found[key] = Figure(
            label,
            current=value(key, measured(stats.current, key)),
            previous=value(key, measured(stats.previous, key)),
            change=_change(key, changes[key]),
            trend="better" if gain > 0 else "worse" if gain < 0 else "",
        )
    return found


def _change(key: str, amount: float | None) -> str:
    if not amount:
        return NONE if amount is None else "same"
    size = f"{abs(amount):.1f} points" if key == "reg_percent" else value(key, abs(amount))
    return f"{'+' if amount > 0 else '-'}{size}"


def mute_line(stats: Stats) -> str:
    """The setting that mutes the least heeded function and keeps those muted already."""
    ids = [*sorted(stats.muted), *(row["id"] for row in stats.never_followed()[:1])]
    return f"muted = {json.dumps(ids, ensure_ascii=False)}"


def log_notes(logging: bool, has_events: bool, skipped_lines: int) -> list[str]:
    """Why there is nothing to show, or less than there should be."""
    found = []
    if not logging:
        found.append(
            "The usage log is off, so nothing new is counted. Remove `log = false` from fn.toml"
            " to turn it on. `fn audit` works without it."
        )
    elif not has_events:
        found.append(
            "Nothing has been logged yet. `fn init` installs the hooks that log, and `fn doctor`"
            " checks them. Meanwhile, `fn audit` shows what was rewritten in past conversations."
        )
    if skipped_lines:
        found.append(f"Skipped {plural(skipped_lines, 'unreadable line')} of the log.")
    return found


def notes(stats: Stats, logging: bool, log_days: int) -> list[str]:
    """What a reader must know before trusting the comparison."""
    found = log_notes(logging, stats.log_start is not None, stats.skipped_lines)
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
