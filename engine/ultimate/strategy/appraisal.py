"""Who leads. No rule depends on these numbers."""

from functools import cache
from math import exp
from statistics import fmean

from engine.rules import LOG_ODDS_OF_A_CLEAR_LEAD
from engine.ultimate.claims import result
from engine.ultimate.state import State
from engine.ultimate.strategy import classic, many_seats, two_seats

CLEAR_LEAD = 3.0
"""The appraisal of a seat that wins about three games in four."""


@cache
def judge_of(players: int, rough: bool = False) -> two_seats.TwoSeats | many_seats.ManySeats:
    if players == 2:
        return two_seats.TwoSeats(two_seats.ROUGH_WEIGHTS if rough else two_seats.WEIGHTS)
    return many_seats.ManySeats(many_seats.ROUGH_WEIGHTS if rough else many_seats.WEIGHTS, players)


def appraise(state: State, seat: int) -> float:
    return judge_of(state.terms.players).appraise(state, seat)


def appraise_roughly(state: State, seat: int) -> float:
    return judge_of(state.terms.players, True).appraise(state, seat)


def shares(state: State) -> list[float]:
    if ended := result(state):
        weights = [float(rank == 1) for rank in ended.ranks]
    else:
        # One seat's lead is the others' loss, so it counts on both sides of each comparison.
        weights = [
            0.0 if seat in state.out else exp(_log_odds(state, seat) / 2)
            for seat in range(state.terms.players)
        ]
    return [weight / sum(weights) for weight in weights]


def _log_odds(state: State, seat: int) -> float:
    """The mean over every seat having the move, so that equal positions show as equal."""
    is_classic, movers = state.terms.classic, range(state.terms.players)
    judge = classic.appraise if is_classic else appraise
    clear_lead = classic.PLAN.clear_lead if is_classic else CLEAR_LEAD
    if is_classic and state.relay:
        lead = judge(state, seat)  # Where the mover is sent matters too much to average away.
    else:
        lead = fmean(judge(state._replace(seat=mover, relay=None), seat) for mover in movers)
    return LOG_ODDS_OF_A_CLEAR_LEAD * lead / clear_lead
