"""From one position to the next: a move, a pass, a timeout, and the one finish.

Events, which all may know, come in the order in which to animate them.
"""

from typing import NamedTuple

from engine.digest import digest
from engine.laundry import constants, moves
from engine.laundry.shapes import LaundryAccepted, LaundryEvent
from engine.laundry.state import State, cats_of, mover
from engine.laundry.wall import (
    CANDIDATES,
    CELLS,
    TOUCHED,
    Figure,
    cells_in,
    mask_of,
    points_of,
    recycled_by,
    seats_in,
)
from engine.values import Ending, Step


class Wash(NamedTuple):
    """What a move does before chance has its say: the mover's cats, and the figures accepted."""

    cats: int
    figures: tuple[Figure, ...]


def start(edition: constants.Edition, seed: str, target: int) -> State:
    return State(edition, seed, target, _dealt(seed, "start"), scores=(0, edition.head_start))


def _dealt(seed: str, *occasion: str | int) -> int:
    in_order = sorted(CELLS, key=lambda cell: digest(seed, *occasion, cell))
    return mask_of(in_order[len(CELLS) // 2 :])


def resolve(cats: int, cell: int, final_phase: bool) -> Wash:
    cats = cats & ~(1 << cell) | TOUCHED[cell]
    free = cats
    figures: tuple[Figure, ...] = ()
    for candidate in CANDIDATES[final_phase][cell]:
        if candidate.mask & free == candidate.mask:
            figures += (candidate,)
            free ^= candidate.mask
    return Wash(cats, figures)


def play(state: State, cell: int | None) -> Step[State]:
    moves.check(state, cell)
    seat = mover(state)
    if cell is None:
        return _finish(state, state.colours, None, (), [{"type": "pass", "seat": seat}])
    before = cats_of(state.colours, seat)
    wash = resolve(before, cell, state.final_phase)
    colours = cats_of(wash.cats, seat)
    events: list[LaundryEvent] = [
        {
            "type": "move",
            "seat": seat,
            "cell": cell,
            "touched": cells_in(TOUCHED[cell]),
            "flipped": cells_in(TOUCHED[cell] & ~before),
        }
    ]
    if wash.figures:
        events += [{"type": "figure", "seat": seat, **shown(figure)} for figure in wash.figures]
        cells = cells_in(recycled_by(wash.figures))
        fresh = [digest(state.seed, state.turn, recycled)[0] % 2 for recycled in cells]
        for recycled, colour in zip(cells, fresh, strict=True):
            colours = colours & ~(1 << recycled) | colour << recycled
        events.append({"type": "recycle", "cells": cells, "colours": fresh})
    return _finish(state, colours, (seat, cell), wash.figures, events)


def skip(state: State) -> Step[State]:
    return _finish(state, state.colours, None, (), [{"type": "timeout", "seat": mover(state)}])


def resign(state: State, seat: int) -> Step[State]:
    return _end(state, Ending("resignation", 1 - seat), [{"type": "resign", "seat": seat}])


def shown(figure: Figure) -> LaundryAccepted:
    return {"name": figure.name, "cells": list(figure.cells), "points": figure.points}


def _finish(
    before: State,
    colours: int,
    move: tuple[int, int] | None,
    figures: tuple[Figure, ...],
    events: list[LaundryEvent],
) -> Step[State]:
    """Whatever follows a move, a pass or a timeout: the score, Spin Cycle, a new load, the end."""
    seat = mover(before)
    points = points_of(figures)
    first, second = before.scores
    scores = (first, second + points) if seat else (first + points, second)
    state = before._replace(
        colours=colours,
        scores=scores,
        scoreless=0 if points else before.scoreless + 1,
        last_move=move,
        last_figures=figures,
    )
    if scores[seat] >= state.target:
        return _end(state, Ending("target", seat), events)
    threshold = constants.SPIN_CYCLE_AT[state.target]
    if not state.final_phase and threshold is not None and max(scores) >= threshold:
        state = state._replace(final_phase=True)
        events = [*events, {"type": "spin_cycle", "at": threshold, "flag": "finalPhaseAnnouncing"}]
    edition = state.edition
    has_stalled = state.scoreless >= edition.scoreless_limit
    if has_stalled and edition.keeps_moving:
        state = state._replace(scoreless=0)
    if state.turn >= constants.TURN_LIMIT or (has_stalled and not edition.keeps_moving):
        return _end(state, Ending.at_the_limit(*scores), events)
    barred = None
    if has_stalled:
        colours = _dealt(state.seed, "load", state.turn)
        events = [*events, {"type": "new_load", "cells": seats_in(colours)}]
    elif edition.keeps_moving and move and cats_of(colours, 1 - seat).bit_count() > 1:
        barred = move[1]
    return Step(state._replace(turn=state.turn + 1, colours=colours, barred=barred), events)


def _end(state: State, ending: Ending, events: list[LaundryEvent]) -> Step[State]:
    ended = state._replace(ending=ending, barred=None)
    return Step(ended, [*events, {"type": "end", **ending.as_json()}])
