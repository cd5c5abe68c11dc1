"""Bar charts, as percentages that the page lays out with plain CSS."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, time

from fn_registry.check.trend import Point
from fn_registry.reports import wording
from fn_registry.reports.stats import Stats
from fn_registry.usage_log import log

# Why a day with work has no figure.
_IDLE = "no commands"
_LACKS = {
    "code_rewrite_percent": "no code written",
    "review_gone_percent": "no findings to follow up",
    "median_seconds_to_use": "no reuse after a rewrite",
}


@dataclass(frozen=True, slots=True)
class Bar:
    day: str
    text: str
    height: float | None  # None: no figure that day, which is not the same as zero


@dataclass(frozen=True, slots=True)
class Chart:
    bars: list[Bar]
    top: str  # what a full-height bar stands for
    current_from: float  # where the current window starts, from the left


def by_day(stats: Stats, key: str) -> Chart:
    days = stats.each_day()
    amounts = [wording.measured(period, key) for _, period in days]
    top = _scale(key, max(filter(None, amounts), default=1))
    bars = [
        Bar(wording.day(day), wording.value(key, amount), round(100 * amount / top, 1))
        if amount is not None
        else Bar(wording.day(day), "no data" if of_day.is_empty else _LACKS.get(key, _IDLE), None)
        for (day, of_day), amount in zip(days, amounts, strict=True)
    ]
    left_edge = datetime.combine(days[0][0], time()).timestamp()
    current_from = 100 * (stats.current_start - left_edge) / (len(days) * log.DAY)
    return Chart(bars, wording.value(key, top), round(current_from, 1))


def of_trend(points: Sequence[Point]) -> Chart:
    top = _scale("lines", max(point.lines for point in points) or 1)

    def bar(point: Point) -> Bar:
        share = wording.share(point.lines, point.source_lines)
        text = f"{wording.plural(point.lines, 'line')}, {share} of the source"
        return Bar(point.date, text, round(100 * point.lines / top, 1))

    return Chart(list(map(bar, points)), wording.value("lines", top), 100.0)


def _scale(key: str, highest: float) -> float:
    """The next round number, in the unit that it will be shown in."""
    unit = wording.time_unit(highest)[1] if key == "median_seconds_to_use" else 1
    step = 10 ** max(0, math.floor(math.log10(highest / unit)))
    return float(math.ceil(highest / unit / step) * step * unit)
