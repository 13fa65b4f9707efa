"""A frame is one state of a game, put into bytes once for each kind of reader."""

import engine
from common.api.json import write_json
from matches.models import Seat
from matches.play.snapshots import Snapshot, read_snapshot
from matches.play.turn_forms import TurnForm
from matches.play.turns import flags_now, past_turn, turn_for
from toolkit.turn_forms import turn_as_text


class Frame:
    def __init__(self, snapshot: Snapshot, past: tuple[int, engine.Game] | None = None) -> None:
        self.snapshot = snapshot
        self.past = past
        self.action_count = past[0] if past else snapshot.game.action_count
        self._data: dict[tuple[int | None, ...], bytes] = {}

    def data(self, seat: Seat | None, form: TurnForm) -> bytes:
        """The `data:` lines of a server-sent event."""
        # A frame is kept until the next action, which may be long after a flag has come down.
        flying = flags_now(self.snapshot.game).values()
        reader = (seat.number if seat else None, form.grouped, form.text, *flying)
        if reader not in self._data:
            if self.past:
                turn = past_turn(self.snapshot, seat, self.past[1], self.action_count)
            else:
                turn = turn_for(self.snapshot, seat)
            body = turn_as_text(turn).encode() if form.text else write_json(form.as_json(turn))
            self._data[reader] = b"".join(b"data: %s\n" % line for line in body.splitlines())
        return self._data[reader]


def frame_of(snapshot: Snapshot) -> Frame:
    # Read now, on this thread: frames are written out on the event loop, which may not query.
    _ = snapshot.position, snapshot.series_games
    return Frame(snapshot)


def read_frames(game_id: str, known: Snapshot | None) -> list[Frame]:
    """One for each action since `known`, ending with the game as it stands; none if unchanged."""
    snapshot = read_snapshot(game_id)
    if known and known.game.revision >= snapshot.game.revision:
        return []
    missed = _past_frames(snapshot, known.position, known.game.action_count) if known else []
    return [*missed, frame_of(snapshot)]


def frames_missed(snapshot: Snapshot, after: int) -> list[Frame]:
    """For a reader who has seen `after` actions: those from there up to, not with, the latest."""
    if after >= snapshot.game.action_count - 1:
        return []
    return _past_frames(snapshot, snapshot.position_at(after), after)


def _past_frames(snapshot: Snapshot, position: engine.Game, after: int) -> list[Frame]:
    if after >= snapshot.game.action_count - 1:
        return []
    positions = snapshot.positions_between(position, after)
    return [Frame(snapshot, past) for past in enumerate(positions, start=after + 1)]
