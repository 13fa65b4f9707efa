from typing import Any

from django.utils.translation import gettext as _

from common.errors import Refusal
from matches.snapshots import Snapshot
from matches.turns import players_of


def replay_of(snapshot: Snapshot) -> dict[str, Any]:
    """All that decided a game, the seed included. `engine.replay` reads it."""
    if not snapshot.game.is_over:
        raise Refusal(409, "game_in_progress", _("A game has a replay once it is over."))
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
        "result": snapshot.game.result,
    }
