"""The end of a turn: the same steps after every move and every timeout. Nothing here can fail.

Each function adds what happened to the list of events that it is handed.
"""

from collections.abc import Mapping
from typing import TypeAlias, TypeVar

from engine.ultimate import stock
from engine.ultimate.claims import ending, judge, scoring_lines
from engine.ultimate.effect import Effect
from engine.ultimate.events import Event, decoys_vanished
from engine.ultimate.pieces import EMPTY, Piece, laid_bare
from engine.ultimate.state import LastMove, Nuke, Sentence, Standing, State

Board: TypeAlias = tuple[tuple[Piece, ...], tuple[Standing, ...]]
"""Cells, and how their macros stand."""
Item = TypeVar("Item")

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
    terms, seat = state.terms, state.seat
    cells, macros = _settle(state, effect.pieces, events)

    sentences = state.sentences
    if (served := sentences[seat]) is not None:
        left = Sentence(served.macros, served.turns - 1) if served.turns > 1 else None
        sentences = _with(sentences, seat, left)
    if effect.sentences is not None:
        sentences = tuple(map(effect.sentences.get, range(terms.players), sentences))

    stocks = state.stocks
    special = None if kind == "standard" else kind
    if special is not None or stocks[seat].cooldowns:
        stocks = _with(stocks, seat, stock.after_turn(stocks[seat], special))

    reason = None if macros is state.macros else ending(terms, macros, state.out)
    turn = state.turn if reason else state.turn + 1

    zones = state.dead_zones
    if effect.dead_zone is not None:
        zones = tuple(sorted((*zones, effect.dead_zone)))
    if zones:
        zones = tuple(zone for zone in zones if turn < zone.expiry)

    nuke = None if effect.defuses else effect.nuke or state.nuke
    last = state.last_move if kind is None else LastMove(seat, kind, tuple(effect.marked))
    state = State(
        terms,
        cells,
        macros,
        stocks,
        sentences,
        turn,
        terms.seat_on(turn),
        state.out,
        effect.relay,
        nuke,
        zones,
        last,
        reason,
    )
    if nuke is not None and reason is None and nuke.seat == state.seat:
        return _detonate(state, nuke, events)
    return state


def _settle(state: State, pieces: Mapping[int, Piece], events: list[Event]) -> Board:
    """Sets the pieces down, and seals each open macro that they decide."""
    grid, players, macros = state.terms.grid, state.terms.players, state.macros
    cells = list(state.cells)
    touched = set()
    for cell, piece in pieces.items():
        cells[cell] = piece
        touched.add(grid.macro_of[cell])
    for macro in sorted(touched):
        standing = judge(grid.pick_macro[macro](cells), state.seat, players)
        if standing is not None:
            macros = _with(macros, macro, standing)
            if isinstance(standing, int):
                events.append({"type": "claim", "seat": standing, "macro": macro})
            else:
                events.append({"type": "closed", "macro": macro})
            if suspects := [cell for cell in grid.cells_of[macro] if cells[cell].suspect]:
                events += decoys_vanished(cells, suspects)
                for cell in suspects:
                    cells[cell] = laid_bare(cells[cell])
    if macros is not state.macros:
        events += [
            {"type": "line", "seat": seat, "macros": list(line)}
            for seat, line in scoring_lines(macros)
            if not touched.isdisjoint(line)
        ]
    return tuple(cells), macros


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
    return state._replace(cells=tuple(cells), macros=_with(state.macros, macro, after), nuke=None)


def _with(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])
