"""The strong bot: it looks ever deeper into several guesses, and plays what does best overall."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from heapq import nlargest
from itertools import takewhile
from math import inf, tanh
from typing import Any

from engine.bots import rounds
from engine.bots.lookahead import PROVED, Branch, Lookahead
from engine.bots.thinking import (
    Budget,
    OutOfBudget,
    Problem,
    draw_whim,
    guesses_at,
    uninterrupted,
    worth,
)
from engine.rules import LOG_ODDS_OF_A_CLEAR_LEAD, SearchPlan
from engine.values import Move

OUTSIDERS_SHARE = 0.05
"""Of the budget, for finding moves from beyond the shortlist."""
MOST_DEPTH = 100
TIE = 1e-9


@dataclass
class Candidate:
    move: Move
    place: int
    """On the shortlist. The earlier of two equal moves is played, which keeps specials in hand."""
    whim: float
    branches: list[Branch]
    """One for each guess."""
    worth: float = 0.0
    """The mean over the guesses: from -1 to 1, and beyond for a forced loss or win in them all."""


class Study:
    """The search of one turn's first moves, in every guess."""

    def __init__(
        self, problem: Problem, plan: SearchPlan, guesses: Sequence[Any], budget: Budget
    ) -> None:
        self._seat = problem.seat
        self._plan = plan
        self._guesses = guesses
        self._actions = problem.rules.actions_remaining(guesses[0])
        self._lookahead = Lookahead(problem.rules, problem.seat, plan, budget)
        self._candidates: list[Candidate] = []

    def add(self, move: Move, whim: float = 0.0) -> Candidate:
        branches = [self._lookahead.sprout(guess, self._seat, move) for guess in self._guesses]
        candidate = Candidate(move, len(self._candidates), whim, branches)
        self._average(candidate)
        self._candidates.append(candidate)
        return candidate

    def depths(self) -> Iterator[int]:
        """One after another, until a search to the last has left nothing to learn."""
        for depth in range(2, MOST_DEPTH):
            if depth > self._plan.full_depth:
                self._lookahead.be_selective()
            horizons = self._lookahead.horizons
            yield depth
            if self._lookahead.horizons == horizons:
                return

    def leaders(self, leader: Candidate, depth: int) -> Iterator[Candidate]:
        """Each move that takes the lead at this depth."""
        rivals = sorted((c for c in self._candidates if c is not leader), key=lambda c: -c.worth)
        self.measure(leader, depth)
        for rival in rivals:
            if self._overtakes(rival, leader, depth):
                leader = rival
                yield leader

    def measure(self, candidate: Candidate, depth: int) -> None:
        """Makes its worth exact."""
        for branch in candidate.branches:
            self._lookahead.follow(branch, depth, self._actions)
        self._average(candidate)

    def _overtakes(self, rival: Candidate, leader: Candidate, depth: int) -> bool:
        """Upper bounds are cheap, and are made exact only while the rival may still be ahead."""
        edge = -TIE if rival.place < leader.place else TIE
        bounded = []
        for branch, best in zip(rival.branches, leader.branches, strict=True):
            floor = best.worth + 10 * edge * self._plan.clear_lead
            if abs(floor) < PROVED:
                floor += leader.whim - rival.whim
            if self._lookahead.follow(branch, depth, self._actions, floor, inf) <= floor:
                bounded.append(branch)
        self._average(rival)
        if len(bounded) == len(rival.branches):
            return False
        while bounded and rival.worth > leader.worth + edge:
            self._lookahead.follow(bounded.pop(), depth, self._actions)
            self._average(rival)
        return rival.worth > leader.worth + edge

    def _average(self, candidate: Candidate) -> None:
        """Of chances, so that a win in one guess cannot outweigh ruin in all the others."""
        total, scale = 0.0, LOG_ODDS_OF_A_CLEAR_LEAD / self._plan.clear_lead / 2
        for branch in candidate.branches:
            if abs(branch.worth) < PROVED:
                total += tanh(scale * (branch.worth + candidate.whim))
            else:
                total += (1 if branch.worth > 0 else -1) + branch.worth / PROVED / 20
        candidate.worth = total / len(candidate.branches)


@uninterrupted()
def choose(problem: Problem, budget: Budget) -> Move:
    rules, view, seat, moves, chance, *_ = problem
    if len(moves) == 1:
        return moves[0]
    plan = rules.search_plan(view, seat)
    guesses = guesses_at(problem, plan, budget)
    if rules.is_buying(guesses[0]):
        # What is bought pays off beyond any horizon, so the game's own judgement decides.
        return rules.shortlist(guesses[0], seat, moves, chance)[0]
    if len(rules.scores(guesses[0])) > 2:
        return rounds.choose(problem, plan, guesses[0], budget)
    likely = first_moves(problem, plan, guesses[0], budget)
    study, best = Study(problem, plan, guesses, budget), likely[0]
    with suppress(OutOfBudget):
        leader = study.add(best, draw_whim(problem, plan, guesses[0]))
        for move in likely[1:]:
            rival = study.add(move, draw_whim(problem, plan, guesses[0]))
            if rival.worth > leader.worth + TIE:
                leader, best = rival, move
        for depth in study.depths():
            if leader.worth > 1:
                break
            for rival in study.leaders(leader, depth):
                leader, best = rival, rival.move
            if leader.worth < -1:
                break
    return best


def first_moves(problem: Problem, plan: SearchPlan, state: Any, budget: Budget) -> list[Move]:
    """The game's shortlist, and as many outsiders as its plan asks for, the best at first sight."""
    rules, _, seat, moves, chance, *_ = problem
    likely = rules.shortlist(state, seat, moves, chance)
    if not plan.outsiders:
        return likely
    # The turn's own dicts are picked, because the game's may be shared.
    usual = rules.continuations(state, seat)
    likely += [move for move in moves if move in usual and move not in likely]
    others = (move for move in chance.sample(moves, len(moves)) if move not in likely)
    affordable = takewhile(lambda _: budget.spend(OUTSIDERS_SHARE), others)
    return likely + nlargest(
        plan.outsiders,
        affordable,
        key=lambda move: worth(rules, rules.advance(state, seat, move), seat),
    )
