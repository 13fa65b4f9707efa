"""Standard puts down a marker. Placement does the same, and starts a relay."""

from engine.memo import Memo
from engine.ultimate.effect import Effect
from engine.ultimate.events import action
from engine.ultimate.grid import Grid
from engine.ultimate.moves.bait import contact
from engine.ultimate.moves.occupied import occupied
from engine.ultimate.pieces import BAIT, DECOY, EMPTY, MARKER
from engine.ultimate.reach import moves_passed_on, reachable_cells, relay_from
from engine.ultimate.shapes import UltimateMove
from engine.ultimate.state import State
from engine.values import Move

_TARGETS = tuple(frozenset({EMPTY, *DECOY, *BAIT} - {own_bait}) for own_bait in BAIT)
"""By seat, what it may play on: an empty cell, its own decoy, or any enemy suspect."""


def resolve(state: State, seat: int, move: Move) -> Effect:
    kind, cell = move["type"], move["cell"]
    if (target := state.cells[cell]) is not EMPTY:
        if target not in _TARGETS[seat]:
            raise occupied(state, cell)
        if target.seat != seat:
            return contact(state, seat, move)
    terms = state.terms
    starts_relay = kind == "placement" or terms.classic
    relay_moves = terms.players - 1 if starts_relay else moves_passed_on(state)
    return _LANDINGS[terms.grid, kind, seat, cell, relay_moves]


def choices(state: State, seat: int, kind: str = "standard") -> list[UltimateMove]:
    cells, targets = state.cells, _TARGETS[seat]
    return [
        {"type": kind, "cell": cell}
        for cell in reachable_cells(state, seat, kind)
        if cells[cell] in targets
    ]


def placement_choices(state: State, seat: int) -> list[UltimateMove]:
    return choices(state, seat, "placement")


def _landing(key: tuple[Grid, str, int, int, int]) -> Effect:
    grid, kind, seat, cell, relay_moves = key
    told = action(grid, kind, seat, cell=cell, cells=[cell])
    return Effect({cell: MARKER[seat]}, (cell,), (told,), relay_from(grid, cell, relay_moves))


_LANDINGS = Memo(_landing, most=10_000)
"""Nearly every move of a search ends here, so its few distinct effects are kept."""
