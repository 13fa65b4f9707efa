"""What a seat sees of a position, and what it can work out from that alone."""

from functools import cache
from random import Random

from engine.ultimate.claims import judge, scores, scoring_lines
from engine.ultimate.constants import TIERS
from engine.ultimate.pieces import ANCHOR, BAIT, DECOY, EMPTY, MARKER, PIECES, WALL, Piece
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
    terms = terms_for(view["players"], view["variant"], seed)
    return assemble(terms, map(_piece_seen, view["cells"]), view)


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
    terms, cells = state.terms, list(state.cells)
    for cell, seen in enumerate(view["cells"]):
        if seen and seen.get("suspect") and chance.randrange(terms.size.decoys + 1) == 0:
            cells[cell] = BAIT[seen["seat"]]
            pieces = terms.grid.pick_macro[terms.grid.macro_of[cell]](cells)
            if judge(pieces, state.seat, terms.players) is not None:
                cells[cell] = DECOY[seen["seat"]]  # A bait here would have sealed the macro.
    return state._replace(cells=tuple(cells))


def _sentence_choices(state: State) -> UltimateSentenceChoices | None:
    if state.terms.classic or state.ending:
        return None
    return {
        "seats": state.opponents(state.seat),
        "macros": open_macros(state),
        "most": state.terms.size.sentence_macros,
        "turns": state.terms.size.sentence_turns,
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


def _piece_seen(seen: Json | None) -> Piece:
    if seen is None:
        return EMPTY
    if seen.get("wall"):
        return WALL
    seat: int = seen["seat"]
    if seen.get("anchored"):
        return ANCHOR[seat]
    if seen.get("bait"):
        return BAIT[seat]
    return DECOY[seat] if seen.get("decoy") or seen.get("suspect") else MARKER[seat]
