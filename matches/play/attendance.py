"""Who is at a `waitForAll` game: its clock waits for them to come, and they lose by leaving."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.suspensions import check_not_suspended
from common.db.locks import Busy
from common.errors import Refusal
from matches.models import Game, Seat
from matches.play.causes import By, Cause, Why
from matches.play.moves import abort
from matches.play.snapshots import Snapshot
from matches.play.table import Table

GONE_AFTER = timedelta(minutes=1)
SEEN_NOTED_EVERY = timedelta(seconds=1)
GAMES_AT_ONCE = 500


def is_attended(snapshot: Snapshot, player: Player | None) -> bool:
    """Whether this game takes note of that player's being there. It costs no query."""
    own = () if snapshot.game.is_over else snapshot.seats_of(player)
    return any(not seat.is_out and (seat.is_expected or seat.seen_at) for seat in own)


def attend(snapshot: Snapshot, player: Player | None) -> Snapshot:
    """The player is reading or streaming this game. Gives the game as that leaves it."""
    if not is_attended(snapshot, player):
        return snapshot
    now = timezone.now()
    if all(_stays(seat, now) for seat in snapshot.seats_of(player)):
        return snapshot
    with transaction.atomic():
        table = Table.lock(snapshot.game.pk)
        missed = [seat for seat in table.seats_of(player) if not _stays(seat, now)]
        if missed and not table.game.is_over:
            for seat in missed:
                table.welcome(seat)
            table.save()
    return table


def games_to_look_at(as_of: datetime) -> set[str]:
    """Those that have waited as long as they will, and those whose mover seems to have gone."""
    since = as_of - GONE_AFTER
    waited = Game.objects.filter(waits_until__lte=as_of).values_list("pk", flat=True)
    unseen = Seat.objects.filter(seen_at__lte=since, is_gone=False, awaited_since__lte=since)
    deserted = unseen.order_by().values_list("game", flat=True)
    return {*waited[:GAMES_AT_ONCE], *deserted[:GAMES_AT_ONCE]}


@transaction.atomic
def record_absences(game_id: str, as_of: datetime) -> None:
    try:
        table = Table.lock(game_id, wait=False)
    except Busy:
        return  # The sweep comes again.
    waits_until = table.game.waits_until
    if waits_until is None or waits_until > as_of:
        if find_gone(table, as_of):
            table.save()
    elif table.game.number == 1:
        abort(table, Why(Cause.NEVER_CAME, By.CLOCK), table.expected_seats)
    else:
        # An abort here would let whoever led a series end it by staying away.
        table.stop_expecting()
        table.save()


def find_gone(table: Table, as_of: datetime) -> list[Seat]:
    """Notes the seats that have had a minute of their own turn without being seen."""
    return [
        seat
        for seat in table.seats
        if seat.seen_at
        and seat.awaited_since
        and not seat.is_gone
        and max(seat.seen_at, seat.awaited_since) <= as_of - GONE_AFTER
        and table.note_gone(seat)
    ]


@transaction.atomic
def claim_win(player: Player, game_id: str, seat: int | None = None) -> Snapshot:
    """Whoever has gone forfeits. With three or four seats, those who are left play on."""
    table, claimant = Table.lock_for(player, game_id, seat)
    check_not_suspended(claimant.player)
    if not table.may_claim(claimant):
        raise Refusal(409, "cannot_claim", _why_not(table, claimant))
    table.welcome(claimant)
    for gone in table.gone_seats:
        if table.position.to_move:
            table.resign(gone, Why(Cause.LEFT, By.PLAYER))
    table.save()
    return table


def _stays(seat: Seat, now: datetime) -> bool:
    """Notes that a seat which was there still is. False if it is only now arriving."""
    if seat.is_expected or seat.is_gone:
        return False
    if seat.seen_at is None or abs(now - seat.seen_at) < SEEN_NOTED_EVERY:
        return True
    return Table.note_seen(seat, now)


def _why_not(table: Table, claimant: Seat) -> str:
    if claimant.is_out:
        return _("You are out of this game already.")
    if not (table.series.wait_for_all and table.series.time_control.is_live):
        return _("A win can't be claimed in this game. Its clock decides.")
    if table.players_may_abort:
        return _("This game has hardly begun, so there is no win to claim. Abort it instead.")
    return _("No opponent has been gone for a minute of their own turn.")
