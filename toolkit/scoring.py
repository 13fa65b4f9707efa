"""How much a match's score says about the players."""

import math
from statistics import NormalDist
from typing import NamedTuple


class ScoreInterval(NamedTuple):
    """Shares of the points on offer, from 0 to 1. A draw is half a point."""

    score: float
    low: float
    high: float


def score_interval(wins: int, draws: int, losses: int, confidence: float = 0.95) -> ScoreInterval:
    """The score, and where the score of an endless match probably lies.

    This is Agresti and Coull's interval with the variance of three outcomes: draws narrow it, and
    the imagined games that it adds keep a clean sweep from looking like certainty.
    """
    if min(wins, draws, losses) < 0:
        raise ValueError("A count of games cannot be negative.")
    if not 0 < confidence < 1:
        raise ValueError("The confidence lies between 0 and 1.")
    games = wins + draws + losses
    if not games:
        return ScoreInterval(0.5, 0.0, 1.0)
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    padded_wins, padded_games = wins + z * z / 2, games + z * z
    centre = (padded_wins + draws / 2) / padded_games
    variance = (padded_wins + draws / 4) / padded_games - centre * centre
    margin = z * math.sqrt(variance / padded_games)
    score = (wins + draws / 2) / games
    return ScoreInterval(score, max(0.0, centre - margin), min(1.0, centre + margin))
