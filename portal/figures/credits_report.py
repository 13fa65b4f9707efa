"""Credits in, out and outstanding."""

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from portal.figures.charts import bar_chart, whole
from portal.figures.ledger import DEBT
from portal.figures.lines import Measure
from portal.figures.period import ByDay, Period, by_day
from portal.figures.sections import Section, Sheet, Table
from wallet.models import Bucket, Transfer


def credit_flows(period: Period) -> Section:
    came, went = (_flows(period, way) for way in (Measure.CREDITS_IN, Measure.CREDITS_OUT))
    rows = [
        [name, whole(came[kind].total()), whole(went[kind].total())]
        for kind, name in _kinds().items()
        if came[kind] or went[kind]
    ]
    all_in, all_out = sum(came.values(), ByDay()), sum(went.values(), ByDay())
    opening, levels = period.opening(Measure.HELD), _levels(period)
    closing = {name: days[period.end] for name, days in levels.items()}
    buckets = {bucket: str(capfirst(bucket.label)) for bucket in Bucket}

    def held(name: str, *parts: str) -> list[str]:
        return [name, *(whole(sum(then[part] for part in parts)) for then in (opening, closing))]

    flows = {_("In"): all_in, _("Out"): ByDay({day: -value for day, value in all_out.items()})}
    stock = {name: levels[bucket] for bucket, name in buckets.items()}
    totals = [whole(all_in.total()), whole(all_out.total())]
    return Section(
        _("Credits"),
        {
            _("In"): totals[0],
            _("Out"): totals[1],
            _("Outstanding at the end"): whole(sum(closing[bucket] for bucket in Bucket)),
        },
        [
            bar_chart(_("Credits in and out"), period, flows),
            bar_chart(_("Credits outstanding"), period, stock, is_level=True),
        ],
        [
            Table(_("In and out, by kind"), [_("Kind"), *flows], rows, [[_("All"), *totals]]),
            Table(
                _("Outstanding, by kind"),
                [_("Kind"), _("At the start"), _("At the end")],
                [held(name, bucket) for bucket, name in buckets.items()],
                [held(_("All"), *Bucket), held(_("Debt that players owe"), DEBT)],
            ),
        ],
        _(
            "This is the whole ledger, since credits from a test can be spent like any others. "
            "Deleted accounts' credits stay outstanding, and a merge counts both in and out."
        ),
    )


def credits_sheet(period: Period) -> Sheet:
    came, went = (_flows(period, way) for way in (Measure.CREDITS_IN, Measure.CREDITS_OUT))
    levels = _levels(period)
    sheet: Sheet = [["day", "kind", "in", "out", "outstanding"]]
    kinds = list(_kinds())
    for day in period.days:
        moved = (kind for kind in kinds if came[kind][day] or went[kind][day])
        sheet += [[day, kind, came[kind][day], went[kind][day], None] for kind in moved]
        sheet += [[day, name, None, None, days[day]] for name, days in levels.items()]
    return sheet


def _kinds() -> dict[str, str]:
    names = {kind.value: str(capfirst(kind.label)) for kind in Transfer.Kind}
    return names | {"test_purchase": _("Test purchase")}


def _flows(period: Period, way: Measure) -> dict[str, ByDay]:
    flows = by_day(period.sums(way), "subject")
    flows["test_purchase"] = by_day(period.sums(way, is_test=True), "measure")[way]
    return flows


def _levels(period: Period) -> dict[str, ByDay]:
    opening, changes = period.opening(Measure.HELD), by_day(period.sums(Measure.HELD), "subject")
    return {name: period.running(opening[name], changes[name]) for name in [*Bucket.values, DEBT]}
