"""Where scores and levels lie across a drawing. Places are percentages, so it fits any width."""

from collections.abc import Sequence
from typing import NamedTuple

from toolkit.exam import Axis, Ratings, Score, axis_for, level_number

LOWEST_STEP, HIGHEST_STEP = 22, 120
"""The heights, in pixels, of the first and the last level on a staircase."""


class Rung(NamedTuple):
    number: int
    rating: int
    x: str
    height: int
    standing: str
    """`passed` if the whole interval is above it, `near` if it is inside, and else `ahead`."""


class Bar(NamedTuple):
    low: str
    at: str
    high: str
    width: str


class Scale:
    def __init__(self, scores: Sequence[Score], ratings: Ratings) -> None:
        self.axis: Axis = axis_for(scores, ratings)
        self.ratings = ratings

    def rungs(self, score: Score | None = None) -> list[Rung]:
        rise = (HIGHEST_STEP - LOWEST_STEP) / (len(self.ratings) - 1)
        return [
            Rung(
                number=level_number(level),
                rating=round(rating),
                x=self.axis.at(rating),
                height=round(LOWEST_STEP + rise * index),
                standing=_standing(rating, score),
            )
            for index, (level, rating) in enumerate(self.ratings.items())
        ]

    def bar(self, score: Score) -> Bar:
        axis = self.axis
        width = axis.percent(score.high) - axis.percent(score.low)
        return Bar(axis.at(score.low), axis.at(score.rating), axis.at(score.high), f"{width:.2f}%")


def _standing(rating: float, score: Score | None) -> str:
    if score is None or rating > score.high:
        return "ahead"
    return "passed" if rating < score.low else "near"
