"""The levels' ratings, fitted to the tallies of their games with each other."""

import json
from collections.abc import Sequence
from functools import cache
from math import exp, log
from pathlib import Path
from typing import NamedTuple

from engine.bots.levels import LEVELS
from engine.catalogue import form_named

TALLIES = Path(__file__).with_name("tallies")
"""A file for each form, which benchmarks/calibrate_levels.py writes."""
ANCHOR, ANCHOR_RATING = "level-4", 1500
ELO_PER_LOG_ODDS = 400 / log(10)
_SWEEPS = 60


class Tally(NamedTuple):
    """The games between two levels, from the higher one's side."""

    higher: str
    lower: str
    won: int
    drawn: int
    lost: int


def level_ratings(name: str) -> dict[str, int]:
    """Each level's rating in a form's latest rules, on the Elo scale. Weakest first."""
    return dict(_rounded_ratings(form_named(name).name))


def tallies_of(form: str) -> list[Tally]:
    kept = json.loads((TALLIES / f"{form}.json").read_text(encoding="utf-8"))
    return [Tally(**tally) for tally in kept["tallies"]]


def fit(tallies: Sequence[Tally]) -> dict[str, float]:
    """Bradley and Terry's model, by Newton's method on each gap between neighbours in turn.

    A draw is half a win. Each pair is given one more, so that a clean sweep has a finite gap.
    """
    pairs = [
        (LEVELS.index(lower), LEVELS.index(higher), won + (drawn + 1) / 2, won + drawn + lost + 1)
        for higher, lower, won, drawn, lost in tallies
    ]
    gaps = [0.0] * (len(LEVELS) - 1)
    for _ in range(_SWEEPS):
        for gap in range(len(gaps)):
            surplus = variance = 0.0
            for low, high, points, games in pairs:
                if low <= gap < high:
                    expected = 1 / (1 + exp(-sum(gaps[low:high])))
                    surplus += points - games * expected
                    variance += games * expected * (1 - expected)
            gaps[gap] += max(-1.0, min(1.0, surplus / variance))
    anchor = sum(gaps[: LEVELS.index(ANCHOR)])
    return {
        level: ANCHOR_RATING + ELO_PER_LOG_ODDS * (sum(gaps[:index]) - anchor)
        for index, level in enumerate(LEVELS)
    }


@cache
def _rounded_ratings(form: str) -> dict[str, int]:
    return {level: round(rating) for level, rating in fit(tallies_of(form)).items()}
