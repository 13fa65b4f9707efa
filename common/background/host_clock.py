"""The host's clock can jump. Dates follow it, but a wait must last its length."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import F, QuerySet, Value
from django.db.models.functions import Greatest
from django.dispatch import Signal

from common.db.locks import locked

time_skipped = Signal()
"""Sent with `gap` and `now`, in a transaction that has yet to lock any game. The gap is positive
after an outage or a leap ahead, and negative when the clock was set back."""


def bring_forward(rows: QuerySet[Any], field: str, gap: timedelta, now: datetime) -> None:
    """Once the clock is set back, times that it left in the future go back too, as far as now."""
    waiting = locked(rows.filter(**{f"{field}__gt": now})).values("pk")
    rows.model.objects.filter(pk__in=waiting).update(
        **{field: Greatest(F(field) + gap, Value(now))}
    )
