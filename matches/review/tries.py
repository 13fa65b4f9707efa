"""Playing on from a position of a finished game, against a house bot."""

from django.db import transaction
from django.utils.translation import gettext as _

import engine
from accounts.models import Player
from accounts.players import house_bot
from common.errors import Refusal, malformed
from common.web import rate_limits
from matches import limits
from matches.models import Series
from matches.play.snapshots import Snapshot
from matches.replay.positions import position_after
from matches.review.asking import finished_game_of_two
from matches.setup.eligibility import check_may_play
from matches.setup.practice import AGENT_TURN_SECONDS
from matches.setup.series import open_game
from wallet.prices import special_prices


def start_try(
    player: Player, game_id: str, at: int, opponent: str, seat: int | None = None
) -> Snapshot:
    """A practice game whose log begins with that game's first `at` actions.

    It is always private. So it can't reveal a private game, and a position that was won already
    adds to no tally, wall or export. By default the player takes the seat that is to move.
    """
    source = finished_game_of_two(player, game_id)
    if opponent not in engine.BOT_NAMES:
        raise malformed(_("opponent: it is one of %s.") % ", ".join(engine.BOT_NAMES))
    if not 0 <= at <= source.game.action_count:
        raise malformed(_("at: this game has had %d actions.") % source.game.action_count)
    if seat not in (None, 0, 1):
        raise malformed(_("seat: this game's seats are 0 to %d.") % 1)
    check_may_play(player, asker=player)
    rate_limits.limit(f"tries:{player.pk}", limits.TRIES)
    position = position_after(source, at)
    if not position.to_move:
        raise Refusal(409, "game_over", _("The game is over there. Go back a move or more."))
    own = position.to_move[0] if seat is None else seat
    sides = [(0, player), (1, house_bot(opponent))]
    with transaction.atomic():
        series = _series_for(player, source, at)
        led_by = list(source.game.actions.filter(number__lte=at))
        return open_game(series, 1, sides[::-1] if own else sides, position, led_by)


def _series_for(player: Player, source: Snapshot, at: int) -> Series:
    return Series.objects.create(
        kind=Series.Kind.PRACTICE,
        game_name=source.series.game_name,
        players=2,
        options=source.series.options,
        turn_seconds=AGENT_TURN_SECONDS if player.is_agent else None,
        is_private=True,
        # The log needs the same options, and where they offer paid moves, those must have a price.
        prices=special_prices() if source.position.setup.options.get("paid") else None,
        tried_from=source.game,
        tried_at=at,
    )
