"""Moments in UTC, until `static/site/local-times.js` puts them on the reader's own clock."""

from datetime import UTC, datetime, timedelta

from django import template
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.html import format_html

register = template.Library()


@register.filter
def local_time(moment: datetime) -> str:
    return _element(moment, "moment", "D j M Y, H:i T")


@register.filter
def local_day(moment: datetime | None) -> str:
    return _element(moment, "day", "j M Y") if moment else ""


@register.filter
def local_month(moment: datetime) -> str:
    return _element(moment, "month", "F Y")


@register.simple_tag
def new_day_hour() -> str:
    """The site's days, for rewards and puzzles, begin at midnight UTC."""
    midnight = timezone.now().astimezone(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    return _element(midnight + timedelta(days=1), "hour", "H:i T")


def _element(moment: datetime, form: str, pattern: str) -> str:
    in_utc = format_date(moment.astimezone(UTC), pattern)
    return format_html(
        '<time datetime="{}" data-local="{}">{}</time>', moment.isoformat(), form, in_utc
    )
