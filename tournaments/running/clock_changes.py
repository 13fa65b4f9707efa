"""An outage costs a timed event nothing. A clock set back leaves breaks and dates as they were."""

from datetime import datetime, timedelta

from django.db.models import F, Q

from common.background.host_clock import bring_forward
from common.db.locks import locked
from tournaments.models import Prize, Tournament
from tournaments.running.round_clock import move_clocks


def follow_skip(gap: timedelta, now: datetime, **_signal: object) -> None:
    if gap < timedelta(0):
        _shorten_waits(gap, now)
    # A paused event has the whole of its pause back when it resumes.
    running = Tournament.objects.filter(status__in=Tournament.RUNNING)
    for tournament in locked(running.filter(Q(ends_at__isnull=False) | Q(map_bans=True))):
        move_clocks(tournament, gap)
        tournament.revision, tournament.due_at = tournament.revision + 1, now
        tournament.save(update_fields=["ends_at", "round_ends_at", "revision", "due_at"])


def _shorten_waits(gap: timedelta, now: datetime) -> None:
    unended = locked(Tournament.objects.filter(ended_at=None))
    waiting = Tournament.objects.filter(pk__in=list(unended.values_list("pk", flat=True)))
    bring_forward(waiting.filter(rounds_paired__gt=0), "next_round_at", gap, now)
    waiting.update(revision=F("revision") + 1)
    # Each is looked at now, and works out for itself when it is next due.
    Tournament.objects.filter(due_at__gt=now).update(due_at=now)
    bring_forward(Prize.objects.all(), "due_at", gap, now)
