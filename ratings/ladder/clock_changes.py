"""Time that the site skipped is not time spent waiting on the ladder."""

from datetime import datetime, timedelta

from django.db.models import F, Value
from django.db.models.functions import Least

from ratings.models import Ticket


def keep_waits(gap: timedelta, now: datetime, **_signal: object) -> None:
    # One that is locked is being seated or removed, and waiting for it could deadlock.
    free = Ticket.objects.filter(series=None).select_for_update(no_key=True, skip_locked=True)
    waiting = Ticket.objects.filter(pk__in=free.values("pk"))
    if gap > timedelta(0):
        waiting.update(waiting_since=Least(F("waiting_since") + gap, Value(now)))
        return
    for field in ("waiting_since", "asked_at"):
        waiting.filter(**{f"{field}__gt": now}).update(**{field: Least(F(field) + gap, Value(now))})
