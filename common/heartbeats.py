from datetime import datetime, timedelta

from django.utils import timezone

from common.models import Heartbeat

WEB = "web"
SWEEP = "sweep"
COURIER = "courier"
SILENT_AFTER = timedelta(seconds=10)


def beat(name: str) -> None:
    Heartbeat.objects.bulk_create(
        [Heartbeat(name=name, at=timezone.now())],
        update_conflicts=True,
        unique_fields=["name"],
        update_fields=["at"],
    )


def last_beat(name: str) -> datetime | None:
    return Heartbeat.objects.filter(name=name).values_list("at", flat=True).first()


def is_alive(name: str) -> bool:
    at = last_beat(name)
    return at is not None and timezone.now() - at < SILENT_AFTER
