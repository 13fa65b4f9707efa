"""Running clocks keep the time that they had, through an outage or a jump of the host's clock."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet, Value
from django.db.models.functions import Greatest, Least
from django.utils import timezone

from accounts.models import Notice
from common.background import heartbeats
from common.background.host_clock import bring_forward, time_skipped
from common.db.locks import locked
from common.models import Heartbeat
from matches.models import Game, Seat

SHORTEST_OUTAGE = timedelta(seconds=3)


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
        if gap > timedelta(0):
            _extend_clocks(gap, now)
        else:
            _set_clocks_back(gap, now, accounted.at)
    if is_skip or gap > timedelta(0):
        accounted.at = served_until
        accounted.save()
    return served_until


def _extend_clocks(gap: timedelta, now: datetime) -> None:
    for turn, games in _running_games_by_turn():
        # A turn that began inside the gap is owed only a part of it.
        extended = Least(F("deadline") + gap, Value(now + turn))
        _move_deadlines(games, Greatest("deadline", extended))


def _set_clocks_back(gap: timedelta, now: datetime, time_before: datetime) -> None:
    for turn, games in _running_games_by_turn():
        # A turn that began just now, after the jump, has the right deadline already.
        begins_in_the_future = Q(deadline__gt=now + turn)
        began_earlier = Q(deadline__range=(time_before, now + turn - SHORTEST_OUTAGE))
        moved = Least(F("deadline") + gap, Value(now + turn))
        _move_deadlines(games.filter(begins_in_the_future | began_earlier), moved)
    for field in ("bot_due_at", "push_due_at", "push_owed_since"):
        bring_forward(Seat.objects.filter(game__status=Game.Status.ACTIVE), field, gap, now)
    bring_forward(Notice.objects.all(), "push_due_at", gap, now)


def _running_games_by_turn() -> list[tuple[timedelta, QuerySet[Game]]]:
    """Locks them, and groups them by the length of a turn."""
    running = Game.objects.filter(deadline__isnull=False)
    lengths = set(locked(running).values_list("series__turn_seconds", flat=True))
    return [
        (timedelta(seconds=seconds), running.filter(series__turn_seconds=seconds))
        for seconds in lengths
        if seconds
    ]


def _move_deadlines(games: QuerySet[Game], deadline: Greatest | Least) -> None:
    games.update(deadline=deadline, revision=F("revision") + 1, amended=True)
