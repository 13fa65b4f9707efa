"""How often a duel's verdict and interval are wrong: python -m benchmarks.duel_truth

Pairs' scores are drawn from known chances, and judged by the duel's own code. Equal agents should
be told apart in under 5% of runs, and the interval should hold the true score in 95%.
"""

import argparse
import sys
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from benchmarks.bot_games import above_zero
from toolkit.duel.evidence import Evidence

SCORES = (0, 0.25, 0.5, 0.75, 1)
EQUAL = {
    "equal, no draws": (25, 0, 50, 0, 25),
    "equal, some draws": (16, 16, 36, 16, 16),
    "equal, many draws": (0.25, 9, 81.5, 9, 0.25),
    "equal, the seat decides": (2, 0, 96, 0, 2),
    "equal, the opening decides": (50, 0, 0, 0, 50),
    "equal, rare routs": (20, 0, 0, 40, 0),
}
UNEQUAL = {
    "55%": (20.25, 0, 49.5, 0, 30.25),
    "70%, some draws": (4, 8, 28, 24, 36),
    "90%": (1, 0, 18, 0, 81),
    "98%": (0.04, 0, 3.92, 0, 96.04),
    "90%, in whole pairs": (10, 0, 0, 0, 90),
    "never loses, many draws": (0, 0, 81, 18, 1),
}
"""The weights of a pair's five scores."""
PAIRS = (2, 5, 10, 25, 100)


class Errors(NamedTuple):
    """Shares of the runs."""

    told_apart: float
    missed_truth: float


def simulate(weights: Sequence[float], pairs: int, runs: int, *, until_sure: bool) -> Errors:
    chance = Random(f"{weights} {pairs}")
    truth = sum(s * w for s, w in zip(SCORES, weights, strict=True)) / sum(weights)
    told_apart = missed = 0
    for _run in range(runs):
        evidence = Evidence(is_sequential=until_sure)
        for number, score in enumerate(chance.choices(SCORES, weights, k=pairs)):
            evidence.add(score, number)
            if until_sure and evidence.is_settled:
                break
        low, high = evidence.interval
        told_apart += evidence.verdict in ("stronger", "weaker")
        missed += not low <= truth <= high
    return Errors(told_apart / runs, missed / runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=above_zero, default=1000, help="of each fixed length")
    parser.add_argument("--sure-runs", type=above_zero, default=200, help="with --until-sure")
    asked = parser.parse_args()
    print(
        f"{'told apart / truth held, by pairs':34}", *(f"{n:>13}" for n in [*PAIRS, "until sure"])
    )
    has_failed = False
    for name, weights in (EQUAL | UNEQUAL).items():
        row = [simulate(weights, pairs, asked.runs, until_sure=False) for pairs in PAIRS]
        row.append(simulate(weights, 5000, asked.sure_runs, until_sure=True))
        cells = (f"{apart:6.1%}/{1 - missed:6.1%}" for apart, missed in row)
        print(f"{name:34}", *cells, flush=True)
        has_failed |= any(missed > 0.05 for _apart, missed in row)
    sys.exit(has_failed)


if __name__ == "__main__":
    main()
