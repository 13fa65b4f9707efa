"""What given moves are worth beside the best, by the search that the levels play with."""

from collections.abc import Sequence
from contextlib import suppress
from statistics import fmean
from typing import NamedTuple

from engine.bots import strong
from engine.bots.lookahead import Lookahead, OutOfBudget
from engine.bots.thinking import Budget, Problem
from engine.values import Move


class Weighing(NamedTuple):
    """A worth runs from -1 to 1, and beyond only for a forced win or loss."""

    best: Move
    best_worth: float
    worths: list[float]
    depth: int


def weigh(problem: Problem, moves: Sequence[Move], positions: int) -> Weighing:
    """Every worth is exact, and from the same guesses and the same depth."""
    rules, view, seat, _, chance, _ = problem
    plan = rules.search_plan(view, seat)
    guesses = [rules.imagine(view, seat, chance) for _ in range(plan.guesses)]
    weighed = [strong.choose(problem, Budget.of_positions(positions // 2)), *moves]
    budget = Budget.of_positions(max(positions // 2, len(weighed) * len(guesses)))
    lookahead = Lookahead(rules, seat, len(rules.scores(guesses[0])), plan, budget)
    lines = [[(each, lookahead.sprout(each, seat, move)) for each in guesses] for move in weighed]
    worths, reached = [fmean(branch.worth for _, branch in line) for line in lines], 1
    with suppress(OutOfBudget):
        for depth in range(2, strong.MOST_DEPTH):
            worths = [
                fmean(lookahead.follow(guess, seat, branch, depth) for guess, branch in line)
                for line in lines
            ]
            reached = depth
    return Weighing(weighed[worths.index(max(worths))], max(worths), worths[1:], reached)
