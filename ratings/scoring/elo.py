"""Elo's arithmetic, for two players or more."""

import math
from collections.abc import Sequence

START = 1500.0
PROVISIONAL_MATCHES = 10
PROVISIONAL_K = 40
SETTLED_K = 20


def k_factor(matches_played: int) -> int:
    return PROVISIONAL_K if matches_played < PROVISIONAL_MATCHES else SETTLED_K


def expectation(rating: float, opponent: float) -> float:
    return 1 / (1 + math.pow(10, (opponent - rating) / 400))


def change(k: float, score: float, expected: float) -> float:
    return k * (score - expected)


def changes(ratings: Sequence[float], ranks: Sequence[int], ks: Sequence[float]) -> list[float]:
    """Each player meets every other. The lower rank wins, and equal ranks draw."""
    found = []
    for own, (rating, rank, k) in enumerate(zip(ratings, ranks, ks, strict=True)):
        others = [other for other in range(len(ratings)) if other != own]
        score = sum((rank < ranks[other]) + (rank == ranks[other]) / 2 for other in others)
        expected = sum(expectation(rating, ratings[other]) for other in others)
        found.append(change(k * 2 / len(ratings), score, expected))
    return found
