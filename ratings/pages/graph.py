"""A rating's history as a line, in a box of 100 by 100 that the page stretches."""

import math
from datetime import datetime
from typing import NamedTuple

from ratings.models import Rating

CHANGES_DRAWN = 300
ROUNDED_TO = 50


class Graph(NamedTuple):
    points: str
    ticks: tuple[int, int, int]
    """The ratings at the top, middle and bottom."""
    first: int
    since: datetime
    until: datetime


def graph_of(rating: Rating) -> Graph | None:
    changes = list(rating.changes.order_by("-pk")[:CHANGES_DRAWN])[::-1]
    if not changes:
        return None
    values = [changes[0].after - changes[0].amount, *(change.after for change in changes)]
    low = math.floor((min(values) - 5) / ROUNDED_TO) * ROUNDED_TO
    high = math.ceil((max(values) + 5) / ROUNDED_TO) * ROUNDED_TO
    points = " ".join(
        f"{100 * step / len(changes):.1f},{100 * (high - value) / (high - low):.1f}"
        for step, value in enumerate(values)
    )
    ticks = (high, (high + low) // 2, low)
    return Graph(points, ticks, round(values[0]), changes[0].at, changes[-1].at)
