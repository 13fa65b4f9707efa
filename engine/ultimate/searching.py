"""What a deep search of Ultimate needs: its plan, and a few good moves without listing them all."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import cast

from engine.rules import SearchPlan
from engine.ultimate import stock
from engine.ultimate.appraisal import appeal_of, leverage
from engine.ultimate.constants import TIER_OF
from engine.ultimate.contest import gain
from engine.ultimate.moves import standard
from engine.ultimate.pieces import DECOY, EMPTY, MARKER, PIECES, Piece
from engine.ultimate.reach import live_macros, reachable_macros
from engine.ultimate.state import State
from engine.values import Move, View

_STANDARD_MOVES = {2: 7, 3: 4, 4: 4}
"""By the number of players."""
_CELLS_OF_A_MACRO = 2
_WANTED_CELLS = 5
_OVERWRITES = 2
_MIRRORS = 1
_SANDWICHES = 2
_CLASSIC_MOVES = 16
_PREY = tuple(
    frozenset(piece for piece in PIECES if piece.is_enemy_of(seat) and not piece.protected)
    for seat in range(len(MARKER))
)
"""By seat."""


def plan(view: View, seat: int) -> SearchPlan:
    if view["variant"] == "classic":
        return SearchPlan(guesses=1, breadth=9, full_depth=4, clear_lead=2.0, whim=0.5)
    # With no enemy suspect on the board, the seed decides only where a new bait's decoys fall.
    suspects = any(cell and cell.get("suspect") for cell in view["cells"])
    return SearchPlan(
        guesses=4 if suspects else 1, breadth=5, full_depth=2, clear_lead=3.0, whim=0.3
    )


def continuations(state: State, seat: int) -> Sequence[Move]:
    classic = state.terms.classic
    cells = _best_cells(state, seat, "standard", 9 if classic else _CELLS_OF_A_MACRO)
    most = _CLASSIC_MOVES if classic else _STANDARD_MOVES[state.terms.players]
    # Only suspects may be left to play on.
    moves = [_move("standard", cell) for cell in cells[:most]]
    moves = moves or cast("list[Move]", standard.choices(state, seat))
    return moves + _specials(state, seat, cells) if any(state.stocks[seat].free) else moves


def _specials(state: State, seat: int, wanted: Sequence[int]) -> list[Move]:
    """The kinds that most often swing a macro. `wanted` are the best cells to have, in order."""

    def in_hand(kind: str) -> bool:
        free = state.stocks[seat].free[TIER_OF[kind]]
        return bool(free) and stock.refusal(state, seat, kind) is None

    grid, live = state.terms.grid, live_macros(state)
    wanted = [
        cell
        for cell in wanted[:_WANTED_CELLS]
        if grid.macro_of[cell] in live and state.cells[cell] is EMPTY
    ]
    moves = []
    if in_hand("sandwich"):
        moves += [_move("sandwich", cell) for cell in _sandwiches(state, seat)[:_SANDWICHES]]
    if in_hand("overwrite"):
        targets = _best_cells(state, seat, "overwrite", 1)
        moves += [_move("overwrite", cell) for cell in targets[:_OVERWRITES]]
    if in_hand("mirror") and state.sentences[seat] is None:
        moves += [
            _move("mirror", cell)
            for cell in wanted
            if state.cells[twin := grid.opposite(cell)] is EMPTY and grid.macro_of[twin] in live
        ][:_MIRRORS]
    if wanted and in_hand("dictator"):
        sentences = {str(other): [state.macros.index(None)] for other in state.opponents(seat)}
        moves.append({"type": "dictator", "cell": wanted[0], "sentences": sentences})
    if state.nuke and state.nuke.macro in live and in_hand("emp"):
        macro = state.nuke.macro
        moves.append({"type": "emp", "cell": grid.centre_of[macro], "macro": macro})
    return moves


def _sandwiches(state: State, seat: int) -> list[int]:
    """Best first. They are sought from the seat's markers, which are fewer than the empty cells."""
    cells, macros, grid = state.cells, state.macros, state.terms.grid
    allowed, hanging = reachable_macros(state, seat, "sandwich"), _leverage(state)
    own, prey, macro_of = MARKER[seat], _PREY[seat], grid.macro_of
    worth: dict[int, float] = {}
    for origin in [cell for cell, piece in enumerate(cells) if piece is own]:
        if macros[macro_of[origin]] is not None:
            continue
        for ray in grid.rays[origin]:
            if cells[ray.start] not in prey:
                continue
            for end in ray:
                if cells[end] not in prey or macros[macro_of[end]] is not None:
                    break
            if cells[end] is EMPTY and macro_of[end] in allowed:
                for cell in range(ray.start, end if end in worth else end + ray.step, ray.step):
                    macro = macro_of[cell]
                    gains = _gains(grid.pick_macro[macro](cells), seat, state.terms.players)
                    worth[end] = worth.get(end, 0.0) + hanging[macro] * gains[grid.place_of[cell]]
    return sorted(worth, key=worth.__getitem__, reverse=True)


def _best_cells(state: State, seat: int, kind: str, per_macro: int) -> list[int]:
    cells, grid, players = state.cells, state.terms.grid, state.terms.players
    hanging, taking = _leverage(state), kind == "overwrite"
    doomed = state.nuke.macro if state.nuke else None
    found = [
        (0.0 if macro == doomed else worth * hanging[macro], grid.cells_of[macro][place])
        for macro in reachable_macros(state, seat, kind)
        for worth, place in _places(grid.pick_macro[macro](cells), seat, players, taking)[
            :per_macro
        ]
    ]
    found.sort(reverse=True)
    return [cell for _, cell in found]


def _leverage(state: State) -> Sequence[float]:
    return leverage(state.macros, state.terms.players, state.terms.classic)


@lru_cache(maxsize=16384)
def _places(
    pieces: tuple[Piece, ...], seat: int, players: int, taking: bool
) -> list[tuple[float, int]]:
    """Where in a macro the seat may put a marker, or take one, with what it gains. Best first."""
    gains = _gains(pieces, seat, players)
    return sorted(
        (
            (gains[place], place)
            for place, piece in enumerate(pieces)
            if (
                piece in _PREY[seat] and not piece.suspect
                if taking
                else piece in (EMPTY, DECOY[seat])
            )
        ),
        reverse=True,
    )


@lru_cache(maxsize=16384)
def _gains(pieces: tuple[Piece, ...], seat: int, players: int) -> Sequence[float]:
    if players > 2:
        return appeal_of(pieces, seat)
    return [gain(pieces, seat, place) for place in range(len(pieces))]


@cache
def _move(kind: str, cell: int) -> Move:
    return {"type": kind, "cell": cell}
