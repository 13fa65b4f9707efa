from typing import cast

from engine.shapes import Result
from matches.play.snapshots import Snapshot
from matches.play.turns import players_of
from matches.replay.positions import check_is_over
from toolkit.shapes import Action, Replay


def replay_of(snapshot: Snapshot) -> Replay:
    """All that decided a game, the seed included. `engine.replay` reads it."""
    check_is_over(snapshot)
    setup = snapshot.position.setup
    return {
        "gameId": snapshot.game.pk,
        "game": snapshot.series.game_name,
        "rulesVersion": setup.rules_version,
        "players": setup.players,
        "seats": players_of(snapshot.seats),
        "options": dict(setup.options),
        "seed": setup.seed,
        "actions": cast("list[Action]", snapshot.record()),
        "endings": snapshot.game.endings,
        "result": cast("Result", snapshot.game.result),
    }
