"""Gravity pulls every loose piece toward one edge, completing no line that it can avoid."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from engine.errors import IllegalMove
from engine.ultimate.effect import Effect
from engine.ultimate.events import action
from engine.ultimate.grid import DIRECTIONS, LINES
from engine.ultimate.pieces import EMPTY
from engine.ultimate.reach import live_macros
from engine.ultimate.shapes import UltimateMove
from engine.ultimate.state import State
from engine.values import Move


def resolve(state: State, seat: int, move: Move) -> Effect:
    direction, field = move["direction"], _field(state)
    landings = dict(_fall(state, field, direction))
    if not landings:
        raise IllegalMove("nothing_to_move", "There is nothing loose for Gravity to pull.")
    moved = [[start, end] for start, end in landings.items() if start != end]
    pieces = {start: EMPTY for start, _ in moved}
    pieces |= {end: state.cells[start] for start, end in moved}
    marked = sorted(end for _, end in moved)
    told = action(state.terms.grid, "gravity", seat, cells=marked, direction=direction, moved=moved)
    return Effect(pieces, marked, [told])


def choices(state: State, seat: int) -> list[UltimateMove]:
    if all(state.cells[cell] is EMPTY for cell in _field(state)):
        return []
    return [{"type": "gravity", "direction": direction} for direction in DIRECTIONS]


def _field(state: State) -> list[int]:
    cells = state.terms.grid.cells_in(live_macros(state))
    return [cell for cell in cells if not state.cells[cell].protected]


def _fall(state: State, field: Sequence[int], direction: str) -> Iterator[tuple[int, int]]:
    """Each loose piece's cell and where it lands, in the order of setting down."""
    width, in_field = state.terms.grid.width, set(field)
    free = [
        {lane: cell for lane, cell in enumerate(layer) if cell in in_field}
        for layer in _layers(width, direction)
    ]
    lifted = [
        (lane, cell)
        for layer in free
        for lane, cell in layer.items()
        if state.cells[cell] is not EMPTY
    ]
    settled = _Settled(state)
    for old_lane, start in lifted:
        seat = state.cells[start].seat
        lanes = _lanes_by_nearness(width, old_lane)
        free = [layer for layer in free if layer]
        safe = (
            (layer, lane)
            for layer in free
            for lane in lanes
            if lane in layer and not settled.would_line_up(seat, layer[lane])
        )
        layer, lane = next(safe, None) or (free[0], next(filter(free[0].__contains__, lanes)))
        end = layer.pop(lane)
        settled.add(seat, end)
        yield start, end


class _Settled:
    """Anchors and pieces set down so far. Decoys count too, or a fall would tell them apart."""

    def __init__(self, state: State) -> None:
        self._grid = state.terms.grid
        self._places: defaultdict[tuple[int | None, int], int] = defaultdict(int)
        for cell, piece in enumerate(state.cells):
            if piece.is_anchor:
                self.add(piece.seat, cell)

    def add(self, seat: int | None, cell: int) -> None:
        self._places[seat, self._grid.macro_of[cell]] |= 1 << self._grid.place_of[cell]

    def would_line_up(self, seat: int | None, cell: int) -> bool:
        held = self._places[seat, self._grid.macro_of[cell]]
        return _completes_line(held, self._grid.place_of[cell])


@cache
def _completes_line(held: int, place: int) -> bool:
    """`held` has a bit for each place in the macro that the seat holds."""
    return any(
        all(held >> other & 1 for other in line if other != place)
        for line in LINES
        if place in line
    )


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
