"""What a deep search of Ultimate needs: its plan, and a few good moves without listing them all."""

from collections.abc import Sequence
from functools import cache, lru_cache

from engine.rules import SearchPlan
from engine.ultimate import stock
from engine.ultimate.appraisal import appeal_of
from engine.ultimate.moves import MOVES
from engine.ultimate.moves.sandwich import bracketed
from engine.ultimate.pieces import EMPTY, Piece
from engine.ultimate.reach import live_macros, reachable_macros
from engine.ultimate.state import State
from engine.ultimate.table import TIER_OF
from engine.values import Move, View

_STANDARD_MOVES = {2: 8, 3: 4, 4: 4}
"""By the number of players."""
_CELLS_OF_A_MACRO = 3
_WANTED_CELLS = 5
_OVERWRITES = 2
_MIRRORS = 2


def plan(view: View, seat: int) -> SearchPlan:
    if view["variant"] == "classic":
        return SearchPlan(guesses=1, breadth=9, full_depth=4, clear_lead=2.0)
    # With no enemy suspect on the board, the seed decides only where a new bait's decoys fall.
    suspects = any(cell and cell.get("suspect") for cell in view["cells"])
    return SearchPlan(guesses=4 if suspects else 1, breadth=6, full_depth=3, clear_lead=3.0)


def continuations(state: State, seat: int) -> Sequence[Move]:
    if state.terms.classic:
        cells = _best_cells(state, seat, "standard", 9)
        return [_move("standard", cell) for cell in cells]
    cells = _best_cells(state, seat, "standard", _CELLS_OF_A_MACRO)
    moves = [_move("standard", cell) for cell in cells[: _STANDARD_MOVES[state.terms.players]]]
    if any(state.stocks[seat].free):
        moves += _specials(state, seat, cells)
    # Only suspects may be left to play on.
    return moves if cells else moves + MOVES["standard"].choices(state, seat)


def _specials(state: State, seat: int, wanted: Sequence[int]) -> list[Move]:
    """The kinds that most often swing a macro. `wanted` are the best cells to have, in order."""

    def in_hand(kind: str) -> bool:
        free = state.stocks[seat].free[TIER_OF[kind]]
        return bool(free) and stock.refusal(state, seat, kind) is None

    moves = []
    if in_hand("overwrite"):
        targets = _best_cells(state, seat, "overwrite", 1)
        moves += [_move("overwrite", cell) for cell in targets[:_OVERWRITES]]
    grid, dead = state.terms.grid, [zone.macro for zone in state.dead_zones]
    wanted = [cell for cell in wanted[:_WANTED_CELLS] if grid.macro_of[cell] not in dead]
    if in_hand("sandwich"):
        moves += [_move("sandwich", cell) for cell in wanted if bracketed(state, seat, cell)]
    if in_hand("mirror") and state.sentences[seat] is None:
        live = live_macros(state)
        moves += [
            _move("mirror", cell)
            for cell in wanted
            if state.cells[twin := grid.opposite(cell)] is EMPTY and grid.macro_of[twin] in live
        ][:_MIRRORS]
    if wanted and in_hand("dictator"):
        sentences = {str(other): [state.macros.index(None)] for other in state.opponents(seat)}
        moves.append({"type": "dictator", "cell": wanted[0], "sentences": sentences})
    return moves


def _best_cells(state: State, seat: int, kind: str, per_macro: int) -> list[int]:
    grid, taking = state.terms.grid, kind == "overwrite"
    found = [
        (shortfall, grid.cells_of[macro][place])
        for macro in reachable_macros(state, seat, kind)
        for shortfall, place in _places(grid.pick_macro[macro](state.cells), seat, taking)[
            :per_macro
        ]
    ]
    found.sort()
    return [cell for _, cell in found]


@lru_cache(maxsize=16384)
def _places(pieces: tuple[Piece, ...], seat: int, taking: bool) -> tuple[tuple[int, int], ...]:
    """Where in a macro the seat may put a marker or take one, each after its negated appeal."""

    def is_target(piece: Piece) -> bool:
        if taking:
            return piece.is_enemy_of(seat) and not piece.protected and not piece.suspect
        return piece is EMPTY

    appeal = appeal_of(pieces, seat)
    return tuple(
        sorted((-appeal[place], place) for place, piece in enumerate(pieces) if is_target(piece))
    )


@cache
def _move(kind: str, cell: int) -> Move:
    return {"type": kind, "cell": cell}
