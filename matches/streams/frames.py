"""A frame is one state of a game, put into bytes once for each kind of reader."""

import asyncio

import engine
from common.background.shared_work import with_rests
from common.web import lanes
from matches.models import Seat
from matches.play.snapshots import Snapshot, read_snapshot
from matches.play.turn_forms import TurnForm
from matches.play.turns import flags_now, past_turn
from matches.replay.positions import position_after

PAST_TURNS_AT_ONCE = 16
STRETCHES_KEPT = 64

_stretches: dict[tuple[object, ...], asyncio.Task[list[bytes]]] = {}
"""The latest to be asked for. Readers at the same place await one task, and hold no thread."""


class Frame:
    def __init__(self, snapshot: Snapshot) -> None:
        # Read now, on this thread: frames are written out on the event loop, which may not query.
        _ = snapshot.position, snapshot.series_games
        self.snapshot = snapshot
        self._id = object()

    def data(self, seat: Seat | None, form: TurnForm) -> bytes:
        """The `data:` lines of a server-sent event."""
        return _data_lines(form.bytes_in(self.snapshot, seat), form)

    async def past(self, after: int, seat: Seat | None, form: TurnForm, caller: str) -> list[bytes]:
        """The same, for the next few actions after the first `after`, short of the latest."""
        flying = flags_now(self.snapshot.game).values()
        key = (self._id, after, seat and seat.number, form.text, form.language, *flying)
        if key not in _stretches:
            making = lanes.requests.run(caller, _past, self.snapshot, after, seat, form)
            _stretches[key] = asyncio.create_task(making)
            if len(_stretches) > STRETCHES_KEPT:
                del _stretches[next(iter(_stretches))]
        try:
            return await asyncio.shield(_stretches[key])
        except Exception:
            _stretches.pop(key, None)  # The next reader must not be given the same failure.
            raise


def read_frame(game_id: str, known_revision: int) -> Frame | None:
    """None if the game is unchanged."""
    snapshot = read_snapshot(game_id)
    return Frame(snapshot) if snapshot.game.revision > known_revision else None


def _past(snapshot: Snapshot, after: int, seat: Seat | None, form: TurnForm) -> list[bytes]:
    # Stretches end at fixed counts, so readers who began at different ones soon share them.
    end = after - after % PAST_TURNS_AT_ONCE + PAST_TURNS_AT_ONCE
    actions = snapshot.record(after, min(end, snapshot.game.action_count - 1))
    position, lines = position_after(snapshot, after), []
    for count, action in enumerate(with_rests(actions), after + 1):
        engine.apply_actions(position, [action])
        lines.append(_data_lines(form.bytes_of(past_turn(snapshot, seat, position, count)), form))
    return lines


def _data_lines(turn: bytes, form: TurnForm) -> bytes:
    return b"data: %s\n" % (b"\ndata: ".join(turn.splitlines()) if form.text else turn)
