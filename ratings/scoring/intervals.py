"""Where a player's strength lies, by Glicko's update. Elo moves too slowly to say.

What each match shows is kept as two sums, so a match can be taken out again exactly.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ratings.scoring import elo

SPREAD_OF_NEWCOMERS = 350.0
_SLOPE = math.log(10) / 400
# The update is an approximation, and 1.96 deviations held only nine simulated players in ten.
_DEVIATIONS_FOR_95 = 2.4


class Estimate(NamedTuple):
    strength: float
    deviation: float


class Evidence(NamedTuple):
    weight: float
    """One over a variance."""
    lead: float
    """The weight, times how far above the starting rating it points."""


class Interval(NamedTuple):
    low: int
    high: int


def estimate_from(weight: float, lead: float) -> Estimate:
    precision = weight + SPREAD_OF_NEWCOMERS**-2
    return Estimate(elo.START + lead / precision, precision**-0.5)


def evidence_of(before: Sequence[Estimate], ranks: Sequence[int], own: int) -> Evidence:
    """What one match shows of one player. A foregone result, or an unknown rival, shows little."""
    strength, weight, surprise = before[own].strength, 0.0, 0.0
    for other, rival in enumerate(before):
        if other != own:
            trust = 1 / math.hypot(1, math.sqrt(3) * _SLOPE * rival.deviation / math.pi)
            expected = elo.expectation(trust * strength, trust * rival.strength)
            score = (ranks[own] < ranks[other]) + (ranks[own] == ranks[other]) / 2
            weight += (_SLOPE * trust) ** 2 * expected * (1 - expected)
            surprise += _SLOPE * trust * (score - expected)
    # One game's results against several rivals are not independent, as Elo's share also allows.
    share = 2 / len(before)
    return Evidence(share * weight, share * (surprise + weight * (strength - elo.START)))


def interval_around(rating: float, estimate: Estimate) -> Interval:
    """It holds the strength about 95 times in 100, and is stretched to hold the rating too."""
    margin = _DEVIATIONS_FOR_95 * estimate.deviation
    low, high = estimate.strength - margin, estimate.strength + margin
    return Interval(round(min(low, rating)), round(max(high, rating)))
