"""One move against the best. It is given the seat's turn, so it can use nothing that was hidden."""

from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple

from engine.bots.levels import TABLE
from engine.bots.thinking import Problem, problem_in
from engine.bots.weighing import weigh
from engine.catalogue import form_of
from engine.puzzle.prover import wins_within
from engine.values import Move

FIRST_LOOK = 0.5
SECOND_LOOK = 2.0
"""As multiples of the positions that level 8 takes for a move."""
DOUBT = 0.08
"""A game that is not forced is never surer than this, so giving up a forced result always shows."""
PROOF_GUESSES = 3
PROOF_POSITIONS = 300


class Judgement(NamedTuple):
    best: Move | None
    loss: float
    note: str | None = None


def judge(turn: Mapping[str, Any], move: Move | None, again: bool) -> Judgement:
    """With no move, it only finds the best. Each look makes its own guesses at what is hidden."""
    effort = SECOND_LOOK if again else FIRST_LOOK
    problem = problem_in(turn, "second look" if again else "first look")
    positions = TABLE[form_of(turn["game"], turn["board"])][-1].positions
    weighing = weigh(problem, [move] if move else [], round(effort * positions))
    if not move:
        return Judgement(weighing.best, 0.0)
    best, played = weighing.best_worth, weighing.worths[0]
    if best < -1:
        if _loses_next_turn(problem, move) and _loses_next_turn(problem, weighing.best) is False:
            return Judgement(weighing.best, DOUBT, "hastened_loss")
        return Judgement(move, 0.0, "already_lost")
    if (loss := round(_chances(best) - _chances(played), 3)) <= 0:
        return Judgement(move, 0.0)
    note = "allowed_loss" if played < -1 else "missed_win" if best > 1 else None
    return Judgement(weighing.best, loss, note)


def _loses_next_turn(problem: Problem, move: Move) -> bool | None:
    """None if that depends on what is hidden, or is too dear to settle."""
    rules, seat, verdicts = problem.rules, problem.seat, set()
    for guess in range(PROOF_GUESSES):
        after = rules.advance(rules.imagine(problem.view, seat, Random(guess)), seat, move)
        verdicts.add(wins_within(rules, after, 1 - seat, 1, PROOF_POSITIONS))
    return verdicts.pop() if len(verdicts) == 1 else None


def _chances(worth: float) -> float:
    """From 0 to 1. A draw is a half."""
    if abs(worth) > 1:
        return float(worth > 0)
    return 0.5 + (0.5 - DOUBT) * worth
