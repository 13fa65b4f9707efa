"""Timeouts, strikes and forfeits. Our own delay is never a player's loss."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.suspensions import suspended_one
from common.db.locks import Busy
from common.errors import Refusal
from matches.models import Game, Seat, Series
from matches.play.arrivals import may_be_waiting
from matches.play.attendance import find_gone
from matches.play.causes import SUSPENDED, By, Cause, Why
from matches.play.moves import abort, check_nonce
from matches.play.outages import account_for_outages
from matches.play.snapshots import Snapshot
from matches.play.table import Table
from matches.play.time_control import SHORTEST_OUTAGE
from toolkit.refereeing import cause_of_silence, struck_out


def overdue_games(as_of: datetime) -> list[str]:
    overdue = Game.objects.filter(deadline__lte=as_of).order_by("deadline")
    return list(overdue.values_list("pk", flat=True)[:5000])


@transaction.atomic
def record_timeout(game_id: str, as_of: datetime) -> bool:
    """False if the turn was played, its clock was extended, or a move may yet count."""
    try:
        table = Table.lock(game_id, wait=False)
    except Busy:
        return False  # Waiting would hold up other games' timeouts. The sweep comes again.
    late = [table.seats[number] for number in table.clock.out_of_time(as_of)]
    if not late or may_be_waiting(game_id, table.clock.deadline or as_of):
        return False
    if unsent := [seat for seat in late if seat.push_due_at]:
        # The courier says when a push has failed. Until then the delay may be ours.
        due = [seat for seat in unsent if seat.push_due_at and seat.push_due_at <= table.now]
        if longest := max(due, key=lambda seat: _push_delay(seat, table.now), default=None):
            _make_up(table, longest, _push_delay(longest, table.now))
        return False
    absent = [seat for seat in late if seat.last_acted_on_turn is None]
    if absent and table.players_may_abort:
        abort(table, Why(Cause.MISSED_FIRST_TURN, By.CLOCK), absent)
        return True
    find_gone(table, as_of)
    # An empty bank forfeits with no timeout before it, which might end the game by the scores.
    # A seat that never moved still has one, since that is how a no-show is known.
    for seat in absent if table.game.banks else late:
        table.time_out(seat, table.clock.deadline_of(seat.number))
    emptied = (seat for seat in late if table.position.to_move and not _awaits_opponent(table))
    for seat in emptied if table.game.banks else struck_out(table.position, late):
        table.resign(seat, _why_silent(seat))
    table.save()
    return True


@transaction.atomic
def skip_turn(player: Player, game_id: str, nonce: object, seat: int | None = None) -> Snapshot:
    """A timeout at once, so that an agent with no answer needn't sit out an exam's long turn."""
    table, skipper = Table.lock_for(player, game_id, seat)
    if table.series.kind != Series.Kind.EXAM:
        raise Refusal(409, "cannot_skip", _("A turn can be skipped only in an exam."))
    check_nonce(skipper, nonce)
    if skipper.awaited_since is None:
        raise Refusal(409, "not_your_turn", _("It is not your turn."))
    table.time_out(skipper)
    for out in struck_out(table.position, [skipper]):
        table.resign(out, _why_silent(out))
    table.save()
    return table


def make_up_for_late_push(snapshot: Snapshot, seat: Seat, excused: timedelta) -> Snapshot:
    """The game, with our delay added to its clock, or Busy. The agent caused `excused` of it."""
    delay = _push_delay(seat, timezone.now()) - excused
    if not snapshot.clock.is_owed(delay):
        return snapshot
    if delay >= SHORTEST_OUTAGE:
        account_for_outages()  # First, or an outage would be made up for twice.
    with transaction.atomic():
        table = Table.lock(snapshot.game.pk, wait=False)
        seat = table.seats[seat.number]
        _make_up(table, seat, _push_delay(seat, table.now) - excused)
    return table


def _awaits_opponent(table: Table) -> bool:
    """In an event, a no-show forfeits once the other has moved, or has failed to come too."""
    is_first = table.series.kind == Series.Kind.EVENT and table.game.number == 1
    has_begun = any(seat.last_acted_on_turn is not None for seat in table.seats)
    return is_first and not has_begun and not all(seat.strikes for seat in table.seats)


def _why_silent(seat: Seat) -> Why:
    if suspended_one(seat.player):
        return SUSPENDED
    return Why(Cause(cause_of_silence(seat)), By.CLOCK)


def _push_delay(seat: Seat, now: datetime) -> timedelta:
    return now - (seat.push_owed_since or now)


def _make_up(table: Table, seat: Seat, delay: timedelta) -> None:
    if table.clock.deadline and delay > timedelta(0):
        table.give_back(delay, seat)
        table.save()
