"""The geometry of the charts, in percent, so that they fit any width and their text keeps its size."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from healbot.monitor.overview import Week

_GAP = 0.24  # of a week's width
_LABELS = 4
_FEWEST_DAYS = 15

Ticks = Sequence[tuple[int, float]]  # a count, and its distance from the top


@dataclass(frozen=True, slots=True)
class Bar:
    week: Week
    x: float
    width: float
    healbot: float  # heights
    people: float
    labelled: bool


@dataclass(frozen=True)
class BarChart:
    bars: Sequence[Bar]
    ticks: Ticks


class Point(NamedTuple):
    day: date
    open: int
    x: float
    y: float


@dataclass(frozen=True)
class LineChart:
    points: Sequence[Point]
    step: float  # from one day to the next
    labels: Sequence[tuple[date, float]]
    ticks: Ticks

    @property
    def path(self) -> str:
        return " ".join(f"{point.x},{point.y}" for point in self.points)


def bar_chart(weeks: Sequence[Week]) -> BarChart:
    """`weeks` must hold a resolution."""
    top, ticks = _scale(max(week.total for week in weeks))
    slot, every = 100 / len(weeks), math.ceil(len(weeks) / _LABELS)
    bars = [
        Bar(
            week,
            x=round(slot * (index + _GAP / 2), 3),
            width=round(slot * (1 - _GAP), 3),
            healbot=round(100 * week.healbot / top, 3),
            people=round(100 * week.people / top, 3),
            labelled=index % every == 0 and len(weeks) - index >= every / 2,
        )
        for index, week in enumerate(weeks)
    ]
    return BarChart(bars, ticks)


def line_chart(counts: Sequence[tuple[date, int]]) -> LineChart:
    """`counts` has one for each day up to today."""
    top, ticks = _scale(max(1, *(count for _, count in counts)))
    today, span = counts[-1][0], max(len(counts), _FEWEST_DAYS) - 1

    def x(day: date) -> float:
        return round(100 - 100 * (today - day).days / span, 2)

    points = [Point(day, count, x(day), round(100 - 100 * count / top, 2)) for day, count in counts]
    days = (today - timedelta(round(span * part / (_LABELS - 1))) for part in reversed(range(_LABELS)))
    return LineChart(points, round(100 / span, 2), [(day, x(day)) for day in days], ticks)


def _scale(highest: int) -> tuple[int, Ticks]:
    """The top of the axis, and round numbers that reach it in at most five steps."""
    power = int(10 ** max(len(str(highest)) - 2, 0))
    step = next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor * 5 >= highest)
    top = math.ceil(highest / step) * step
    return top, [(count, round(100 - 100 * count / top, 3)) for count in range(0, top + 1, step)]
