"""Games and challenges, when accounts are merged, exported or deleted."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from accounts.models import Player
from common.db.batches import in_batches
from common.db.locks import locked
from common.errors import Refusal
from matches.listings import game_summary, listed_games
from matches.models import Challenge, Game, Place, Remark, Seat, Series, Split
from matches.play.causes import DELETED
from matches.play.snapshots import access_game
from matches.play.table import Table
from matches.play.turns import turn_for
from matches.replay.record import replay_of
from matches.setup.challenges import leave_challenges, record_closing
from matches.setup.forfeits import forfeit_series
from matches.shapes import ExportedCommentary, ExportedGame, ReplayOrTurn
from matches.splits import merge_as_opponents
from matches.tallies import recount


def export_games(player: Player) -> Iterator[ExportedGame]:
    """A finished game comes with its replay, and one in play with the player's own view."""
    for game in in_batches(listed_games(player, of=player).order_by("created_at")):
        snapshot = access_game(player, game.pk)
        if snapshot.game.is_over:
            seen: ReplayOrTurn = {"replay": replay_of(snapshot)}
        else:
            seen = {"turn": turn_for(snapshot, snapshot.seat_for(player))}
        yield {**game_summary(game), **seen}


def export_commentary(player: Player) -> Iterator[ExportedCommentary]:
    """What each of the player's seats added to its moves, in games in play too."""
    has_remarks = Exists(Remark.objects.filter(seat=OuterRef("pk")))
    for seat in in_batches(player.seats.filter(has_remarks | ~Q(memo="")).order_by("pk")):
        yield {
            "gameId": seat.game_id,
            "seat": seat.number,
            "memo": seat.memo or None,
            "actions": [
                {
                    "actionCount": each.number,
                    "reasoning": each.reasoning or None,
                    "usage": each.usage,
                }
                for each in seat.remarks.order_by("number")
            ],
        }


def leave_games(players: Sequence[Player], **_signal: Any) -> None:
    """Closes their challenges, resigns their games, and erases what they wrote in any game."""
    unfinished = Seat.objects.filter(
        player__in=players, unsettled=True, game__series__finished_at=None
    )
    list(locked(Series.objects.filter(pk__in=unfinished.values("game__series"))).values("pk"))
    leave_challenges(players)
    list(locked(Game.objects.filter(pk__in=unfinished.values("game"))).values("pk"))
    # The whole of a longer match is lost, or else its next game would start, and wait for them.
    longer = unfinished.filter(game__series__best_of__gt=1)
    for series_id, side in sorted(set(longer.values_list("game__series", "side"))):
        forfeit_series(series_id, side, DELETED)
    seats = Seat.objects.in_play().filter(player__in=players)
    for game_id, number in list(seats.order_by("game", "number").values_list("game", "number")):
        table = Table.lock(game_id)
        if not table.game.is_over and not table.seats[number].is_out:
            table.resign(table.seats[number], DELETED)
            table.save()
    Table.erase_words(players)
    Split.objects.filter(player__in=players, by=Split.By.VERSION).delete()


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
    if Table.hand_over(source, target, game_ids):
        recount([source, target])
        merge_as_opponents(source, target)
