"""The refusal that every move onto a taken cell shares."""

from engine.cells import cell_name
from engine.errors import IllegalMove
from engine.phrases import Phrase as _
from engine.ultimate.pieces import EMPTY, WALL
from engine.ultimate.state import State


def occupied(state: State, cell: int) -> IllegalMove:
    name = cell_name(cell, state.terms.grid.width)
    if state.cells[cell] is WALL:
        return IllegalMove("occupied", _("%(square)s is a wall.", square=name))
    return IllegalMove("occupied", _("%(square)s is already taken.", square=name))


def check_empty(state: State, cell: int) -> None:
    if state.cells[cell] is not EMPTY:
        raise occupied(state, cell)
