"""Bar charts by day, as percentages that the page lays out with plain CSS."""

import math
from dataclasses import dataclass
from datetime import datetime, time

from fn_registry.reports import wording
from fn_registry.reports.stats import Stats
from fn_registry.usage_log import log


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
        Bar(wording.day(day), wording.value(key, amount), amount and round(100 * amount / top, 1))
        for (day, _), amount in zip(days, amounts, strict=True)
    ]
    left_edge = datetime.combine(days[0][0], time()).timestamp()
    current_from = 100 * (stats.current_start - left_edge) / (len(days) * log.DAY)
    return Chart(bars, wording.value(key, top), round(current_from, 1))


def _scale(key: str, highest: float) -> float:
    """The next round number, in the unit that it will be shown in."""
    unit = wording.time_unit(highest)[1] if key == "median_seconds_to_use" else 1
    step = 10 ** max(0, math.floor(math.log10(highest / unit)))
    return float(math.ceil(highest / unit / step) * step * unit)
