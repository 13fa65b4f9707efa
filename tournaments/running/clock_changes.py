"""When the host's clock is set back, a break lasts its length and a start keeps its date."""

from datetime import datetime, timedelta

from django.db.models import F

from common.background.host_clock import bring_forward
from common.db.locks import locked
from tournaments.models import Prize, Tournament


def shorten_waits(gap: timedelta, now: datetime, **_signal: object) -> None:
    if gap > timedelta(0):
        return
    unended = locked(Tournament.objects.filter(ended_at=None))
    waiting = Tournament.objects.filter(pk__in=list(unended.values_list("pk", flat=True)))
    bring_forward(waiting.filter(rounds_paired__gt=0), "next_round_at", gap, now)
    bring_forward(waiting, "ends_at", gap, now)
    waiting.update(revision=F("revision") + 1)
    # Each is looked at now, and works out for itself when it is next due.
    Tournament.objects.filter(due_at__gt=now).update(due_at=now)
    bring_forward(Prize.objects.all(), "due_at", gap, now)
