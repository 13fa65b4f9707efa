from collections.abc import Iterator

from engine import IllegalMove
from matches.models import DrawOffer, Ending, Game
from matches.play.snapshots import Snapshot, read_snapshot
from matches.play.time_control import Banks
from toolkit.draws import standing_offer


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
        if not _banks_follow_log(snapshot):
            yield f"Game {game_id} has other banks than its log allows."
        game = snapshot.game
        logged = [ending.as_json() for ending in game.logged_endings.all()]
        # A live game may have gained an ending since the snapshot was read.
        unchanged = Game.objects.filter(pk=game_id, revision=game.revision)
        if logged != game.endings and unchanged.exists():
            yield f"Game {game_id} has other endings than its log."
        if not _draws_follow_log(snapshot) and unchanged.exists():
            yield f"Game {game_id} has a draw, or an offer of one, that its log doesn't give."


def _draws_follow_log(snapshot: Snapshot) -> bool:
    """A game is drawn by agreement exactly if one seat accepted the other's standing offer."""
    game = snapshot.game
    steps = [each.as_json() for each in game.draw_offers.all()]
    actions = snapshot.record() if steps else []
    if not game.is_over:
        return game.draw_offered_by == standing_offer(steps, actions)
    was_accepted = (
        bool(steps)
        and steps[-1]["type"] == DrawOffer.Kind.ACCEPT
        and standing_offer(steps[:-1], actions) == 1 - steps[-1]["seat"]
    )
    has_ending = any(ending["type"] == Ending.Kind.DRAW for ending in game.endings)
    is_drawn = game.result["reason"] == "agreement" and game.result["ranks"] == [1, 1]
    return was_accepted == has_ending == is_drawn and game.draw_offered_by is None


def _banks_follow_log(snapshot: Snapshot) -> bool:
    """No action adds more than an increment, and each stored bank is what its last action left."""
    clock, game, series = snapshot.clock, snapshot.game, snapshot.series
    if not isinstance(clock, Banks):
        return series.bank_seconds is None
    held = {seat: float(series.bank_seconds or 0) for seat, bank in enumerate(clock.banks) if bank}
    for seat, after in snapshot.logged_banks[: game.action_count]:
        if seat not in held:
            continue
        if after is None or not 0 <= after <= round(held[seat] + series.increment_seconds, 3):
            return False
        held[seat] = after
    # An ending may stop a bank without an action of its seat.
    return clock.deadline == game.deadline and all(
        bank.seconds == held[seat] or (bool(game.endings) and bank.seconds < held[seat])
        for seat, bank in enumerate(clock.banks)
        if bank
    )
