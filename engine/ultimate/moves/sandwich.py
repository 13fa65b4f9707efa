"""Sandwich flips every run of enemy pieces between a new marker and an old one."""

from engine.errors import IllegalMove
from engine.phrases import Phrase as _
from engine.ultimate.blocks import PLACES_IN, markers, protected
from engine.ultimate.effect import Effect
from engine.ultimate.events import Event, action, decoys_vanished
from engine.ultimate.moves.occupied import check_empty
from engine.ultimate.pieces import EMPTY, MARKER, PREY
from engine.ultimate.reach import reachable_macros
from engine.ultimate.shapes import UltimateMove
from engine.ultimate.state import State
from engine.values import Move


def resolve(state: State, seat: int, move: Move) -> Effect:
    cell = move["cell"]
    check_empty(state, cell)
    caught = sorted(_bracketed(state, seat, cell))
    if not caught:
        raise IllegalMove(
            "no_bracket", _("Sandwich needs enemy markers between that cell and a marker of yours.")
        )
    flipped = [near for near in caught if not state.cells[near].is_decoy]
    pieces = dict.fromkeys(caught, EMPTY) | dict.fromkeys([cell, *flipped], MARKER[seat])
    marked = sorted([cell, *caught])
    events: list[Event] = [action(state.terms.grid, "sandwich", seat, cell=cell, cells=marked)]
    if flipped:
        events.append({"type": "flip", "seat": seat, "cells": flipped})
    return Effect(pieces, marked, [*events, *decoys_vanished(state.cells, caught)])


def choices(state: State, seat: int) -> list[UltimateMove]:
    return [{"type": "sandwich", "cell": cell} for cell in sorted(brackets(state, seat))]


def brackets(state: State, seat: int) -> dict[int, list[int]]:
    """Each cell where the seat may play a Sandwich, with the cells that it would catch.

    They are sought from the seat's markers, which are far fewer than the empty cells.
    """
    cells, macros, grid = state.cells, state.macros, state.terms.grid
    allowed, prey, macro_of = reachable_macros(state, seat, "sandwich"), PREY[seat], grid.macro_of
    found: dict[int, list[int]] = {}
    for block, standing, nine in zip(state.blocks, macros, grid.cells_of, strict=True):
        if not block or standing is not None:
            continue
        for place in PLACES_IN[markers(block, seat) & ~protected(block)]:
            for ray in grid.rays[nine[place]]:
                if cells[ray.start] not in prey:
                    continue
                for end in ray:
                    if cells[end] not in prey or macros[macro_of[end]] is not None:
                        break
                if cells[end] is EMPTY and macro_of[end] in allowed:
                    found.setdefault(end, []).extend(range(ray.start, end, ray.step))
    return found


def _bracketed(state: State, seat: int, origin: int) -> list[int]:
    cells, macros, grid = state.cells, state.macros, state.terms.grid
    caught: list[int] = []
    for ray in grid.rays[origin]:
        for cell in ray:
            piece = cells[cell]
            if piece is EMPTY or piece.protected or macros[grid.macro_of[cell]] is not None:
                break
            if piece.seat == seat:
                if piece.owner == seat:
                    caught += range(ray.start, cell, ray.step)
                break
    return caught
