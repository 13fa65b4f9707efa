"""The refusal that every move onto a taken cell shares."""

from engine.cells import cell_name
from engine.errors import IllegalMove
from engine.ultimate.pieces import EMPTY, WALL
from engine.ultimate.state import State


def occupied(state: State, cell: int) -> IllegalMove:
    what = "a wall" if state.cells[cell] is WALL else "already taken"
    return IllegalMove("occupied", f"{cell_name(cell, state.terms.grid.width)} is {what}.")


def check_empty(state: State, cell: int) -> None:
    if state.cells[cell] is not EMPTY:
        raise occupied(state, cell)
