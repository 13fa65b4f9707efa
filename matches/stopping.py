"""Ending a match of two before it is decided."""

from django.db import transaction
from django.utils import timezone

from common.locks import locked
from matches.models import Action, Game, Series
from matches.moves import abort
from matches.series import is_decided
from matches.table import Table


@transaction.atomic
def forfeit_series(series_id: str, side: int) -> None:
    """That side loses the match, whatever the score. Does nothing once the match is over."""
    series = locked(Series.objects.filter(pk=series_id)).get()
    if series.finished_at or series.forfeited_by:
        return
    table = _last_table(series)
    leaver = next(seat for seat in table.seats if seat.side == side)
    if table.game.is_over and is_decided(table):
        return
    moves = table.game.actions.filter(seat=leaver.number, kind=Action.Kind.MOVE)
    series.forfeited_by = [side]
    series.no_show = table.game.number == 1 and not moves.exists()
    series.save(update_fields=["forfeited_by", "no_show"])
    if not table.game.is_over:
        table.resign(leaver, reason="forfeit")
        table.save()


@transaction.atomic
def call_off_series(series_id: str) -> None:
    """Aborts the game in play and starts no other. With no result, no listener is told."""
    series = locked(Series.objects.filter(pk=series_id)).get()
    if series.finished_at:
        return
    series.finished_at = timezone.now()
    series.save(update_fields=["finished_at"])
    table = _last_table(series)
    if not table.game.is_over:
        abort(table)


def _last_table(series: Series) -> Table:
    games = Game.objects.filter(series=series).values_list("pk", flat=True)
    return Table.lock(games.latest("number"))
