"""What given moves are worth beside the best, by the search that the levels play with."""

from collections.abc import Sequence
from contextlib import suppress
from operator import attrgetter
from typing import NamedTuple

from engine.bots.strong import Study, first_moves
from engine.bots.thinking import Budget, OutOfBudget, Problem, guesses_at, uninterrupted
from engine.values import Move


class Weighing(NamedTuple):
    """A worth runs from -1 to 1, and beyond only for a forced win or loss."""

    best: Move
    best_worth: float
    worths: list[float]
    depth: int


@uninterrupted()
def weigh(problem: Problem, moves: Sequence[Move], positions: int) -> Weighing:
    """For two seats. Every worth is exact, and from the same guesses and the same depth."""
    plan, budget = (
        problem.rules.search_plan(problem.view, problem.seat),
        Budget.of_positions(positions),
    )
    guesses = guesses_at(problem, plan, budget)
    likely = first_moves(problem, plan, guesses[0], budget)
    likely += [move for move in moves if move not in likely]
    budget.allow_at_least(len(likely) * len(guesses))
    study = Study(problem, plan, guesses, budget)
    candidates = [study.add(move) for move in likely]
    asked = [candidates[likely.index(move)] for move in moves]
    leader = max(candidates, key=attrgetter("worth"))
    weighing = Weighing(leader.move, leader.worth, [each.worth for each in asked], 1)
    with suppress(OutOfBudget):
        for depth in study.depths():
            *_, leader = leader, *study.leaders(leader, depth)
            for each in asked:
                study.measure(each, depth)
            leader = max(leader, *asked, leader, key=attrgetter("worth"))
            weighing = Weighing(leader.move, leader.worth, [each.worth for each in asked], depth)
            if all(abs(each.worth) > 1 for each in (leader, *asked)):
                break
    return weighing
