from collections.abc import Iterator

from engine import IllegalMove
from matches.models import Game
from matches.play.snapshots import read_snapshot


def games_that_do_not_rebuild() -> Iterator[str]:
    """A sentence for each game whose options, seed and log don't give its stored state."""
    for game_id in Game.objects.values_list("pk", flat=True).iterator():
        snapshot = read_snapshot(game_id)
        try:
            rebuilt = snapshot.position_at(snapshot.game.action_count).dump()
        except (IllegalMove, ValueError) as error:
            yield f"Game {game_id} can't be replayed: {error}"
            continue
        # The history is left out, since a later release may word it otherwise.
        if rebuilt["state"] != snapshot.game.state["state"]:
            yield f"Game {game_id} replays to another state than the one stored."
        game = snapshot.game
        logged = [ending.as_json() for ending in game.logged_endings.all()]
        # A live game may have gained an ending since the snapshot was read.
        if (
            logged != game.endings
            and Game.objects.filter(pk=game_id, revision=game.revision).exists()
        ):
            yield f"Game {game_id} has other endings than its log."
