"""Stacked bars. The drawing stretches to any width, so its words are HTML beside it."""

import math
from collections.abc import Callable, Mapping
from datetime import date

from django.utils.formats import date_format, number_format
from django.utils.translation import gettext as _

from portal.figures.period import ByDay, Period
from portal.figures.sections import Bar, Chart, Table

MOST_BARS = 92
# Whole numbers, which no language writes with a comma. The template's viewBox has this height.
HEIGHT, STEP = 900, 10


def whole(number: int) -> str:
    return number_format(number, force_grouping=True)


def bar_chart(
    title: str,
    period: Period,
    series: Mapping[str, ByDay],
    *,
    show: Callable[[int], str] = whole,
    is_level: bool = False,
) -> Chart:
    """A bar of several days has their sum, or for a level, their highest day."""
    days = period.days
    size = math.ceil(len(days) / MOST_BARS)
    spans = [days[first : first + size] for first in range(0, len(days), size)]
    if size > 1:
        how = _("the highest of each %d days") if is_level else _("%d days to a bar")
        title = f"{title} ({how % size})"
    stacks = [_stack(span, series, is_level) for span in spans]
    top = max(sum(value for value in stack if value > 0) for stack in stacks)
    bottom = min(sum(value for value in stack if value < 0) for stack in stacks)
    scale = HEIGHT / ((top - bottom) or 1)
    bars, rows = [], []
    for place, (span, stack) in enumerate(zip(spans, stacks, strict=True)):
        when, above, below = _dates(span), 0, 0
        for number, (name, value) in enumerate(zip(series, stack, strict=True)):
            upper = above + value if value > 0 else below
            above, below = above + max(value, 0), below + min(value, 0)
            if value:
                y, height = round((top - upper) * scale), max(6, round(abs(value) * scale))
                words = f"{when}, {name}: {show(value)}"
                bars.append(Bar(place * STEP + 1, min(y, HEIGHT - height), height, number, words))
        if any(stack):
            rows.append([when, *map(show, stack)])
    table = Table(title, [_("Dates"), *series], rows)
    width, zero = len(spans) * STEP, round(top * scale)
    return Chart(title, list(series), bars, width, zero, show(top), show(bottom), table)


def _stack(span: list[date], series: Mapping[str, ByDay], is_level: bool) -> list[int]:
    stacks = [[values[day] for values in series.values()] for day in span]
    return max(stacks, key=sum) if is_level else [sum(each) for each in zip(*stacks, strict=True)]


def _dates(span: list[date]) -> str:
    ends = dict.fromkeys([span[0], span[-1]])
    return " – ".join(date_format(day, "j M Y") for day in ends)
