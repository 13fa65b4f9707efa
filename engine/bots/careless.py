"""The two ways to play that look at no reply."""

from itertools import takewhile

from engine.bots.thinking import Budget, Problem, draw_whim, worth
from engine.values import Move


def at_random(problem: Problem, budget: Budget) -> Move:
    return problem.chance.choice(problem.moves)


def at_a_glance(problem: Problem, budget: Budget) -> Move:
    """Errs as a beginner does: it notices only some moves, and takes the one that looks best."""
    rules, view, seat, moves, chance, *_ = problem
    state, plan = rules.imagine(view, seat, chance), rules.search_plan(view, seat)
    shuffled = chance.sample(moves, len(moves))

    def appeal(move: Move) -> float:
        return worth(rules, rules.advance(state, seat, move), seat, draw_whim(problem, plan, state))

    return max(takewhile(lambda _: budget.spend(), shuffled), key=appeal, default=shuffled[0])
