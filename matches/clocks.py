"""Timeouts, strikes and forfeits. Our own delay is never a player's loss."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F

from common import heartbeats
from common.locks import locked
from common.models import Heartbeat
from matches.models import Game
from matches.moves import abort
from matches.table import Table

STRIKES_TO_FORFEIT = 3
SHORTEST_OUTAGE = timedelta(seconds=3)
_ACCOUNTED = "clocks"


@transaction.atomic
def account_for_outages() -> datetime | None:
    """Returns the time up to which deadlines may be enforced, having added any outage to them.

    That is the web's last heartbeat. If it has jumped since the last sweep, then either the web
    or the sweep was down in between, and the gap goes onto every running clock.
    """
    served_until = heartbeats.last_beat(heartbeats.WEB)
    if served_until is None:
        return None
    accounted, _created = locked(Heartbeat.objects.all()).get_or_create(
        name=_ACCOUNTED, defaults={"at": served_until}
    )
    gap = served_until - accounted.at
    if gap >= SHORTEST_OUTAGE:
        _extend_clocks(gap)
    if gap > timedelta(0):
        accounted.at = served_until
        accounted.save()
    return accounted.at


def overdue_games(as_of: datetime) -> list[str]:
    overdue = Game.objects.filter(deadline__lte=as_of).order_by("deadline")
    return list(overdue.values_list("pk", flat=True)[:5000])


@transaction.atomic
def record_timeout(game_id: str, as_of: datetime) -> bool:
    """False if the turn was played, or its clock extended, before the lock was ours."""
    table = Table.lock(game_id)
    if table.game.deadline is None or table.game.deadline > as_of:
        return False
    late = [seat for seat in table.seats if seat.awaited_since and not seat.player.is_bot]
    if table.players_may_abort and any(seat.last_acted_on_turn is None for seat in late):
        abort(table)
        return True
    for seat in late:
        table.time_out(seat)
    for seat in late:
        if seat.strikes >= STRIKES_TO_FORFEIT and table.position.to_move:
            table.resign(seat, reason="forfeit")
    table.save()
    return True


def _extend_clocks(gap: timedelta) -> None:
    running = locked(Game.objects.filter(deadline__isnull=False)).values("pk")
    Game.objects.filter(pk__in=running).update(
        deadline=F("deadline") + gap, revision=F("revision") + 1, amended=True
    )
