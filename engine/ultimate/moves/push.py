"""Push shoves a chain of pieces one step, around the board's edge if need be."""

from itertools import pairwise

from engine.errors import IllegalMove
from engine.phrases import Phrase as _
from engine.ultimate.effect import Effect
from engine.ultimate.events import action
from engine.ultimate.grid import DIRECTIONS
from engine.ultimate.pieces import EMPTY, Piece
from engine.ultimate.reach import moves_passed_on, reachable_cells, relay_from
from engine.ultimate.shapes import UltimateMove
from engine.ultimate.state import State
from engine.values import Move

_REFUSALS = {
    "empty_origin": _("There is nothing there to push."),
    "protected": _("A wall or an anchored marker cannot be pushed."),
    "chain_protected": _("A wall or an anchored marker blocks that push."),
    "sealed": _("That push would run into a sealed macro."),
    "no_destination": _("That line is full all the way round, so nothing can move."),
}


def resolve(state: State, seat: int, move: Move) -> Effect:
    cell, direction = move["cell"], move["direction"]
    path = walk(state, cell, direction)
    if isinstance(path, str):
        raise IllegalMove(path, _REFUSALS[path])
    moved = [[start, end] for start, end in pairwise(path)]
    told = action(
        state.terms.grid, "push", seat, cell=cell, cells=path, direction=direction, moved=moved
    )
    relay = relay_from(state.terms.grid, path[1], moves_passed_on(state))
    return Effect(shoved(state, path), path, [told], relay)


def choices(state: State, seat: int) -> list[UltimateMove]:
    return [
        {"type": "push", "cell": cell, "direction": direction}
        for cell in reachable_cells(state, seat, "push")
        if state.cells[cell] is not EMPTY
        for direction in DIRECTIONS
        if not isinstance(walk(state, cell, direction), str)
    ]


def shoved(state: State, path: list[int]) -> dict[int, Piece]:
    return {path[0]: EMPTY} | {end: state.cells[start] for start, end in pairwise(path)}


def walk(state: State, origin: int, direction: str) -> list[int] | str:
    """The chain's cells and then the empty one that ends it; or the code of a refusal."""
    cells, macros, grid = state.cells, state.macros, state.terms.grid
    if cells[origin] is EMPTY:
        return "empty_origin"
    if cells[origin].protected:
        return "protected"
    step = grid.wrapped_step[direction]
    path = [cell := origin]
    while (cell := step[cell]) != origin:
        if macros[grid.macro_of[cell]] is not None:
            return "sealed"
        if cells[cell].protected:
            return "chain_protected"
        path.append(cell)
        if cells[cell] is EMPTY:
            return path
    return "no_destination"
