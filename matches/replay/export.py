"""Every finished public game, in the order of their ends, made as it is read."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from common.api.json import write_json
from common.errors import malformed
from matches.access import visible_to
from matches.models import Game
from matches.play.snapshots import read_snapshot
from matches.replay.record import replay_of
from matches.shapes import ExportedReplay

IDS_AT_ONCE = 100


def exportable_games() -> QuerySet[Game]:
    return visible_to(None).filter(status=Game.Status.FINISHED).only("ended_at")


def resumed_after(game_id: str) -> Game:
    if (game := exportable_games().filter(pk=game_id).first()) is None:
        raise malformed(_("after: it is the gameId of a line of the export."))
    return game


def lines_of(games: QuerySet[Game], after: Game | None = None) -> Iterator[bytes]:
    """Each batch is a query of its own, so no cursor is open while the reader takes its time."""
    last = (after.ended_at, after.pk) if after else None
    while batch := list(_following(games, last).values_list("ended_at", "id")[:IDS_AT_ONCE]):
        for _ended_at, game_id in batch:
            yield write_json(_exported(game_id)) + b"\n"
        last = batch[-1]


def _following(games: QuerySet[Game], last: tuple[datetime | None, str] | None) -> QuerySet[Game]:
    games = games.order_by("ended_at", "id")
    if last is None:
        return games
    ended_at, game_id = last
    return games.filter(Q(ended_at__gt=ended_at) | Q(pk__gt=game_id), ended_at__gte=ended_at)


def _exported(game_id: str) -> ExportedReplay:
    snapshot = read_snapshot(game_id)
    game, series = snapshot.game, snapshot.series
    assert game.ended_at
    return {
        **replay_of(snapshot),
        "startedAt": game.created_at,
        "endedAt": game.ended_at,
        "rated": series.rated,
        "practice": series.is_practice,
        "demo": series.is_demo,
    }
