"""Where ratings lie across a drawing, on the site and in a bench's report."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from toolkit.exam.score import Ratings, Score

_EDGE_PERCENT = 5
_PADDING, _MOST_BEYOND = 60, 450
"""In rating points: around all that is drawn, and past the last level, where a bar is cut."""


class Axis(NamedTuple):
    least: float
    most: float

    def percent(self, rating: float) -> float:
        share = min(max((rating - self.least) / (self.most - self.least), 0), 1)
        return _EDGE_PERCENT + share * (100 - 2 * _EDGE_PERCENT)

    def at(self, rating: float) -> str:
        return f"{self.percent(rating):.2f}%"

    def ticks(self) -> range:
        step = 250 if self.most - self.least < 1600 else 500
        return range(math.ceil(self.least / step) * step, math.floor(self.most) + 1, step)


def axis_for(scores: Sequence[Score], ratings: Ratings) -> Axis:
    weakest, strongest = min(ratings.values()), max(ratings.values())
    least = max(min([weakest, *(score.low for score in scores)]), weakest - _MOST_BEYOND)
    most = min(max([strongest, *(score.high for score in scores)]), strongest + _MOST_BEYOND)
    return Axis(least - _PADDING, most + _PADDING)
