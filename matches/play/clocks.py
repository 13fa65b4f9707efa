"""Timeouts, strikes and forfeits. Our own delay is never a player's loss."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.suspensions import suspended_one
from common.background import live
from matches.models import Game, Seat
from matches.play.causes import SUSPENDED, By, Cause, Why
from matches.play.moves import abort
from matches.play.outages import SHORTEST_OUTAGE, account_for_outages
from matches.play.snapshots import Snapshot
from matches.play.table import Table

STRIKES_TO_FORFEIT = 3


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
    if unsent := [seat for seat in late if seat.push_due_at]:
        # The courier says when a push has failed. Until then the delay may be ours.
        for seat in unsent:
            if seat.push_due_at and seat.push_due_at <= table.now:
                _make_up(table, _push_delay(seat, table.now))
        return False
    absent = [seat for seat in late if seat.last_acted_on_turn is None]
    if absent and table.players_may_abort:
        abort(table, Why(Cause.MISSED_FIRST_TURN, By.CLOCK), absent)
        return True
    for seat in late:
        table.time_out(seat)
    for seat in late:
        if seat.strikes >= STRIKES_TO_FORFEIT and table.position.to_move:
            table.resign(seat, _why_silent(seat))
    table.save()
    return True


def make_up_for_late_push(snapshot: Snapshot, seat: Seat, excused: timedelta) -> Snapshot:
    """The game, with our delay added to its clock. `excused` is the part that the agent caused."""
    delay = _push_delay(seat, timezone.now()) - excused
    # A hundredth of a turn, between 50 ms and a second, is not worth a write.
    least = min(max((snapshot.series.turn_seconds or 0) / 100, 0.05), 1)
    if snapshot.game.deadline is None or delay.total_seconds() < least:
        return snapshot
    if delay >= SHORTEST_OUTAGE:
        account_for_outages()  # First, or an outage would be made up for twice.
    with transaction.atomic():
        table = Table.lock(snapshot.game.pk)
        _make_up(table, _push_delay(table.seats[seat.number], table.now) - excused)
    return table


def _why_silent(seat: Seat) -> Why:
    if suspended_one(seat.player):
        return SUSPENDED
    return Why(Cause.NO_SHOW if seat.last_acted_on_turn is None else Cause.OUT_OF_TIME, By.CLOCK)


def _push_delay(seat: Seat, now: datetime) -> timedelta:
    return now - (seat.push_owed_since or now)


def _make_up(table: Table, delay: timedelta) -> None:
    game = table.game
    if game.deadline is None or delay <= timedelta(0):
        return
    whole_turn_ahead = table.now + timedelta(seconds=table.series.turn_seconds or 0)
    game.deadline = max(game.deadline, min(game.deadline + delay, whole_turn_ahead))
    game.revision, game.amended = game.revision + 1, True
    game.save(update_fields=["deadline", "revision", "amended"])
    # The seats share the clock, so each has now been paid for that stretch.
    for seat in table.seats:
        if (since := seat.push_owed_since) and since < table.now:
            seat.push_owed_since = min(since + delay, table.now)
            unchanged = Seat.objects.filter(pk=seat.pk, push_owed_since=since)
            unchanged.update(push_owed_since=seat.push_owed_since)
    live.announce(game.topic)
