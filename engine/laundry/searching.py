"""How a search plays Cat Laundry: along scoreless moves, to where a table of walls takes over.

In version 1 the table takes over at once. It allows for an opponent's slips and for the limit of
scoreless turns, and a search, which expects the best reply and seldom sees that far, plays worse.
Only a game's last few turns are searched, since the table doesn't know the limit of turns.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import log, sqrt
from statistics import fmean

from engine.laundry import tables
from engine.laundry.constants import SPIN_CROSS, TURN_LIMIT, Edition
from engine.laundry.evaluation import best_score
from engine.laundry.state import State, cats_of, mover, playable_cats
from engine.laundry.turns import resolve
from engine.laundry.wall import CELLS, cells_in, points_of, recycled_by
from engine.rules import LOG_ODDS_OF_A_CLEAR_LEAD, SearchPlan
from engine.values import Move

_CLEAR_LEAD = 20.0
_SHARPNESS = 0.7
"""The log odds of a lead, times the square root of the points that both seats still need."""
_DOUBT = 0.01
"""Keeps the log odds of a sure thing finite."""
_POINT = 0.0004
"""In log odds. It tells apart the leads that the table of chances finds alike."""
_MOST_POINTS = 18
"""That one move can score."""
_LAST_TURNS = 4
"""Before the limit of turns: so many are searched in version 1."""
_MOVES = [{"cell": cell} for cell in CELLS]


def follows_a_draw(state: State) -> bool:
    """Whether chance has just recycled some cells, or dealt a new load."""
    return not state.scoreless


def _is_left_to_the_table(state: State) -> bool:
    return follows_a_draw(state) or state.turn + _LAST_TURNS <= TURN_LIMIT


def plan(edition: Edition) -> SearchPlan:
    # Where the leader can stall, an opening's small loss is never made good.
    whim = 3.0 if edition.keeps_moving else 0.5
    return SearchPlan(
        guesses=1,
        breadth=4,
        clear_lead=_CLEAR_LEAD,
        whim=whim,
        margin=0.1,
        outsiders=0,
        ends_at=follows_a_draw if edition.keeps_moving else _is_left_to_the_table,
        sees_replies=edition.keeps_moving,
    )


def appraise(state: State, seat: int) -> float:
    """It averages over the last draw, so it is the same in every guess at the seed."""
    moving = mover(state)
    cats = cats_of(state.colours, moving)
    recycled = recycled_by(state.last_figures)
    log_odds = (_in_a_race if state.edition.keeps_moving else _in_a_stall)(state, cats, recycled)
    lead = log_odds * _CLEAR_LEAD / LOG_ODDS_OF_A_CLEAR_LEAD
    return lead if seat == moving else -lead


def _in_a_race(state: State, cats: int, recycled: int) -> float:
    """The mover's log odds in version 2, where games reach the target."""
    if follows_a_draw(state) and state.turn > 1 and not recycled:
        ahead = tables.points_ahead_of_a_load(state.final_phase)
    else:
        handed = state.last_move[1] if state.last_move else None
        ahead = tables.points_ahead(state.final_phase, cats, recycled, handed)
    moving = mover(state)
    own, other = state.target - state.scores[moving], state.target - state.scores[1 - moving]
    if state.final_phase:
        # Only crosses count, so 91 points are as good as 99.
        own, other = own + -own % SPIN_CROSS, other + -other % SPIN_CROSS
    return _SHARPNESS * (other - own + ahead) / sqrt(max(own + other - SPIN_CROSS, SPIN_CROSS))


def _in_a_stall(state: State, cats: int, recycled: int) -> float:
    """And in version 1, where the leader can stall. The mover is taken to be fallible."""
    own, other = state.scores[mover(state)], state.scores[1 - mover(state)]
    scores = tables.standing(state.final_phase, own, other)
    # The table knows the full game's target, but not the short game's.
    is_within_reach = not state.final_phase and own + _MOST_POINTS >= state.target

    def chance_on(wall: int) -> float:
        if is_within_reach and own + best_score(wall, None, state.final_phase) >= state.target:
            return 1.0
        return tables.chance(scores, state.scoreless, wall)

    chance = fmean([chance_on(cats & ~recycled | drawn) for drawn in tables.DRAWS[recycled]])
    return log((chance + _DOUBT) / (1 - chance + _DOUBT)) + _POINT * (own - other)


def continuations(state: State, seat: int) -> Sequence[Move]:
    cats = cats_of(state.colours, seat)
    playable = playable_cats(state)
    in_order = _in_order(state.final_phase, cats)
    return [_MOVES[cell] for cell in in_order if playable >> cell & 1] or [{"pass": True}]


@lru_cache(maxsize=16384)
def _in_order(final_phase: bool, cats: int) -> list[int]:
    def cost(cell: int) -> float:
        left, figures = resolve(cats, cell, final_phase)
        given = tables.points_ahead(final_phase, cats_of(left, 0), recycled_by(figures), cell)
        return given - points_of(figures)

    return sorted(cells_in(cats), key=cost)
