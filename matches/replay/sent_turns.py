"""The turn that a finished game's action answered, for an agent's author to try again."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

import engine
from common.background.shared_work import remembered, with_rests
from common.errors import not_found
from matches.play.snapshots import Snapshot
from matches.play.turns import past_turn
from matches.replay.positions import check_has_action, log_key, position_after
from matches.replay.record import replay_of
from toolkit import refereeing
from toolkit.draws import standing_offer
from toolkit.duel.table import Seat
from toolkit.scoresheet import priced
from toolkit.shapes import Turn


def turn_before(snapshot: Snapshot, number: int) -> Turn:
    """It has no deadline, and no memo, which stays its seat's own."""
    replay = replay_of(snapshot)
    check_has_action(snapshot, number)
    if number < 1:
        raise not_found(_("Moves are counted from 1."))
    *earlier, action = replay["actions"][:number]
    position, tried_at = position_after(snapshot, number - 1), snapshot.series.tried_at
    seat = action["seat"]
    its_own = position.turn(seat)
    turn = past_turn(snapshot, snapshot.seats[seat], position, number - 1)
    since = sum(each["seat"] == seat for each in replay["actions"][max(number - 1, tried_at) :])
    turn["nonce"] = snapshot.seats[seat].nonce - since
    turn["event"], turn["series"] = its_own["event"], replay["seriesBefore"]
    turn["drawOfferedBy"] = standing_offer(replay.get("drawOffers", ()), earlier)
    key = f"strikes:{log_key(snapshot.game, snapshot.game.action_count)}"
    strikes = remembered(key, lambda: [*_strikes_before_each_action(snapshot)])[number - 1]
    for player, its_strikes in zip(turn["players"], strikes, strict=True):
        player["strikes"] = its_strikes
    if moves := its_own.get("validMoves"):
        turn["validMoves"] = priced(moves, snapshot.series.prices or {})
    return turn


def _strikes_before_each_action(snapshot: Snapshot) -> Iterator[list[int]]:
    position = snapshot.opening_position()
    conduct = [Seat(seat.number, seat.player_id, seat.player.kind) for seat in snapshot.seats]
    for count, each in enumerate(with_rests(snapshot.record())):
        yield [seat.strikes for seat in conduct]
        if count < snapshot.series.tried_at:
            engine.apply_actions(position, [each])
        elif "move" in each:
            refereeing.play(position, conduct[each["seat"]], each["move"])
        elif "timeout" in each:
            refereeing.time_out(position, conduct[each["seat"]])
        else:
            refereeing.resign(position, conduct[each["seat"]], is_forfeit=False)
