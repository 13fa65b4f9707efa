"""Who led a finished game, action by action, and where it turned."""

from collections.abc import Collection, Sequence
from statistics import fmean
from typing import NamedTuple

from common.background.shared_work import remembered
from matches.play.snapshots import Snapshot
from matches.replay.positions import check_is_over, every_position, log_key
from matches.shapes import GameLeads, Swing

MOST_TURNING_POINTS = 5
# As a part of an even share, so that a game of four has turning points too.
LEAST_SWING = 0.12
# In actions: how long a swing must last, and how far apart two turning points must be.
WINDOW = 4


class TurningPoint(NamedTuple):
    at: int
    """The count of actions once it has happened, as in `/games/{id}?at=`."""
    seat: int
    """Who gained."""
    swing: float
    """How much of the whole they gained, and kept."""


class Leads(NamedTuple):
    shares: list[list[float]]
    """By count of actions from 0, then by seat. A position's shares sum to 1."""
    turning_points: list[TurningPoint]
    """In the order of play."""

    def as_json(self) -> GameLeads:
        points = [Swing(at=at, seat=seat, swing=swing) for at, seat, swing in self.turning_points]
        return {"shares": self.shares, "turningPoints": points}


def leads_of(snapshot: Snapshot) -> Leads:
    """Judged with nothing hidden, so it is refused until the game is over."""
    check_is_over(snapshot)

    def judged() -> GameLeads:
        shares = [
            [round(share, 3) for share in position.rules.evaluate(position.revealed())]
            for position in every_position(snapshot)
        ]
        resignations = {
            count for count, action in enumerate(snapshot.record(), 1) if action.get("resign")
        }
        return Leads(shares, turning_points(shares, passing_over=resignations)).as_json()

    found = remembered(f"leads:{log_key(snapshot.game, snapshot.game.action_count)}", judged)
    return Leads(found["shares"], [TurningPoint(**point) for point in found["turningPoints"]])


def turning_points(
    shares: Sequence[Sequence[float]], passing_over: Collection[int] = ()
) -> list[TurningPoint]:
    """The greatest swings. One that the next few actions take back is only the rhythm of turns."""
    swings = [
        TurningPoint(at, seat, _lasting_gain(shares, at, seat))
        for at in range(1, len(shares))
        for seat in range(len(shares[at]))
        if at not in passing_over
    ]
    chosen: list[TurningPoint] = []
    for point in sorted(swings, key=lambda point: -point.swing):
        if point.swing * len(shares[0]) < LEAST_SWING or len(chosen) == MOST_TURNING_POINTS:
            break
        if all(abs(point.at - other.at) >= WINDOW for other in chosen):
            chosen.append(point)
    return sorted(chosen)


def _lasting_gain(shares: Sequence[Sequence[float]], at: int, seat: int) -> float:
    before = [position[seat] for position in shares[max(0, at - WINDOW) : at]]
    after = [position[seat] for position in shares[at : at + WINDOW]]
    return round(min(after[0] - before[-1], fmean(after) - fmean(before)), 3)
