"""A state as JSON, and back. All but the cells is public, so views and dumps share that part."""

from collections.abc import Iterable

from engine.ultimate.blocks import blocks_of
from engine.ultimate.claims import ending
from engine.ultimate.constants import TIER_NAMES
from engine.ultimate.pieces import BY_CODE, Piece
from engine.ultimate.shapes import PublicPart
from engine.ultimate.state import (
    DeadZone,
    LastMove,
    Nuke,
    Relay,
    Sentence,
    State,
    Stock,
    Terms,
    terms_of,
)
from engine.values import Json, Setup, View


def dump(state: State) -> Json:
    return {"cells": "".join([piece.code for piece in state.cells]), **public_part(state)}


def load(dumped: Json, setup: Setup) -> State:
    return assemble(terms_of(setup), map(BY_CODE.__getitem__, dumped["cells"]), dumped)


def public_part(state: State) -> PublicPart:
    relay, nuke, last = state.relay, state.nuke, state.last_move
    return {
        "turn": state.turn,
        "macros": list(state.macros),
        "out": list(state.out),
        "relay": relay and {"macro": relay.macro, "movesRemaining": relay.moves_remaining},
        "pendingNuke": nuke
        and {"seat": nuke.seat, "macro": nuke.macro, "armedOn": nuke.armed_on, "cell": nuke.cell},
        "sentences": {
            str(seat): {"macros": list(sentence.macros), "turns": sentence.turns}
            for seat, sentence in enumerate(state.sentences)
            if sentence is not None
        },
        "deadZones": {str(zone.macro): zone.expiry for zone in state.dead_zones},
        "uses": [dict(zip(TIER_NAMES, stock.free, strict=True)) for stock in state.stocks],
        "paidUses": [dict(zip(TIER_NAMES, stock.paid, strict=True)) for stock in state.stocks],
        "cooldowns": [dict(stock.cooldowns) for stock in state.stocks],
        "lastMove": last and {"seat": last.seat, "type": last.kind, "cells": list(last.cells)},
    }


def assemble(terms: Terms, cells: Iterable[Piece], public: View) -> State:
    """A state from a dump or a view. It relies on no order of keys, which a database may change."""
    relay, nuke, last = public["relay"], public["pendingNuke"], public["lastMove"]
    macros, out, seats = tuple(public["macros"]), tuple(public["out"]), range(terms.players)
    sentences = [public["sentences"].get(str(seat)) for seat in seats]
    zones = (DeadZone(int(macro), expiry) for macro, expiry in public["deadZones"].items())
    pieces = tuple(cells)
    if len(pieces) != terms.grid.cell_count or len(macros) != terms.grid.macro_count:
        raise ValueError(f"That is not a board for {terms.players} players.")
    return State(
        terms,
        cells=pieces,
        macros=macros,
        blocks=blocks_of(terms.grid, pieces, macros),
        stocks=tuple(_stock(public, seat) for seat in seats),
        sentences=tuple(s and Sentence(tuple(s["macros"]), s["turns"]) for s in sentences),
        turn=public["turn"],
        seat=(public["turn"] - 1) % terms.players,
        out=out,
        relay=relay and Relay(relay["macro"], relay["movesRemaining"]),
        nuke=nuke and Nuke(nuke["seat"], nuke["macro"], nuke["armedOn"], nuke["cell"]),
        dead_zones=tuple(sorted(zones)),
        last_move=last and LastMove(last["seat"], last["type"], tuple(last["cells"])),
        ending=ending(terms, macros, out),
    )


def _stock(public: View, seat: int) -> Stock:
    return Stock(
        free=tuple(public["uses"][seat][tier] for tier in TIER_NAMES),
        paid=tuple(public["paidUses"][seat][tier] for tier in TIER_NAMES),
        cooldowns=tuple(sorted(public["cooldowns"][seat].items())),
    )
