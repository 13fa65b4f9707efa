"""For a reader whose zone the server doesn't know, a span says more than an hour in UTC."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.timesince import timeuntil


def span_until(moment: datetime) -> str:
    """Such as "2 days, 3 hours", in the active language. A minute that has begun counts whole."""
    return timeuntil(moment + timedelta(minutes=1, microseconds=-1), timezone.now())
