"""The owner's page in the admin, and its CSV files."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.validators import MinValueValidator
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from common.staff.admin_tools import ReadOnly
from portal.figures import ads_report, credits_report, money_report, players_report
from portal.figures.lines import Measure, day_of
from portal.figures.period import Period
from portal.figures.summing import catch_up
from portal.models import DailySum
from toolkit.spreadsheets import as_csv

REPORTS = {
    "revenue": (money_report.revenue, money_report.revenue_sheet),
    "payers": (money_report.payers, money_report.payers_sheet),
    "players": (players_report.players, players_report.players_sheet),
    "ads": (ads_report.ads, ads_report.ads_sheet),
    "credits": (credits_report.credit_flows, credits_report.credits_sheet),
}
EARLIEST = date(2000, 1, 1)
USUAL_DAYS = 30
SHORTCUTS = (7, USUAL_DAYS, 90, 365)
MOST_SECONDS_SUMMING = 2


def _date_field(label: Any) -> forms.DateField:
    return forms.DateField(
        label=label,
        required=False,
        validators=[MinValueValidator(EARLIEST)],
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )


class PeriodForm(forms.Form):
    start = _date_field(_("From"))
    end = _date_field(_("To"))
    show = forms.ChoiceField(
        label=_("Purchases and ads"),
        required=False,
        choices=[("real", _("Real")), ("tests", _("Tests"))],
    )
    csv = forms.ChoiceField(required=False, choices=[(name, name) for name in REPORTS])

    def clean(self) -> None:
        """Fills in what was left out. Days that have not come yet are dropped."""
        if self.errors:
            return
        given, today = self.cleaned_data, day_of(timezone.now())
        end = min(given["end"] or today, today)
        start = given["start"] or end - timedelta(days=USUAL_DAYS - 1)
        if start > end:
            raise forms.ValidationError(_("The first day is after the last, or after today."))
        shows_tests = given["show"] == "tests" if given["show"] else _has_only_tests()
        self.period = Period(start, end, today, shows_tests)


def _has_only_tests() -> bool:
    """A local site opens on its tests until it has sold something. Production never does."""
    if not settings.GRIDLOCK_IS_LOCAL:
        return False
    real = DailySum.objects.filter(measure=Measure.SOLD, is_test=False)
    tests = DailySum.objects.filter(measure__in=[Measure.SOLD, Measure.ADS], is_test=True)
    return tests.exists() and not real.exists()


class OwnersPage(ReadOnly, admin.ModelAdmin[DailySum]):
    def get_urls(self) -> list[URLPattern]:
        """The sums have no list and no forms."""
        view = self.admin_site.admin_view(require_safe(self.changelist_view))
        return [path("", view, name="portal_dailysum_changelist")]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        is_whole = catch_up(MOST_SECONDS_SUMMING)
        form = PeriodForm(request.GET)
        context = self.admin_site.each_context(request) | {"title": _("Owner's page"), "form": form}
        if not form.is_valid():
            return render(request, "admin/portal/owner.html", context, status=400)
        # A file can't say that it is incomplete, so the page says it instead.
        if (name := form.cleaned_data["csv"]) and is_whole:
            return _file(name, form.period)
        context |= _figures(form.period) | {"is_whole": is_whole}
        return render(request, "admin/portal/owner.html", context)


def _figures(period: Period) -> dict[str, Any]:
    show = "tests" if period.shows_tests else "real"
    others = period.sums(Measure.SOLD, is_test=not period.shows_tests)
    return {
        "period": period,
        "show": show,
        "form": PeriodForm(initial={"start": period.start, "end": period.end, "show": show}),
        "shortcuts": {days: period.today - timedelta(days=days - 1) for days in SHORTCUTS},
        "left_out": others.aggregate(all=Sum("value", default=0))["all"],
        "sections": {name: section(period) for name, (section, _sheet) in REPORTS.items()},
    }


def _file(name: str, period: Period) -> HttpResponse:
    file_name = f"{name}-{period.start}-to-{period.end}.csv"
    return HttpResponse(
        as_csv(REPORTS[name][1](period)),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, file_name)},
    )
