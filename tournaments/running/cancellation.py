"""A cancelled event aborts its games and returns its fees, a little at a time."""

from datetime import datetime

from django.utils import timezone

from matches.setup.forfeits import call_off_series
from tournaments.changes import wake
from tournaments.entering.fees import return_fee
from tournaments.entering.notices import tell_cancelled
from tournaments.entering.waiting_list import close_list
from tournaments.models import Entry, Pairing, Tournament

MATCHES_AT_ONCE = 10


def call_off(tournament: Tournament, why: str) -> None:
    tournament.status, tournament.note = Tournament.Status.CANCELLED, why
    tournament.next_round_at, tournament.ended_at = None, timezone.now()
    tournament.round_ends_at = None
    tell_cancelled(tournament)
    close_list(tournament)
    wake(tournament)


def wind_up(tournament: Tournament, now: datetime) -> datetime | None:
    """Returns when to look again."""
    running = Pairing.objects.filter(
        round__tournament=tournament, series__isnull=False, series__finished_at=None
    )
    series_ids = running.order_by("series_id").values_list("series", flat=True)[:MATCHES_AT_ONCE]
    if series_ids:
        for series_id in series_ids:
            call_off_series(series_id)
        return now
    paid = tournament.entries.exclude(fee_key="")
    if owed := paid.exclude(status=Entry.Status.DISQUALIFIED).first():
        return_fee(tournament, owed)
        return now
    return None
