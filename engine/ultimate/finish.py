"""The end of a turn: the same steps after every move and every timeout. Nothing here can fail.

Each function adds what happened to the list of events that it is handed.
"""

from engine.tuples import build, replaced
from engine.ultimate import stock
from engine.ultimate.blocks import (
    IS_DECIDED,
    PLACES_IN,
    SEALED_BLOCKS,
    Standing,
    standing_of,
    suspects,
)
from engine.ultimate.claims import ending, judge, scoring_lines
from engine.ultimate.effect import Effect
from engine.ultimate.events import Event, decoys_vanished
from engine.ultimate.pieces import EMPTY, Piece, laid_bare
from engine.ultimate.state import LastMove, Nuke, Sentence, State

_NO_MOVE = Effect(pieces={}, marked=(), events=())


def finish(
    state: State, events: list[Event], kind: str | None = None, effect: Effect = _NO_MOVE
) -> State:
    """Ends this turn, and the turns of any seats that are out, up to the next that can move."""
    state = _end_turn(state, events, kind, effect)
    while state.out and state.ending is None and state.seat in state.out:
        events.append({"type": "passed", "seat": state.seat})
        state = _end_turn(state, events, None, _NO_MOVE)
    return state


def leave(state: State, seat: int, events: list[Event]) -> State:
    out = (*state.out, seat)
    state = state._replace(out=out, ending=ending(state.terms, state.macros, out))
    return finish(state, events) if state.ending is None and seat == state.seat else state


def _end_turn(state: State, events: list[Event], kind: str | None, effect: Effect) -> State:
    """A search spends much of its time here, so a step with nothing to do costs only a test."""
    terms, seat, turn, reason = state.terms, state.seat, state.turn, None
    macro_of, place_of, macros = terms.grid.macro_of, terms.grid.place_of, state.macros

    cells, blocks, decided = [*state.cells], [*state.blocks], False
    for cell, piece in effect.pieces.items():
        macro = macro_of[cell]
        blocks[macro] = block = blocks[macro] + (piece.bits - cells[cell].bits << place_of[cell])
        cells[cell] = piece
        # Another piece may yet undo this one's line, so `_seal` looks again.
        decided = decided or IS_DECIDED[block]
    if decided:
        macros = _seal(state, {macro_of[cell] for cell in effect.pieces}, cells, blocks, events)
        reason = ending(terms, macros, state.out)
    if reason is None:
        turn += 1

    sentences = state.sentences
    if (served := sentences[seat]) is not None:
        left = Sentence(served.macros, served.turns - 1) if served.turns > 1 else None
        sentences = replaced(sentences, seat, left)
    stocks, nuke, zones = state.stocks, state.nuke, state.dead_zones
    if kind is not None and kind != "standard":
        stocks = replaced(stocks, seat, stock.after_turn(stocks[seat], kind))
        if effect.sentences is not None:
            sentences = tuple(map(effect.sentences.get, range(terms.players), sentences))
        if effect.dead_zone is not None:
            zones = tuple(sorted((*zones, effect.dead_zone)))
        nuke = None if effect.defuses else effect.nuke or nuke
    elif stocks[seat].cooldowns:
        stocks = replaced(stocks, seat, stock.after_turn(stocks[seat], None))
    if zones:
        zones = tuple(zone for zone in zones if turn < zone.expiry)

    last = state.last_move if kind is None else build(LastMove, (seat, kind, tuple(effect.marked)))
    seat = (turn - 1) % terms.players
    state = build(
        State,
        (
            terms,
            tuple(cells),
            macros,
            tuple(blocks),
            stocks,
            sentences,
            turn,
            seat,
            state.out,
            effect.relay,
            nuke,
            zones,
            last,
            reason,
        ),
    )
    if nuke is not None and reason is None and nuke.seat == seat:
        return _detonate(state, nuke, events)
    return state


def _seal(
    state: State, touched: set[int], cells: list[Piece], blocks: list[int], events: list[Event]
) -> tuple[Standing, ...]:
    """Seals each touched macro that is decided, in `cells` and `blocks` too."""
    grid, macros = state.terms.grid, [*state.macros]
    lines = set()
    for macro in sorted(touched):
        if not IS_DECIDED[block := blocks[macro]]:
            continue
        macros[macro] = standing = standing_of(block, state.seat, state.terms.players)
        blocks[macro] = SEALED_BLOCKS[standing]
        if isinstance(standing, int):
            events.append({"type": "claim", "seat": standing, "macro": macro})
            for a, b, c in grid.lines_through[macro]:
                if macros[a] == macros[b] == macros[c]:
                    lines.add((a, b, c))
        else:
            events.append({"type": "closed", "macro": macro})
        if places := suspects(block):
            bared = [grid.cells_of[macro][place] for place in PLACES_IN[places]]
            events += decoys_vanished(cells, bared)
            for cell in bared:
                cells[cell] = laid_bare(cells[cell])
    standings = tuple(macros)
    if lines:
        events += [
            {"type": "line", "seat": seat, "macros": list(line)}
            for seat, line in scoring_lines(standings)
            if line in lines
        ]
    return standings


def _detonate(state: State, nuke: Nuke, events: list[Event]) -> State:
    grid, macro = state.terms.grid, nuke.macro
    cells = list(state.cells)
    hit = [
        cell
        for cell in grid.cells_of[macro]
        if cells[cell] is not EMPTY and not cells[cell].protected
    ]
    for cell in hit:
        cells[cell] = EMPTY
    # A blast can open a macro but never seal one, so it cannot end the game.
    before = state.macros[macro]
    after = judge(grid.pick_macro[macro](cells), state.seat, state.terms.players)
    lost_by = before if isinstance(before, int) and after != before else None
    events.append(
        {"type": "detonation", "seat": nuke.seat, "macro": macro, "cells": hit, "lostBy": lost_by}
    )
    return state._replace(nuke=None).with_board(cells, replaced(state.macros, macro, after))
