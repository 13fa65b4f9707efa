"""The strong bot among three or four: it plays out whole rounds after each of its best moves.

Opponents are no team, so none is expected to do its worst to this seat. Each makes the first of
its game's continuations, which seems best for itself, and so does this seat on its later turns.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from engine.bots.thinking import Budget, OutOfBudget, Problem, draw_whim
from engine.rules import SearchPlan
from engine.values import Move

MOST_ROUNDS = 4
"""Further on, too much hangs on guesses at what the others will do."""
TRUST = 0.4
"""The weight of the latest round's appraisal, beside all that came before."""
WON = 10.0
"""In clear leads."""


@dataclass
class _Line:
    move: Move
    whim: float
    state: Any
    """Just after this seat's latest move, so that lines are compared at one point of the round."""
    worth: float


def choose(problem: Problem, plan: SearchPlan, state: Any, budget: Budget) -> Move:
    rules, _, seat, moves, chance, *_ = problem
    likely = rules.shortlist(state, seat, moves, chance)
    lines: list[_Line] = []
    with suppress(OutOfBudget):
        for move in likely:
            after, whim = _after(problem, state, move, budget), draw_whim(problem, plan, state)
            lines.append(_Line(move, whim, after, _worth(problem, plan, after)))
        for _ in range(MOST_ROUNDS):
            lines = _contenders(lines, plan)
            if len(lines) == 1:
                break
            _play_a_round(problem, plan, lines, budget)
    return max(lines, key=lambda line: line.worth + line.whim).move if lines else likely[0]


def _contenders(lines: list[_Line], plan: SearchPlan) -> list[_Line]:
    """The best few, best first. Lines of just the same worth are alike, and the earliest stays."""
    distinct = {line.worth + line.whim: line for line in reversed(lines)}
    worths = sorted(distinct, reverse=True)[: plan.breadth]
    least = worths[0] - plan.margin * plan.clear_lead
    return [distinct[worth] for worth in worths if worth >= least]


def _play_a_round(problem: Problem, plan: SearchPlan, lines: list[_Line], budget: Budget) -> None:
    """If the budget runs out, the lines that it didn't reach are dropped, as not comparable."""
    rules = problem.rules
    for index, line in enumerate(lines):
        state, mover = line.state, None
        try:
            while mover != problem.seat and (movers := rules.to_move(state)):
                mover = movers[0]
                state = _after(problem, state, rules.continuations(state, mover)[0], budget)
        except OutOfBudget:
            if index:
                del lines[index:]
            raise
        line.state = state
        line.worth += TRUST * (_worth(problem, plan, state) - line.worth)


def _after(problem: Problem, state: Any, move: Move, budget: Budget) -> Any:
    if not budget.spend():
        raise OutOfBudget
    return problem.rules.advance(state, problem.rules.to_move(state)[0], move)


def _worth(problem: Problem, plan: SearchPlan, state: Any) -> float:
    result = problem.rules.result(state)
    if result is None:
        return problem.rules.appraise(state, problem.seat)
    own = result.ranks[problem.seat]
    outranked = sum((rank > own) - (rank < own) for rank in result.ranks)
    return WON * plan.clear_lead * outranked / (len(result.ranks) - 1)
