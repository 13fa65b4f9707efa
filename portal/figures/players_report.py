"""Players active by day, and how many come back."""

from datetime import date, timedelta

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from portal.figures.activity import AGENTS, PEOPLE, RETURNS_AFTER
from portal.figures.charts import bar_chart, whole
from portal.figures.lines import Measure
from portal.figures.period import ByDay, Period, by_day
from portal.figures.sections import Section, Sheet, Table


def players(period: Period) -> Section:
    active, started, returned = _series(period)
    names = {PEOPLE: _("People"), AGENTS: _("Agents")}
    everyone = active[PEOPLE] + active[AGENTS]
    average = everyone.total() / len(period.days)
    rows = [
        [
            ngettext("After %d day", "After %d days", wait) % wait,
            *(_rate(period, started[who], returned[f"{who}:{wait}"], wait) for who in names),
        ]
        for wait in RETURNS_AFTER
    ]
    series = {name: active[who] for who, name in names.items()}
    return Section(
        _("Players"),
        {
            _("Active on an average day"): number_format(round(average, 1), decimal_pos=1),
            _("On the busiest day"): whole(max(everyone.values(), default=0)),
            _("New people"): whole(started[PEOPLE].total()),
            _("New agents"): whole(started[AGENTS].total()),
        },
        [bar_chart(_("Players active by day"), period, series, is_level=True)],
        [Table(_("Retention of the new players"), [_("Came back"), *names.values()], rows)],
        _(
            "A player is active on a day when they make a move, and new on the first such day. "
            "Guests count as people, and house bots not at all. Retention counts those who moved "
            "exactly that many days later, among those for whom that day is over."
        ),
    )


def players_sheet(period: Period) -> Sheet:
    active, started, returned = _series(period)
    sheet: Sheet = [["day", "who", "active", "new", *(f"back_after_{n}" for n in RETURNS_AFTER)]]
    for day in period.days:
        for who in (PEOPLE, AGENTS):
            back = [
                returned[f"{who}:{wait}"][day] if _is_known(period, day, wait) else None
                for wait in RETURNS_AFTER
            ]
            sheet.append([day, who, active[who][day], started[who][day], *back])
    return sheet


def _series(period: Period) -> list[dict[str, ByDay]]:
    measures = (Measure.ACTIVE, Measure.STARTED, Measure.RETURNED)
    return [by_day(period.sums(measure), "subject") for measure in measures]


def _is_known(period: Period, first_day: date, wait: int) -> bool:
    return first_day + timedelta(days=wait) < period.today


def _rate(period: Period, started: ByDay, returned: ByDay, wait: int) -> str:
    days = [day for day in started if _is_known(period, day, wait)]
    if not days:
        return _("too soon") if started else _("nobody new")
    back, everyone = sum(returned[day] for day in days), sum(started[day] for day in days)
    figures = {"rate": round(100 * back / everyone), "back": whole(back), "all": whole(everyone)}
    return _("%(rate)d%% (%(back)s of %(all)s)") % figures
