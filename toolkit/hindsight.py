"""Looking back at a game, on the site and in `gridlock view`: any view, and where it turned."""

from collections.abc import Collection, Sequence
from statistics import fmean
from typing import Annotated, Any, Final, Literal, NotRequired

from typing_extensions import TypedDict

import engine
from engine.game import RECENT_MOVES
from engine.shapes import About, Board, Events, RecentMoves, Seat
from toolkit.endings import with_causes
from toolkit.shapes import Clocks, Ending

ALL: Final = "all"

Viewpoint = int | Literal["all"] | None
"""A seat, everything at once, or None for a spectator."""

MOST_TURNING_POINTS = 5
# As a part of an even share, so that a game of four has turning points too.
LEAST_SWING = 0.12
# In actions: how long a swing must last, and how far apart two turning points must be.
WINDOW = 4


class Swing(TypedDict):
    at: Annotated[int, About("The count of actions once it has happened.")]
    seat: Annotated[Seat, About("Who gained.")]
    swing: Annotated[float, About("The share that they gained, and kept.")]


class Position(TypedDict):
    actionCount: int
    turnNumber: int
    toMove: list[Seat]
    board: Board
    events: Events
    recentMoves: RecentMoves
    clocks: NotRequired[Clocks]


def view_from(position: engine.Game, viewpoint: Viewpoint) -> dict[str, Any]:
    return position.revealed() if viewpoint == ALL else position.view(viewpoint)


def position_from(
    position: engine.Game, count: int, viewpoint: Viewpoint, endings: Sequence[Ending]
) -> Position:
    if viewpoint == ALL:
        events, lines = position.revealed_events(), position.revealed_history(RECENT_MOVES)
    else:
        events, lines = position.events(viewpoint), position.history(viewpoint, RECENT_MOVES)
    return {
        "actionCount": count,
        "turnNumber": position.turn_number,
        "toMove": list(position.to_move),
        "board": view_from(position, viewpoint),
        "events": events,
        "recentMoves": with_causes(lines, count, endings),
    }


def shares_in(position: engine.Game) -> list[float]:
    """Each seat's, judged with nothing hidden."""
    return [round(share, 3) for share in position.rules.evaluate(position.revealed())]


def turning_points(
    shares: Sequence[Sequence[float]], passing_over: Collection[int] = ()
) -> list[Swing]:
    """The greatest, in order. One that the next few actions undo is only the rhythm of turns."""
    swings = [
        Swing(at=at, seat=seat, swing=_lasting_gain(shares, at, seat))
        for at in range(1, len(shares))
        for seat in range(len(shares[at]))
        if at not in passing_over
    ]
    chosen: list[Swing] = []
    for point in sorted(swings, key=lambda point: -point["swing"]):
        if point["swing"] * len(shares[0]) < LEAST_SWING or len(chosen) == MOST_TURNING_POINTS:
            break
        if all(abs(point["at"] - other["at"]) >= WINDOW for other in chosen):
            chosen.append(point)
    return sorted(chosen, key=lambda point: point["at"])


def _lasting_gain(shares: Sequence[Sequence[float]], at: int, seat: int) -> float:
    before = [position[seat] for position in shares[max(0, at - WINDOW) : at]]
    after = [position[seat] for position in shares[at : at + WINDOW]]
    return round(min(after[0] - before[-1], fmean(after) - fmean(before)), 3)
