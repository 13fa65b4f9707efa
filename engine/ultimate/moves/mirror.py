"""Mirror puts markers on two opposite cells. On the centre it is Ascension: one, anchored."""

from engine.ultimate.effect import Effect
from engine.ultimate.events import action
from engine.ultimate.moves.occupied import check_empty
from engine.ultimate.pieces import ANCHOR, EMPTY, MARKER
from engine.ultimate.reach import binding_sentence, check_reach, live_macros, reachable_empty_cells
from engine.ultimate.shapes import UltimateMove
from engine.ultimate.state import State
from engine.values import Move


def resolve(state: State, seat: int, move: Move) -> Effect:
    cell = move["cell"]
    twin = state.terms.grid.opposite(cell)
    check_reach(state, seat, "mirror", twin, chosen=False)
    check_empty(state, cell)
    check_empty(state, twin)
    ascension = cell == twin
    cells = sorted({cell, twin})
    told = action(state.terms.grid, "mirror", seat, cell=cell, cells=cells, ascension=ascension)
    return Effect(dict.fromkeys(cells, (ANCHOR if ascension else MARKER)[seat]), cells, [told])


def choices(state: State, seat: int) -> list[UltimateMove]:
    grid, sentence = state.terms.grid, binding_sentence(state, seat)
    allowed = {macro for macro in live_macros(state) if not sentence or macro in sentence}
    return [
        {"type": "mirror", "cell": cell}
        for cell in reachable_empty_cells(state, seat, "mirror")
        if state.cells[twin := grid.opposite(cell)] is EMPTY and grid.macro_of[twin] in allowed
    ]
