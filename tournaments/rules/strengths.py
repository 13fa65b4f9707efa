"""Ratings within one event: the strengths that best explain all its games, in any order."""

from collections import defaultdict
from collections.abc import Iterable
from math import exp, log, sqrt
from typing import NamedTuple

MIDDLE = 1500
POINTS_PER_LOGIT = 400 / log(10)
# Before any game a rating is taken to be this near the middle, so a clean sweep stays finite.
PRIOR_DEVIATION = 400 / POINTS_PER_LOGIT
DEVIATIONS_FOR_95 = 1.96
MOST_PASSES = 200
SETTLED = 1e-3


class Strength(NamedTuple):
    rating: int
    low: int
    high: int
    games: int


def strengths(games: Iterable[tuple[int, int, float]]) -> dict[int, Strength]:
    """Each game is two players and the first one's score. It is a Bradley-Terry fit."""
    met = defaultdict[int, defaultdict[int, int]](lambda: defaultdict(int))
    scored = defaultdict[int, float](float)
    for a, b, score in games:
        met[a][b] += 1
        met[b][a] += 1
        scored[a] += score
        scored[b] += 1 - score
    logits, information = dict.fromkeys(met, 0.0), dict.fromkeys(met, 0.0)
    for _pass in range(MOST_PASSES if met else 0):
        before = dict(logits)
        for key, opponents in met.items():
            information[key] = PRIOR_DEVIATION**-2
            surplus = scored[key] - logits[key] * information[key]
            for other, times in opponents.items():
                chance = 1 / (1 + exp(logits[other] - logits[key]))
                surplus -= times * chance
                information[key] += times * chance * (1 - chance)
            logits[key] += max(-1, min(1, surplus / information[key]))
        mean = sum(logits.values()) / len(logits)
        logits = {key: logit - mean for key, logit in logits.items()}
        if max(abs(logits[key] - before[key]) for key in met) < SETTLED:
            break

    def strength(key: int) -> Strength:
        rating = round(MIDDLE + POINTS_PER_LOGIT * logits[key])
        margin = round(DEVIATIONS_FOR_95 * POINTS_PER_LOGIT / sqrt(information[key]))
        return Strength(rating, rating - margin, rating + margin, sum(met[key].values()))

    return {key: strength(key) for key in met}
