"""What became of the ads that were reserved."""

from django.db.models import Count
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from portal.figures.ads import GRANTED, RELEASED, UNUSED
from portal.figures.charts import bar_chart, whole
from portal.figures.lines import Measure
from portal.figures.period import ByDay, Period, by_day
from portal.figures.sections import Section, Sheet, Table
from wallet.models import AdSlot
from wallet.rewards.ads import is_live

REASONS = [*AdSlot.Reason.values, ""]


def ads(period: Period) -> Section:
    slots = _slots(period)
    fates = {
        _("Granted"): slots[GRANTED],
        _("Released"): slots["released"],
        _("Lapsed"): slots["lapsed"],
        _("Still live"): slots["live"],
    }
    reasons = [
        [str(capfirst(AdSlot.Reason(reason).label) if reason else _("None given")), whole(count)]
        for reason in REASONS
        if (count := slots[f"{RELEASED}{reason}"].total())
    ]
    headlines = {_("Reserved"): slots["reserved"], **fates}
    return Section(
        _("Test ads") if period.shows_tests else _("Ads"),
        {name: whole(days.total()) for name, days in headlines.items()},
        [bar_chart(_("Ads reserved"), period, fates)],
        [Table(_("Why apps released them"), [_("Reason"), _("Ads")], reasons)],
        _("An ad counts on the day that it was reserved. Your ad network has what ads earned."),
    )


def ads_sheet(period: Period) -> Sheet:
    slots = _slots(period)
    names = ["reserved", GRANTED, "released", "lapsed", "live"]
    head = [*names, *(f"released_{reason or 'no_reason'}" for reason in REASONS)]
    names += [f"{RELEASED}{reason}" for reason in REASONS]
    rows: Sheet = [
        [day, int(period.shows_tests), *(slots[name][day] for name in names)] for day in period.days
    ]
    return [["day", "is_test", *head], *rows]


def _slots(period: Period) -> dict[str, ByDay]:
    slots = by_day(period.chosen(Measure.ADS), "subject")
    slots["reserved"] = sum(slots.values(), ByDay())
    slots["released"] = sum((slots[f"{RELEASED}{reason}"] for reason in REASONS), ByDay())
    live = AdSlot.objects.filter(is_live(timezone.now()), is_test=period.shows_tests)
    # One that was reserved since the summing is in none of the figures.
    slots["live"] = ByDay(dict(live.values_list("day").annotate(Count("pk")))) & slots[UNUSED]
    slots["lapsed"] = slots[UNUSED] - slots["live"]
    return slots
