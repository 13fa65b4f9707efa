"""Who leads: the score, what the mover is about to add to it, and how little there is to go."""

from functools import lru_cache
from itertools import product
from math import exp, sqrt

from engine.laundry import constants
from engine.laundry.state import State, cats_of, mover
from engine.laundry.turns import resolve
from engine.laundry.wall import cells_in, mask_of, points_of

_TEMPO = 2.0
_CAT = 1.15
_CORNER_CAT = 0.7
_CORNERS = mask_of(
    row * constants.SIZE + column for row, column in product((0, constants.SIZE - 1), repeat=2)
)
_NEXT_MOVE = 0.45
"""How much of the mover's best score counts as made."""
_POINTS_A_TURN = 5
_SWING = 1.3
"""A lead's likely swing, over the square root of the points still to be scored."""


def shares(state: State, undrawn: int = 0) -> list[float]:
    if state.ending:
        return state.ending.shares()
    turns_left = constants.TURN_LIMIT - state.turn + 1
    if not state.edition.keeps_moving:
        turns_left = min(turns_left, state.edition.scoreless_limit - state.scoreless)
    to_go = min(state.target - max(state.scores), _POINTS_A_TURN * turns_left)
    first = 1 / (1 + exp(-lead(state, 0, undrawn) / (_SWING * sqrt(to_go + 2 * _POINTS_A_TURN))))
    return [first, 1 - first]


def lead(state: State, seat: int, undrawn: int = 0) -> float:
    """In points. `undrawn` is a mask of the cells whose colour a preview can't know."""
    moving = mover(state)
    own = cats_of(state.colours, moving) & ~undrawn
    other = cats_of(state.colours, 1 - moving) & ~undrawn
    best = best_score(own, state.barred, state.final_phase)
    movers_lead = (
        state.scores[moving]
        - state.scores[1 - moving]
        + _TEMPO
        + _NEXT_MOVE * best
        + _cats_worth(own)
        - _cats_worth(other)
    )
    if state.scores[moving] + best >= state.target:
        movers_lead += state.target
    return movers_lead if seat == moving else -movers_lead


def _cats_worth(cats: int) -> float:
    """A corner is part of few figures."""
    return _CAT * (cats & ~_CORNERS).bit_count() + _CORNER_CAT * (cats & _CORNERS).bit_count()


@lru_cache(maxsize=65536)
def best_score(cats: int, barred: int | None, final_phase: bool) -> int:
    best = 0
    for cell in cells_in(cats):
        if cell != barred and (figures := resolve(cats, cell, final_phase).figures):
            best = max(best, points_of(figures))
    return best
