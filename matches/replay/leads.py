"""Who led a finished game, action by action, and where it turned."""

from collections.abc import Collection, Sequence
from statistics import fmean

from common.background.shared_work import remembered
from matches.play.snapshots import Snapshot
from matches.replay.positions import check_is_over, every_position, log_key
from matches.shapes import GameLeads, Swing

MOST_TURNING_POINTS = 5
# As a part of an even share, so that a game of four has turning points too.
LEAST_SWING = 0.12
# In actions: how long a swing must last, and how far apart two turning points must be.
WINDOW = 4


def leads_of(snapshot: Snapshot) -> GameLeads:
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
        return {"shares": shares, "turningPoints": turning_points(shares, resignations)}

    return remembered(f"leads:{log_key(snapshot.game, snapshot.game.action_count)}", judged)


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
