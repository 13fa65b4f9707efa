from typing import Any

from matches.play.snapshots import Snapshot
from matches.play.turns import players_of
from matches.replay.positions import check_is_over


def replay_of(snapshot: Snapshot) -> dict[str, Any]:
    """All that decided a game, the seed included. `engine.replay` reads it."""
    check_is_over(snapshot)
    setup = snapshot.position.setup
    return {
        "gameId": snapshot.game.pk,
        "game": snapshot.series.game_name,
        "rulesVersion": setup.rules_version,
        "players": setup.players,
        "seats": players_of(snapshot.seats),
        "options": setup.options,
        "seed": setup.seed,
        "actions": snapshot.record(),
        "endings": snapshot.game.endings,
        "result": snapshot.game.result,
    }
