"""What a seat sees of a position, and what it can work out from that alone."""

from collections.abc import Iterator
from functools import cache
from random import Random

from engine.ultimate.blocks import IS_DECIDED, block_of, decoys, with_marker
from engine.ultimate.claims import scores, scoring_lines
from engine.ultimate.constants import TIERS
from engine.ultimate.pieces import (
    ANCHOR,
    BAIT,
    DECOY,
    DECOYS_AT,
    EMPTY,
    MARKER,
    PIECES,
    WALL,
    Piece,
)
from engine.ultimate.playing import play
from engine.ultimate.reach import open_macros
from engine.ultimate.shapes import (
    UltimateBoard,
    UltimateCell,
    UltimateSentenceChoices,
    UltimateUncertainBoard,
)
from engine.ultimate.state import State, terms_for
from engine.ultimate.storage import assemble, public_part
from engine.values import Json, Move, View, Viewer, events_seen_by


def view_of(state: State, viewer: Viewer) -> UltimateBoard:
    terms, looks = state.terms, _looks(viewer)
    return {
        "variant": "classic" if terms.classic else "specials",
        "players": terms.players,
        "width": terms.grid.width,
        "toMove": None if state.ending else state.seat,
        "cells": [None if piece is EMPTY else looks[piece].copy() for piece in state.cells],
        "scores": scores(state),
        "lines": [
            {"seat": seat, "macros": list(line)} for seat, line in scoring_lines(state.macros)
        ],
        **public_part(state),
        "tiers": {} if terms.classic else {tier.name: list(tier.specials) for tier in TIERS},
        "sentenceChoices": _sentence_choices(state),
    }


def revealed(state: State) -> UltimateBoard:
    """Each piece looks as it does to its own seat."""
    cells = [None if piece is EMPTY else _looks(piece.seat)[piece].copy() for piece in state.cells]
    return {**view_of(state, None), "cells": cells}


def state_seen(view: View, seed: str | None = None) -> State:
    """The position, if every suspect that the view hides is a decoy. That always fits the view."""
    # A view lacks the length of a sentence only when nobody can pass one.
    turns = choices["turns"] if (choices := view["sentenceChoices"]) else 0
    terms = terms_for(view["players"], view["variant"], turns, seed)
    cells = [EMPTY if seen is None else _piece_seen(seen) for seen in view["cells"]]
    return assemble(terms, cells, view)


def preview(view: View, seat: int, move: Move) -> UltimateBoard:
    step = play(state_seen(view), seat, move)
    after = view_of(step.state, seat)
    guessed = [
        cell
        for event in events_seen_by(step.events, seat)
        if event["type"] == "decoy_vanished" and event["seat"] != seat
        for cell in event["cells"]
    ]
    if not guessed:
        return after
    unsure: UltimateUncertainBoard = {**after, "uncertain": sorted(guessed)}
    return unsure


def imagine(view: View, chance: Random) -> State:
    """Guesses the seed, and which hidden suspects are baits."""
    state = state_seen(view, seed=f"{chance.getrandbits(64):x}")
    if not max(state.blocks) >> DECOYS_AT:
        return state
    grid, cells, blocks = state.terms.grid, list(state.cells), list(state.blocks)

    def could_be_bait(cell: int, seat: int) -> bool:
        """A suspect is no bait if a marker in its place would have sealed the macro."""
        return not IS_DECIDED[with_marker(blocks[grid.macro_of[cell]], seat, grid.place_of[cell])]

    for seat in range(state.terms.players):
        for group in _groups_with_a_bait(view, state, seat, chance):
            if possible := [cell for cell in group if could_be_bait(cell, seat)]:
                cells[bait := chance.choice(possible)] = BAIT[seat]
                macro = grid.macro_of[bait]
                blocks[macro] = block_of(grid.pick_macro[macro](cells))
    return state._replace(cells=tuple(cells), blocks=tuple(blocks))


def _groups_with_a_bait(view: View, state: State, seat: int, chance: Random) -> Iterator[list[int]]:
    """Each Bait laid one trap among its decoys. Where some have gone, the trap may have too."""
    hidden = {"seat": seat, "suspect": True}
    grid, seen = state.terms.grid, view["cells"]
    macros = [macro for macro, block in enumerate(state.blocks) if decoys(block, seat)]
    suspects = [cell for cell in grid.cells_in(macros) if seen[cell] == hidden]
    size, last = state.terms.size.decoys + 1, state.last_move
    if last and last.kind == "bait" and set(last.cells) <= set(suspects):
        yield list(last.cells)
        suspects = [cell for cell in suspects if cell not in last.cells]
    chance.shuffle(suspects)
    for first in range(0, len(suspects), size):
        group = suspects[first : first + size]
        if chance.randrange(size) < len(group):
            yield group


def _sentence_choices(state: State) -> UltimateSentenceChoices | None:
    if state.terms.classic or state.ending:
        return None
    return {
        "seats": state.opponents(state.seat),
        "macros": open_macros(state),
        "most": state.terms.size.sentence_macros,
        "turns": state.terms.sentence_turns,
    }


@cache
def _looks(viewer: Viewer) -> dict[Piece, UltimateCell]:
    looks: dict[Piece, UltimateCell] = {WALL: {"wall": True}}
    for piece in PIECES:
        if piece.seat is not None:
            looks[piece] = {"seat": piece.seat}
            look = looks[piece]
            if piece.protected:
                look["anchored"] = True
            elif piece.suspect and piece.seat != viewer:
                look["suspect"] = True
            elif piece.suspect:
                look["bait" if piece.is_bait else "decoy"] = True
    return looks


def _piece_seen(seen: Json) -> Piece:
    if len(seen) == 1 and "seat" in seen:
        return MARKER[int(seen["seat"])]
    if seen.get("wall"):
        return WALL
    seat: int = seen["seat"]
    if seen.get("anchored"):
        return ANCHOR[seat]
    if seen.get("bait"):
        return BAIT[seat]
    return DECOY[seat] if seen.get("decoy") or seen.get("suspect") else MARKER[seat]
