"""From games against the levels to a rating on their scale, with a 95% interval."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypeAlias

import engine

Ratings: TypeAlias = Mapping[str, float]
"""By level, as `engine.level_ratings` gives them."""

PRIOR_RATING = 1500
PRIOR_SPREAD = 700
"""A standard deviation. It weighs a quarter of one even game, and keeps a clean sweep finite."""

_PER_POINT = math.log(10) / 400
_DROP_AT_95 = 1.96**2 / 2
_REACH = 8 * PRIOR_SPREAD
_LEAST_VARIANCE_SHARE = 0.5


class Outcome(NamedTuple):
    """One finished game. The agent's points are 1, 0.5 or 0."""

    level: str
    points: float


class Score(NamedTuple):
    rating: int
    low: int
    high: int
    games: int
    beyond: str | None
    """Such as "above level 8", where no level is near enough for the number to mean much."""

    @property
    def margin(self) -> int:
        return round((self.high - self.low) / 2)

    def __str__(self) -> str:
        return self.beyond or f"{self.rating} ± {self.margin}"


def score_of(outcomes: Iterable[Outcome], ratings: Ratings) -> Score:
    """The likeliest rating by Elo's curve, and those that a likelihood-ratio test can't rule out.

    With no games it is the prior alone.
    """
    counts = Counter(outcomes)

    def log_chance(rating: float) -> float:
        total = -(((rating - PRIOR_RATING) / PRIOR_SPREAD) ** 2) / 2
        for (level, points), count in counts.items():
            lead = _PER_POINT * (rating - ratings[level])
            total += count * (points * lead - math.log1p(math.exp(lead)))
        return total

    best = _edge(lambda at: log_chance(at + 0.5) > log_chance(at - 0.5), -_REACH, _REACH)
    floor = log_chance(best) - _DROP_AT_95 * _variance_share(counts, best, ratings)
    low, high = (
        _edge(lambda at: log_chance(at) > floor, best, best + reach) for reach in (-_REACH, _REACH)
    )
    rating = round(best)
    return Score(rating, round(low), round(high), counts.total(), beyond(rating, ratings))


def level_number(level: str) -> int:
    return engine.LEVELS.index(level) + 1


def level_title(level: str) -> str:
    return level.replace("-", " ")


def _variance_share(counts: Counter[Outcome], rating: float, ratings: Ratings) -> float:
    """Draws make a score vary less than wins and losses alone would, which narrows the interval."""
    variance = 1.0  # Four imagined decisive games keep a few early draws from counting for much.
    draws = 0
    for (level, points), count in counts.items():
        expected = 1 / (1 + math.exp(_PER_POINT * (ratings[level] - rating)))
        variance += count * expected * (1 - expected)
        draws += count * (points == 0.5)
    return max(1 - draws / 4 / variance, _LEAST_VARIANCE_SHARE)


def beyond(rating: int, ratings: Ratings) -> str | None:
    # The lowest level moves at random, so the scale of skill starts at the next.
    _, lowest, *_, highest = engine.LEVELS
    if rating > ratings[highest]:
        return f"above {level_title(highest)}"
    return f"below {level_title(lowest)}" if rating < ratings[lowest] else None


def _edge(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    while abs(outside - inside) > 0.05:
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return inside
