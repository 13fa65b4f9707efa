"""The casual bot: it weighs each likely move, then tests its best few against the next action."""

from math import inf
from typing import Any, NamedTuple

from engine.bots.thinking import Budget, Problem, draw_whim, unpaid, worth
from engine.values import Move

MOST_MOVES = 150
FINALISTS = 4
MOST_REPLIES = 60


class _Tried(NamedTuple):
    move: Move
    state: Any
    worth: float
    whim: float


def choose(problem: Problem, budget: Budget) -> Move:
    rules, view, seat, moves, chance, *_ = problem
    if len(moves) == 1:
        return moves[0]
    state, plan = rules.imagine(view, seat, chance), rules.search_plan(view, seat)
    likely = rules.shortlist(state, seat, moves, chance)[:MOST_MOVES]
    tried = []
    for move in likely:
        if not budget.spend():
            break
        after, whim = rules.advance(state, seat, move), draw_whim(problem, plan, state)
        tried.append(_Tried(move, after, worth(rules, after, seat, whim), whim))
    # The sort is stable and only a better move displaces the best, so ties go by the shortlist.
    tried.sort(key=lambda option: -option.worth)
    best, best_worth = tried[0].move if tried else likely[0], -inf
    for option in tried[:FINALISTS]:
        outcome = _after_next_action(problem, option, best_worth, budget)
        if outcome is None:
            break
        if outcome > best_worth:
            best, best_worth = option.move, outcome
    return best


def _after_next_action(
    problem: Problem, option: _Tried, to_beat: float, budget: Budget
) -> float | None:
    """A move's worth after the seat's own best follow-up, or an opponent's worst reply.

    None if the budget ran out before that was known.
    """
    rules, _, seat, _, chance, *_ = problem
    movers = rules.to_move(option.state)
    if not movers or rules.is_buying(option.state):
        return option.worth
    if not budget.spend():
        return None
    mover = seat if seat in movers else movers[0]
    replies = unpaid(rules.valid_moves(option.state, mover))
    outcomes = []
    for reply in rules.shortlist(option.state, mover, replies, chance)[:MOST_REPLIES]:
        if not budget.spend():
            return None
        outcomes.append(worth(rules, rules.advance(option.state, mover, reply), seat, option.whim))
        if mover != seat and outcomes[-1] <= to_beat:
            break
    return max(outcomes) if mover == seat else min(outcomes)
