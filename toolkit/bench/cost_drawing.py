"""Scores against what a game costs, as an SVG that fills any width."""

import math
from collections.abc import Callable, Sequence
from html import escape
from typing import NamedTuple

from toolkit.exam import Ratings, Score, axis_for, level_title

_TOP, _FOOT, _HEIGHT = 14, 314, 360
_LEFT_PERCENT, _RIGHT_PERCENT = 22, 92
_LABEL_HEIGHT = 13


class Point(NamedTuple):
    place: int
    """In the table. It is drawn in the dot, where a name wouldn't fit."""
    name: str
    score: Score
    cost: float
    """Above 0."""


def cost_drawing(
    points: Sequence[Point], ratings: Ratings, unit: str, written: Callable[[float], str]
) -> str:
    """Costs differ by orders of magnitude, so their axis is logarithmic."""
    least, most = axis_for([point.score for point in points], ratings)
    powers = [math.log10(point.cost) for point in points]
    first = math.floor(min(powers))
    last = max(math.ceil(max(powers)), first + 1)

    def x(power: float) -> str:
        share = (power - first) / (last - first)
        return f"{_LEFT_PERCENT + share * (_RIGHT_PERCENT - _LEFT_PERCENT):.2f}%"

    def y(rating: float) -> int:
        share = min(max((rating - least) / (most - least), 0), 1)
        return round(_FOOT - share * (_FOOT - _TOP))

    parts = [
        f'<svg width="100%" height="{_HEIGHT}" font-size="12" fill="currentColor" role="group"'
        f' aria-label="Ratings against {unit}">'
    ]
    last_label = math.inf
    for level, rating in sorted(ratings.items(), key=lambda item: item[1]):
        at = y(rating)
        parts.append(f'<line class="rung" x1="50" x2="100%" y1="{at}" y2="{at}"/>')
        if last_label - at >= _LABEL_HEIGHT:
            parts.append(f'<text class="faint" y="{at + 4}">{level_title(level)}</text>')
            last_label = at
    parts.append(f'<line class="axis" x1="50" x2="100%" y1="{_FOOT}" y2="{_FOOT}"/>')
    for power in range(first, last + 1, math.ceil((last - first) / 3)):
        parts.append(
            f'<line class="axis" x1="{x(power)}" x2="{x(power)}" y1="{_FOOT}" y2="{_FOOT + 5}"/>'
            f'<text class="faint" x="{x(power)}" y="{_FOOT + 19}" text-anchor="middle">'
            f"{written(10**power)}</text>"
        )
    parts.append(f'<text x="57%" y="{_HEIGHT - 6}" text-anchor="middle">{unit}</text>')
    for point in points:
        across, score = x(math.log10(point.cost)), point.score
        parts.append(
            f'<g class="point"><title>{escape(point.name)}: {score}, {written(point.cost)}</title>'
            f'<line x1="{across}" x2="{across}" y1="{y(score.low)}" y2="{y(score.high)}"/>'
            f'<circle cx="{across}" cy="{y(score.rating)}" r="9"/>'
            f'<text x="{across}" y="{y(score.rating) + 4}">{point.place}</text></g>'
        )
    return "".join([*parts, "</svg>"])
