"""Ending a match before it is decided."""

from django.db import transaction
from django.utils import timezone

from common.db.locks import locked
from matches.models import Action, Ending, Series
from matches.play.causes import CANCELLED, WITHDREW, Why
from matches.play.moves import abort
from matches.play.table import Table
from matches.setup.series import is_decided


@transaction.atomic
def forfeit_series(series_id: str, side: int, why: Why = WITHDREW) -> None:
    """That side loses the match, whatever the score. Does nothing once the match is over."""
    series = locked(Series.objects.filter(pk=series_id)).get()
    if series.finished_at or side in series.forfeited_by:
        return
    if len(series.forfeited_by) == series.players - 1:
        return
    table = Table.lock_latest(series)
    leaver = next(seat for seat in table.seats if seat.side == side)
    if table.game.is_over and is_decided(table):
        return
    moves = table.game.actions.filter(seat=leaver.number, kind=Action.Kind.MOVE)
    series.forfeited_by = sorted([*series.forfeited_by, side])
    series.no_show = series.players == 2 and table.game.number == 1 and not moves.exists()
    series.save(update_fields=["forfeited_by", "no_show"])
    if table.game.is_over or leaver.is_out:
        table.log_ending(Ending.Kind.FORFEIT, why, leaver)
    else:
        table.resign(leaver, why)
    table.save()


@transaction.atomic
def call_off_series(series_id: str, why: Why = CANCELLED) -> None:
    """Aborts the game in play and starts no other. With no result, no listener is told."""
    series = locked(Series.objects.filter(pk=series_id)).get()
    if series.finished_at:
        return
    series.finished_at, series.called_off = timezone.now(), True
    series.save(update_fields=["finished_at", "called_off"])
    table = Table.lock_latest(series)
    if table.game.is_over:
        table.log_ending(Ending.Kind.CALL_OFF, why)
        table.save()
    else:
        abort(table, why)
