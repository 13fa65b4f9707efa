"""A game's board as it is, or as it was."""

import engine
from matches.play.snapshots import Snapshot
from matches.replay.cache import log_key, remembered
from matches.replay.positions import RUN_LENGTH, check_has_action


def position_after(snapshot: Snapshot, count: int | None) -> engine.Game:
    """None is the present. The past is replayed from the nearest position that is kept."""
    if count is None or count == snapshot.game.action_count:
        return snapshot.position
    check_has_action(snapshot, count)
    start = count - count % RUN_LENGTH
    key = f"position:{log_key(snapshot.game, start)}"
    position = engine.load(remembered(key, lambda: snapshot.position_at(start).dump()))
    engine.apply_actions(position, snapshot.record(start, count))
    return position
