"""Ending a match whose round has run out of time."""

from datetime import datetime, timedelta

from django.db import transaction

from common.db.locks import locked
from matches.models import Ending, Seat, Series
from matches.play.arrivals import may_be_waiting
from matches.play.causes import NO_SHOW, TIME_UP
from matches.play.table import Table
from matches.setup.series import is_decided

LONG_ENOUGH_TO_BEGIN = timedelta(seconds=30)


@transaction.atomic
def decide_by_score(series_id: str, deadline: datetime) -> bool:
    """The game in play goes by its score, and no other starts. Safe to run twice.

    False if it has to wait, because a move that came before the deadline may yet count.
    """
    series = locked(Series.objects.filter(pk=series_id)).get()
    if series.finished_at:
        return True
    table = Table.lock_latest(series)
    if table.game.is_over:
        if not (series.forfeited_by or is_decided(table)):
            table.log_ending(Ending.Kind.CUT_OFF, TIME_UP)
            table.save()
        return True
    if may_be_waiting(table.game.pk, deadline):
        return False
    if table.game.banks and table.clock.out_of_time(deadline):
        return False  # That bank ran out first, and the sweep is about to say so.
    # Three strikes may take longer than the round, and a no-show must not earn a draw by that.
    turn = timedelta(seconds=series.turn_seconds) if series.turn_seconds else LONG_ENOUGH_TO_BEGIN
    since = deadline - min(turn, LONG_ENOUGH_TO_BEGIN)
    absent = [seat for seat in table.seats if table.game.number == 1 and _is_absent(seat, since)]
    for seat in absent:
        if seat.number in table.position.to_move:
            table.time_out(seat)
    if absent and table.position.to_move:
        table.resign(absent[0], NO_SHOW)
    else:
        table.stop_by_score(TIME_UP)
    table.save()
    return True


def _is_absent(seat: Seat, since: datetime) -> bool:
    if seat.last_acted_on_turn is not None or seat.player.is_bot:
        return False
    return seat.strikes > 0 or (seat.awaited_since is not None and seat.awaited_since <= since)
