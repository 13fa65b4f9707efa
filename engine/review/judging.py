"""One move against the best. It is given the seat's turn, so it can use nothing that was hidden."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from engine.bots.levels import TABLE
from engine.bots.thinking import problem_in
from engine.bots.weighing import Weighing, weigh
from engine.catalogue import form_of
from engine.review.proofs import Proofs
from engine.values import Move

FIRST_LOOK = 1.0
SECOND_LOOK = 4.0
"""As multiples of the positions that level 8 takes for a move."""
DOUBT = 0.08
"""A game that is not forced is never surer than this, so giving up a forced result always shows."""
LOPSIDED = 0.8
"""Beyond this worth, a forced result may well be near, so longer proofs are tried."""
LONGEST_PROOF = 3


class Judgement(NamedTuple):
    best: Move | None
    loss: float
    note: str | None = None


def judge(turn: Mapping[str, Any], move: Move | None, again: bool) -> Judgement:
    """With no move, it only finds the best. Each look makes its own guesses at what is hidden."""
    if move is None:
        return Judgement(weighed(turn, [], again).best, 0.0)
    weighing = weighed(turn, [move], again)
    judgement = by_search(move, weighing)
    if judgement.loss >= DOUBT and (judgement.note or _sees_replies(turn)):
        return judgement
    return _by_proof(turn, move, weighing) or judgement


def weighed(turn: Mapping[str, Any], moves: list[Move], again: bool) -> Weighing:
    problem = problem_in(turn, "second look" if again else "first look")
    level_8 = TABLE[form_of(turn["game"], turn["board"])][-1]
    return weigh(problem, moves, round(level_8.positions * (SECOND_LOOK if again else FIRST_LOOK)))


def by_search(move: Move, weighing: Weighing) -> Judgement:
    best, played = weighing.best_worth, weighing.worths[0]
    if best < -1:
        return Judgement(move, 0.0, "already_lost")
    if (loss := round(_chances(best) - _chances(played), 3)) <= 0:
        return Judgement(move, 0.0)
    note = "allowed_loss" if played < -1 else "missed_win" if best > 1 else None
    return Judgement(weighing.best, loss, note)


def _sees_replies(turn: Mapping[str, Any]) -> bool:
    rules, view, seat, *_ = problem_in(turn, "plan")
    return rules.search_plan(view, seat).sees_replies


def _by_proof(turn: Mapping[str, Any], move: Move, weighing: Weighing) -> Judgement | None:
    problem, played = problem_in(turn, "proof"), weighing.worths[0]
    proofs = Proofs(problem)
    others = [weighing.best, *(each for each in problem.moves if each != weighing.best)]
    if win := proofs.missed_win(move, others, LONGEST_PROOF if played > LOPSIDED else 1):
        if played > 1:
            return Judgement(win, DOUBT, "delayed_win")
        return Judgement(win, round(1 - _chances(played), 3), "missed_win")
    if defence := proofs.missed_defence(move, others, LONGEST_PROOF if played < -LOPSIDED else 1):
        is_weighed = defence == weighing.best
        worth = weighing.best_worth if is_weighed else weighed(turn, [defence], False).worths[0]
        if worth < -1:
            return Judgement(defence, DOUBT, "hastened_loss")
        return Judgement(defence, round(_chances(worth), 3), "allowed_loss")
    return None


def _chances(worth: float) -> float:
    """From 0 to 1. A draw is a half."""
    if abs(worth) > 1:
        return float(worth > 0)
    return 0.5 + (0.5 - DOUBT) * worth
