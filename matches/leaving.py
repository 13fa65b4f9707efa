"""What a player takes away, and what ends when they go."""

from collections.abc import Iterator, Sequence
from typing import Any

from accounts.models import Player
from common.locks import locked
from matches.causes import DELETED
from matches.challenges import leave_challenges
from matches.listings import game_summary, listed_games
from matches.models import Game, Seat, Series
from matches.replays import replay_of
from matches.snapshots import read_snapshot
from matches.stopping import forfeit_series
from matches.table import Table
from matches.turns import turn_for

GAMES_READ_AT_ONCE = 100


def export_games(player: Player) -> Iterator[dict[str, Any]]:
    """A finished game comes with its replay, and one in play with the player's own view."""
    for game in listed_games(player).order_by("created_at").iterator(GAMES_READ_AT_ONCE):
        snapshot = read_snapshot(game.pk)
        if snapshot.game.is_over:
            yield game_summary(game) | {"replay": replay_of(snapshot)}
        else:
            yield game_summary(game) | {"turn": turn_for(snapshot, snapshot.seat_for(player))}


def leave_games(players: Sequence[Player], **_signal: Any) -> None:
    """Closes their challenges and resigns their games."""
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
