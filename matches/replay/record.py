from typing import cast

from matches.play.snapshots import Snapshot
from matches.play.turns import sheet_of
from matches.replay.positions import check_is_over
from toolkit import scoresheet
from toolkit.shapes import Action, Replay


def replay_of(snapshot: Snapshot) -> Replay:
    check_is_over(snapshot)
    actions = cast("list[Action]", snapshot.record())
    return scoresheet.replay_of(snapshot.position, sheet_of(snapshot), actions)
