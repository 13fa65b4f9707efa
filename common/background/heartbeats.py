import time
from datetime import datetime, timedelta

from django.utils import timezone

from common.models import Heartbeat

WEB = "web"
SWEEP = "sweep"
COURIER = "courier"
BOTS = "bots"
PROBE = "probe"
"""Written by the health check, to learn whether anything can be."""
ACCOUNTED = "clocks"
"""The time up to which outages have been added to the clocks."""
SILENT_AFTER = timedelta(seconds=10)
NOW_AND_THEN_SECONDS = 2

_last_written: dict[str, float] = {}


def beat(name: str) -> None:
    Heartbeat.objects.bulk_create(
        [Heartbeat(name=name, at=timezone.now())],
        update_conflicts=True,
        unique_fields=["name"],
        update_fields=["at"],
    )


def beat_now_and_then(name: str) -> None:
    """For a caller that comes too often to write each time."""
    now = time.monotonic()
    if name not in _last_written or now - _last_written[name] >= NOW_AND_THEN_SECONDS:
        _last_written[name] = now
        beat(name)


def last_beat(name: str) -> datetime | None:
    return Heartbeat.objects.filter(name=name).values_list("at", flat=True).first()


def is_alive(name: str) -> bool:
    at = last_beat(name)
    # One from the future was written before the clock was set back.
    return at is not None and abs(timezone.now() - at) < SILENT_AFTER
