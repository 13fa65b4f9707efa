"""Fair play's part of the work queue."""

from collections.abc import Iterator

from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _

from common.staff.work_queue import Row, Section
from fairplay.models import Flag, Report
from fairplay.wording import evidence_sentence


def _open_flags(most: int) -> Iterator[Row]:
    for flag in Flag.objects.open().select_related("player", "other").order_by("pk")[:most]:
        yield Row(str(flag), flag.get_absolute_url(), evidence_sentence(flag), flag.raised_at)


def _open_reports(most: int) -> Iterator[Row]:
    for made in Report.objects.filter(is_open=True).select_related("player").order_by("pk")[:most]:
        said = " · ".join(filter(None, (made.get_reason_display(), made.text)))
        yield Row(str(made), made.get_absolute_url(), said, made.made_at)


OPEN_FLAGS = Section(
    title=_("Open flags"),
    permission="fairplay.view_flag",
    rows=_open_flags,
    list_url=reverse_lazy("admin:fairplay_flag_changelist", query={"status__exact": "open"}),
    when_empty=_("No flag awaits review."),
)
OPEN_REPORTS = Section(
    title=_("Players' reports"),
    permission="fairplay.view_report",
    rows=_open_reports,
    list_url=reverse_lazy("admin:fairplay_report_changelist", query={"is_open__exact": 1}),
    when_empty=_("Nobody has reported a game or a name."),
)
