from typing import Any

from django.db.models import F
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Refusal
from common.locks import locked
from matches.challenges import record_closing
from matches.models import Challenge, Game, Place, Seat
from matches.records import recount


def hand_over_games(source: Player, target: Player, **_signal: Any) -> None:
    """Gives one player's games and challenges to another."""
    theirs = Challenge.objects.filter(pk__in=source.places.values("challenge"))
    list(locked(theirs.filter(status=Challenge.Status.OPEN)).values("pk"))
    current = source.seats.filter(unsettled=True, game__series__finished_at=None)
    unfinished = Game.objects.filter(series__in=current.values("game__series"))
    game_ids = list(locked(unfinished).values_list("pk", flat=True))
    if target.seats.filter(game__in=game_ids).exists():
        raise Refusal(409, "share_a_game", _("These two players are in a game together."))
    for shared in theirs.filter(status=Challenge.Status.OPEN, places__player=target):
        record_closing(shared, Challenge.Status.WITHDRAWN, by=source)
    Challenge.objects.filter(challenger=source).update(challenger=target)
    Place.objects.filter(player=source).update(player=target)
    if Seat.objects.filter(player=source).update(player=target):
        recount([source, target])
    Game.objects.filter(pk__in=game_ids).update(revision=F("revision") + 1, amended=True)
