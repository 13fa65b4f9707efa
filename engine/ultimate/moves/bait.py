"""Bait hides a trap among decoys. Contact is what happens to whoever touches one."""

from functools import lru_cache

from engine.digest import digests_after
from engine.memo import Memo
from engine.ultimate.effect import Effect
from engine.ultimate.events import Event, action, decoys_vanished
from engine.ultimate.moves.occupied import check_empty
from engine.ultimate.pieces import BAIT, DECOY, EMPTY, MARKER
from engine.ultimate.reach import live_macros, reachable_empty_cells
from engine.ultimate.shapes import UltimateMove
from engine.ultimate.state import State
from engine.values import Move, Secret


def resolve(state: State, seat: int, move: Move) -> Effect:
    cell = move["cell"]
    check_empty(state, cell)
    # Sorted, so that nothing made from these gives the bait away by its order.
    suspects = sorted([cell, *_scatter(state, seat, cell)])
    pieces = dict.fromkeys(suspects, DECOY[seat]) | {cell: BAIT[seat]}
    public = action(state.terms.grid, "bait", seat, cells=suspects)
    return Effect(pieces, suspects, [Secret(public, {seat: {**public, "cell": cell}})])


def choices(state: State, seat: int) -> list[UltimateMove]:
    return [{"type": "bait", "cell": cell} for cell in reachable_empty_cells(state, seat, "bait")]


def contact(state: State, seat: int, move: Move) -> Effect:
    """Takes the place of a move that was aimed at an enemy suspect."""
    cell, grid = move["cell"], state.terms.grid
    told = action(grid, move["type"], seat, cell=cell, cells=[cell], intercepted=True)
    trapper = state.cells[cell].owner
    if trapper is None:
        return Effect({cell: EMPTY}, [cell], [told, *decoys_vanished(state.cells, [cell])])
    taken = [
        near
        for near in grid.around(cell)
        if not state.cells[near].protected and state.macros[grid.macro_of[near]] is None
    ]
    snap: Event = {"type": "snap_back", "seat": trapper, "cell": cell, "cells": taken}
    return Effect(dict.fromkeys(taken, MARKER[trapper]), [cell], [told, snap])


def _scatter(state: State, seat: int, bait: int) -> list[int]:
    terms, grid = state.terms, state.terms.grid
    if terms.seed is None:
        return []
    candidates = [
        cell
        for cell in grid.cells_in(live_macros(state))
        if state.cells[cell] is EMPTY and cell != bait
    ]
    candidates.sort(key=_lots(terms.seed, state.turn, seat, bait).__getitem__)
    used = {grid.macro_of[bait]}
    spread: list[int] = []
    crowded: list[int] = []
    for cell in candidates:
        (crowded if grid.macro_of[cell] in used else spread).append(cell)
        if len(spread) == terms.size.decoys:
            break
        used.add(grid.macro_of[cell])
    return (spread + crowded)[: terms.size.decoys]


@lru_cache(maxsize=64)
def _lots(seed: str, turn: int, seat: int, bait: int) -> Memo[int, bytes]:
    """Each candidate's digest. A search lays the same bait many times over."""
    return Memo(digests_after(seed, turn, seat, bait))
