"""Ratings, when accounts are merged, exported or deleted."""

from collections.abc import Iterator, Sequence
from typing import Any

from accounts.models import Player
from common.db.batches import in_batches
from common.db.locks import locked
from ratings.ladder.queue import remove
from ratings.models import Change, Rating, Ticket
from ratings.shapes import ExportedRating, ExportedRatingChange
from ratings.summaries import figures_as_json


def hand_over_ratings(source: Player, target: Player, **_signal: Any) -> None:
    """Of two in one game, the one with more matches stays, so that no merge sheds a bad rating."""
    both = Rating.objects.filter(player__in=[source, target])
    live = [rating for rating in locked(both) if not rating.is_retired]
    live.sort(key=lambda rating: (rating.matches, rating.player_id == target.pk))
    kept = {rating.pool: rating.pk for rating in live}
    both.exclude(pk__in=kept.values()).update(is_retired=True, is_listed=False)
    both.update(player=target)
    remove(source.tickets.all())


def export_ratings(player: Player) -> Iterator[ExportedRating]:
    for rating in player.ratings.order_by("pool", "pk"):
        yield {
            "game": rating.pool,
            **figures_as_json(rating),
            "retired": rating.is_retired,
            "seasons": [
                {"season": placing.season_id, **figures_as_json(placing)}
                for placing in rating.placings.order_by("season")
            ],
        }


def export_changes(player: Player) -> Iterator[ExportedRatingChange]:
    changes = Change.objects.filter(rating__player=player).select_related("rating").order_by("pk")
    for change in in_batches(changes):
        yield {
            "game": change.rating.pool,
            "kind": change.kind,
            "matchId": change.series_id,
            "amount": change.amount,
            "rating": change.after,
            "time": change.at,
        }


def unlist(players: Sequence[Player], **_signal: Any) -> None:
    """The ledger stays, since their opponents' ratings rest on it."""
    theirs = Rating.objects.filter(player__in=players)
    list(locked(theirs).values("pk"))
    theirs.update(is_listed=False)
    remove(Ticket.objects.filter(player__in=players))
