"""How a search plays Cat Laundry: along scoreless moves, to where the table of walls takes over."""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt

from engine.laundry import constants, table
from engine.laundry.state import State, cats_of, mover, playable_cats
from engine.laundry.turns import resolve
from engine.laundry.wall import CELLS, cells_in
from engine.rules import LOG_ODDS_OF_A_CLEAR_LEAD, SearchPlan
from engine.values import Move

_CLEAR_LEAD = 20.0
_SHARPNESS = 0.7
"""The log odds of a lead, times the square root of the points that both seats still need."""
_POINTS_A_TURN = 6
"""Of those, how many a turn can settle, where the turns run out first."""
_CROSS = constants.POINTS[True]["cross"]
_MOVES = [{"cell": cell} for cell in CELLS]


def follows_a_draw(state: State) -> bool:
    """Whether chance has just recycled some cells, or dealt a new load."""
    return not state.scoreless


PLAN = SearchPlan(
    guesses=1,
    breadth=4,
    clear_lead=_CLEAR_LEAD,
    whim=0.5,
    margin=0.1,
    outsiders=0,
    ends_at=follows_a_draw,
)


def appraise(state: State, seat: int) -> float:
    """It averages over the last draw, so it is the same in every guess at the seed."""
    edition, moving, final_phase = state.edition, mover(state), state.final_phase
    if follows_a_draw(state) and state.turn > 1 and not state.last_figures:
        ahead = table.worth_of_a_load(edition, final_phase)
    else:
        recycled = sum([figure.mask for figure in state.last_figures])
        handed = state.last_move[1] if state.last_move else None
        ahead = table.worth(edition, final_phase, cats_of(state.colours, moving), recycled, handed)
    own, other = state.target - state.scores[moving], state.target - state.scores[1 - moving]
    if final_phase:
        # Only crosses count, so 91 points are as good as 99.
        own, other = own + -own % _CROSS, other + -other % _CROSS
    turns_left = constants.TURN_LIMIT - state.turn + 1
    if not edition.keeps_moving:
        turns_left = min(turns_left, edition.scoreless_limit - state.scoreless)
    to_go = min(max(own + other - _CROSS, _CROSS), _POINTS_A_TURN * turns_left)
    log_odds = _SHARPNESS * (other - own + ahead) / sqrt(to_go)
    lead = log_odds * _CLEAR_LEAD / LOG_ODDS_OF_A_CLEAR_LEAD
    return lead if seat == moving else -lead


def continuations(state: State, seat: int) -> Sequence[Move]:
    cats = cats_of(state.colours, seat)
    playable = playable_cats(state)
    in_order = _in_order(state.edition, state.final_phase, cats)
    return [_MOVES[cell] for cell in in_order if playable >> cell & 1] or [{"pass": True}]


@lru_cache(maxsize=16384)
def _in_order(edition: constants.Edition, final_phase: bool, cats: int) -> list[int]:
    def cost(cell: int) -> float:
        left, figures = resolve(cats, cell, final_phase)
        recycled = sum([figure.mask for figure in figures])
        given = table.worth(edition, final_phase, cats_of(left, 0), recycled, cell)
        return given - sum([figure.points for figure in figures])

    return sorted(cells_in(cats), key=cost)
