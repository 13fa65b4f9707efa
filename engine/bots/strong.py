"""The strong bot: it looks ever deeper into several guesses, and plays what does best overall."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from heapq import nlargest
from itertools import takewhile
from statistics import fmean
from typing import Any

from engine.bots.lookahead import Branch, Lookahead, OutOfBudget
from engine.bots.thinking import Budget, Problem, draw_whim, worth
from engine.rules import SearchPlan
from engine.values import Move

OUTSIDERS = 3
"""How many moves from beyond the shortlist join it, if they look as good at first sight."""
OUTSIDERS_SHARE = 0.05
"""Of the budget, for finding them."""
MOST_DEPTH = 60
TIE = 1e-9


@dataclass
class _Candidate:
    move: Move
    place: int
    """On the shortlist. The earlier of two equal moves is played, which keeps specials in hand."""
    whim: float
    branches: list[Branch] = field(default_factory=list)
    """One for each guess."""
    worth: float = 0.0


def choose(problem: Problem, budget: Budget) -> Move:
    rules, view, seat, moves, chance, _ = problem
    if len(moves) == 1:
        return moves[0]
    plan = rules.search_plan(view, seat)
    guesses = [rules.imagine(view, seat, chance) for _ in range(plan.guesses)]
    likely = rules.shortlist(guesses[0], seat, moves, chance)
    best = likely[0]
    if rules.is_buying(guesses[0]):
        # What is bought pays off beyond any horizon, so the game's own judgement decides.
        return best
    # The turn's own dicts are picked, because the game's may be shared.
    usual = rules.continuations(guesses[0], seat)
    likely += [move for move in moves if move in usual and move not in likely]
    likely += _outsiders(problem, guesses[0], likely, budget)
    lookahead = Lookahead(rules, seat, len(rules.scores(guesses[0])), plan, budget)
    candidates = [
        _Candidate(move, place, draw_whim(problem, plan, guesses[0]))
        for place, move in enumerate(likely)
    ]
    with suppress(OutOfBudget):
        for better in _ever_better(lookahead, guesses, seat, candidates, plan):
            best = better
    return best


def _outsiders(problem: Problem, state: Any, likely: Sequence[Move], budget: Budget) -> list[Move]:
    rules, _, seat, moves, chance, _ = problem
    others = (move for move in chance.sample(moves, len(moves)) if move not in likely)
    affordable = takewhile(lambda _: budget.spend(OUTSIDERS_SHARE), others)
    return nlargest(
        OUTSIDERS, affordable, key=lambda move: worth(rules, rules.advance(state, seat, move), seat)
    )


def _ever_better(
    lookahead: Lookahead,
    guesses: Sequence[Any],
    seat: int,
    candidates: list[_Candidate],
    plan: SearchPlan,
) -> Iterator[Move]:
    """The best move so far, whenever that changes, until there is no more to learn."""
    leader = candidates[0]
    for candidate in candidates:
        lookahead.whim = candidate.whim
        candidate.branches = [lookahead.sprout(guess, seat, candidate.move) for guess in guesses]
        candidate.worth = fmean(branch.worth for branch in candidate.branches)
        if candidate.worth > leader.worth + TIE:
            leader = candidate
            yield leader.move

    for depth in range(2, MOST_DEPTH):
        if leader.worth > 1:
            return
        rivals = sorted((c for c in candidates if c is not leader), key=lambda c: -c.worth)
        if depth > plan.full_depth:
            del rivals[max(plan.breadth, len(rivals) // 2) :]
        candidates = [leader, *rivals]
        lookahead.met_horizon = False
        to_beat: list[float] = []
        for candidate in candidates:
            edge = -TIE if candidate.place < leader.place else TIE
            bars = [bar + edge for bar in to_beat]
            worths = _worths(lookahead, guesses, seat, candidate, depth, bars)
            candidate.worth = fmean(worths)
            if not to_beat or candidate.worth > leader.worth + edge:
                leader, to_beat = candidate, worths
                yield leader.move
        if not lookahead.met_horizon or leader.worth < -1:
            return


def _worths(
    lookahead: Lookahead,
    guesses: Sequence[Any],
    seat: int,
    candidate: _Candidate,
    depth: int,
    bars: Sequence[float],
) -> list[float]:
    """A move's worth in each guess; or only upper bounds, if it clears the bar in none of them."""
    lookahead.whim = candidate.whim
    lines = list(zip(guesses, candidate.branches, strict=True))
    bounds = []
    for (guess, branch), bar in zip(lines, bars, strict=False):
        bounds.append(lookahead.follow(guess, seat, branch, depth, bar, bar + TIE))
        if bounds[-1] > bar:
            break
    else:
        if bars:
            return bounds
    return [lookahead.follow(guess, seat, branch, depth) for guess, branch in lines]
