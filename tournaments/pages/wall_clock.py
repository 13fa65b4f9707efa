"""Times as an organiser types them: on their own clock, with its zone in another field."""

from datetime import UTC, datetime
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.core.exceptions import ValidationError
from django.utils.dateparse import parse_datetime
from django.utils.translation import gettext as _

EARLIEST_YEAR, LATEST_YEAR = 2000, 2200


@cache
def zone_choices() -> list[tuple[str, str]]:
    places = sorted(name for name in available_timezones() if "/" in name and "Etc/" not in name)
    return [(name, name.replace("_", " ")) for name in ("UTC", *places)]


class WallClockField(forms.Field):
    """`moment_in` places its time, once the zone is known."""

    widget = forms.DateTimeInput({"type": "datetime-local", "step": "any"}, "%Y-%m-%dT%H:%M:%S")

    def to_python(self, value: Any) -> datetime | None:
        if not value or isinstance(value, datetime):
            return value or None
        try:
            time = parse_datetime(value.strip())
        except ValueError:
            time = None
        if time is None or not EARLIEST_YEAR <= time.year <= LATEST_YEAR:
            raise ValidationError(_("Enter a date and time, such as 2030-04-01 18:30."))
        return time


def wall_clock(moment: datetime, zone: ZoneInfo) -> datetime:
    return moment.astimezone(zone).replace(tzinfo=None, microsecond=0)


def moment_in(zone: ZoneInfo, time: datetime) -> datetime:
    if time.tzinfo:
        return time
    moment, later = (time.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))
    words = {"time": f"{time:%H:%M}", "zone": zone.key}
    if moment > later:
        raise ValidationError(
            _("There is no %(time)s that day in %(zone)s: clocks skip it.") % words
        )
    if moment < later:
        raise ValidationError(_("%(time)s comes twice that day in %(zone)s. Pick another.") % words)
    return moment
