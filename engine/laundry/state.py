"""A position of Cat Laundry. Only the seed is hidden."""

from typing import NamedTuple

from engine.laundry.constants import Edition
from engine.laundry.wall import WHOLE_WALL, Figure
from engine.values import Ending


class State(NamedTuple):
    edition: Edition
    seed: str
    target: int
    colours: int
    """Bit `c` is the seat whose cat is in cell `c`."""
    turn: int = 1
    scores: tuple[int, int] = (0, 0)
    final_phase: bool = False
    scoreless: int = 0
    """Turns in a row in which nobody scored."""
    last_move: tuple[int, int] | None = None
    """The seat and the cell. None after a pass or a timeout."""
    last_figures: tuple[Figure, ...] = ()
    barred: int | None = None
    """The cat that the mover was just handed, and may not play."""
    ending: Ending | None = None


def mover(state: State) -> int:
    return (state.turn - 1) % 2


def to_move(state: State) -> tuple[int, ...]:
    return () if state.ending else (mover(state),)


def playable_cats(state: State) -> int:
    cats = cats_of(state.colours, mover(state))
    return cats if state.barred is None else cats & ~(1 << state.barred)


def cats_of(colours: int, seat: int) -> int:
    """A seat's cells. It is its own inverse: given a seat's cells, it returns the colours."""
    return colours if seat else colours ^ WHOLE_WALL
