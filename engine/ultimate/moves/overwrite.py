"""Overwrite takes an enemy marker, and anchors it."""

from engine.errors import IllegalMove
from engine.phrases import Phrase as _
from engine.ultimate.effect import Effect
from engine.ultimate.events import Event, action
from engine.ultimate.moves.bait import contact
from engine.ultimate.pieces import ANCHOR, PREY, WALL
from engine.ultimate.reach import reachable_cells
from engine.ultimate.shapes import UltimateMove
from engine.ultimate.state import State
from engine.values import Move


def resolve(state: State, seat: int, move: Move) -> Effect:
    cell = move["cell"]
    target = state.cells[cell]
    if target is not WALL and not target.is_enemy_of(seat):
        raise IllegalMove("not_enemy", _("Overwrite needs an opponent's marker."))
    if target.protected:
        raise IllegalMove("protected", _("A wall or an anchored marker cannot be overwritten."))
    if target.suspect:
        return contact(state, seat, move)
    told = action(state.terms.grid, "overwrite", seat, cell=cell, cells=[cell])
    flip: Event = {"type": "flip", "seat": seat, "cells": [cell]}
    return Effect({cell: ANCHOR[seat]}, [cell], [told, flip])


def choices(state: State, seat: int) -> list[UltimateMove]:
    cells = state.cells
    return [
        {"type": "overwrite", "cell": cell}
        for cell in reachable_cells(state, seat, "overwrite")
        if cells[cell] in PREY[seat]
    ]
