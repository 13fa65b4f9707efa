"""Running clocks keep the time that they had, through an outage or a jump of the host's clock."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Notice
from common.background import heartbeats
from common.background.host_clock import bring_forward, time_skipped
from common.db.locks import locked
from common.models import Heartbeat
from matches.play.table import Table
from matches.play.time_control import SHORTEST_OUTAGE


@transaction.atomic
def account_for_outages() -> datetime | None:
    """Returns the time up to which deadlines may be enforced, having added any outage to them.

    That is the web's last heartbeat. If it has leapt ahead since the last sweep, then the web or
    the sweep was down, or the host's clock was put forward. If it has gone back, so has that clock.
    Either way, every running clock moves with it.
    """
    if (first_seen := heartbeats.last_beat(heartbeats.WEB)) is None:
        return None
    accounted, _created = locked(Heartbeat.objects.all()).get_or_create(
        name=heartbeats.ACCOUNTED, defaults={"at": first_seen}
    )
    # It is read again under the lock, or a wait for that would look like a step back.
    last_beat, now = heartbeats.last_beat(heartbeats.WEB) or first_seen, timezone.now()
    if last_beat - now >= SHORTEST_OUTAGE:
        # The web has not been heard from since the clock went back, and may be down.
        Heartbeat.objects.filter(name=heartbeats.WEB, at__gt=now).update(at=now)
    served_until = min(last_beat, now)
    gap = served_until - accounted.at
    if is_skip := abs(gap) >= SHORTEST_OUTAGE:
        time_skipped.send(None, gap=gap, now=now)
        Table.skip_time(accounted.at, gap, now)
        if gap < timedelta(0):
            bring_forward(Notice.objects.all(), "push_due_at", gap, now)
    if is_skip or gap > timedelta(0):
        accounted.at = served_until
        accounted.save()
    return served_until
