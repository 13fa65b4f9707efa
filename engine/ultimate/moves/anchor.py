"""Anchor makes a marker that cannot be moved, flipped or blown up."""

from engine.errors import IllegalMove
from engine.phrases import Phrase as _
from engine.ultimate.effect import Effect
from engine.ultimate.events import action
from engine.ultimate.moves.occupied import occupied
from engine.ultimate.pieces import ANCHOR, BAIT, DECOY, EMPTY, MARKER
from engine.ultimate.reach import reachable_cells
from engine.ultimate.shapes import UltimateMove
from engine.ultimate.state import State
from engine.values import Move

_TARGETS = tuple(frozenset({EMPTY, *own}) for own in zip(MARKER, BAIT, DECOY, strict=True))
"""By seat, what it may anchor: an empty cell, or an unanchored piece of its own."""


def resolve(state: State, seat: int, move: Move) -> Effect:
    cell = move["cell"]
    if state.cells[cell].protected:
        raise IllegalMove("protected", _("A wall or an anchored marker cannot be anchored."))
    if state.cells[cell] not in _TARGETS[seat]:
        raise occupied(state, cell)
    told = action(state.terms.grid, "anchor", seat, cell=cell, cells=[cell])
    return Effect({cell: ANCHOR[seat]}, [cell], [told])


def choices(state: State, seat: int) -> list[UltimateMove]:
    return [
        {"type": "anchor", "cell": cell}
        for cell in reachable_cells(state, seat, "anchor")
        if state.cells[cell] in _TARGETS[seat]
    ]
