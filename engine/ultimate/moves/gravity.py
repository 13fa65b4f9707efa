"""Gravity pulls every loose piece toward one edge, completing no line that it can avoid."""

from collections.abc import Iterator, Sequence
from functools import cache

from engine.errors import IllegalMove
from engine.phrases import Phrase as _
from engine.ultimate.blocks import COMPLETING, markers, occupied, protected
from engine.ultimate.effect import Effect
from engine.ultimate.events import action
from engine.ultimate.grid import DIRECTIONS
from engine.ultimate.pieces import EMPTY
from engine.ultimate.reach import live_macros
from engine.ultimate.shapes import UltimateMove
from engine.ultimate.state import State
from engine.values import Move


def resolve(state: State, seat: int, move: Move) -> Effect:
    direction, field = move["direction"], _field(state)
    landings = dict(_fall(state, field, direction))
    if not landings:
        raise IllegalMove("nothing_to_move", _("There is nothing loose for Gravity to pull."))
    moved = [[start, end] for start, end in landings.items() if start != end]
    pieces = {start: EMPTY for start, _ in moved}
    pieces |= {end: state.cells[start] for start, end in moved}
    marked = sorted(end for _, end in moved)
    told = action(state.terms.grid, "gravity", seat, cells=marked, direction=direction, moved=moved)
    return Effect(pieces, marked, [told])


def choices(state: State, seat: int) -> list[UltimateMove]:
    blocks = (state.blocks[macro] for macro in live_macros(state))
    if not any(occupied(block) & ~protected(block) for block in blocks):
        return []
    return [{"type": "gravity", "direction": direction} for direction in DIRECTIONS]


def _field(state: State) -> list[int]:
    cells = state.terms.grid.cells_in(live_macros(state))
    return [cell for cell in cells if not state.cells[cell].protected]


def _fall(state: State, field: Sequence[int], direction: str) -> Iterator[tuple[int, int]]:
    """Each loose piece's cell and where it lands, in the order of setting down."""
    cells, grid, in_field = state.cells, state.terms.grid, set(field)
    macro_of, place_of = grid.macro_of, grid.place_of
    layers = (
        {lane: cell for lane, cell in enumerate(layer) if cell in in_field}
        for layer in _layers(grid.width, direction)
    )
    free = [layer for layer in layers if layer]
    lifted = [
        (lane, cell, seat)
        for layer in free
        for lane, cell in layer.items()
        if (seat := cells[cell].seat) is not None
    ]
    # Each seat's anchors and the pieces set down so far. Decoys count as markers here, so that
    # where a suspect lands doesn't show whether it is the bait.
    settled = [
        [markers(block, seat) & protected(block) for block in state.blocks]
        for seat in range(state.terms.players)
    ]

    def landing(lanes: Sequence[int], held: Sequence[int]) -> tuple[dict[int, int], int]:
        for layer in free:
            for lane in lanes:
                if lane in layer:
                    cell = layer[lane]
                    if not COMPLETING[held[macro_of[cell]]] >> place_of[cell] & 1:
                        return layer, lane
        return free[0], next(filter(free[0].__contains__, lanes))

    for old_lane, start, seat in lifted:
        layer, lane = landing(_lanes_by_nearness(grid.width, old_lane), settled[seat])
        end = layer.pop(lane)
        if not layer:
            free.remove(layer)
        settled[seat][macro_of[end]] |= 1 << place_of[end]
        yield start, end


@cache
def _layers(width: int, direction: str) -> tuple[range, ...]:
    """The board's cells by depth, and within a depth by lane."""
    if direction in ("up", "down"):
        layers = [range(row * width, (row + 1) * width) for row in range(width)]
    else:
        layers = [range(col, width * width, width) for col in range(width)]
    return tuple(layers if direction in ("up", "left") else reversed(layers))


@cache
def _lanes_by_nearness(width: int, old_lane: int) -> tuple[int, ...]:
    return tuple(sorted(range(width), key=lambda lane: (abs(lane - old_lane), lane)))
