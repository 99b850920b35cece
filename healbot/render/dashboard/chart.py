"""The geometry of the weekly chart, in percent, so that it fits any width and its text keeps its size."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from healbot.monitor.overview import Week

_GAP = 0.24  # of a week's width
_LABELS = 5


@dataclass(frozen=True, slots=True)
class Bar:
    week: Week
    x: float
    width: float
    healbot: float  # heights
    people: float
    labelled: bool


@dataclass(frozen=True)
class Chart:
    bars: Sequence[Bar]
    ticks: Sequence[tuple[int, float]]  # a count, and its distance from the top


def chart_of(weeks: Sequence[Week]) -> Chart:
    """`weeks` must hold a resolution."""
    highest = max(week.total for week in weeks)
    step = _step(highest)
    top = math.ceil(highest / step) * step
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
    return Chart(bars, [(count, round(100 - 100 * count / top, 3)) for count in range(0, top + 1, step)])


def _step(highest: int) -> int:
    """A round number that reaches the highest bar in at most five steps."""
    power = int(10 ** max(len(str(highest)) - 2, 0))
    return next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor * 5 >= highest)
