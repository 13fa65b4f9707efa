"""Revenue, payers, passes and refunds. No two currencies are ever added together."""

from collections import Counter, defaultdict
from decimal import Decimal
from functools import partial
from typing import Any

from django.db.models import Sum
from django.utils.translation import gettext as _

from portal.figures.charts import bar_chart, whole
from portal.figures.lines import Measure
from portal.figures.period import ByDay, Period, by_day
from portal.figures.sections import Section, Sheet, Table
from toolkit.spreadsheets import Cell
from wallet.models import Product
from wallet.registry import providers
from wallet.store.buying.storefronts import store_name
from wallet.store.money import DECIMAL_PLACES, money

AMOUNTS = (Measure.NET, Measure.PAID, Measure.REFUNDED, Measure.DISPUTED, Measure.TAX)
COUNTS = (Measure.SOLD, Measure.REFUNDS, Measure.DISPUTES)
PASSES = (Measure.NEW_PASSES, Measure.RENEWALS, Measure.PASS_HOLDERS)
MOST_CURRENCIES_DRAWN = 4
Figures = Counter[str]


def revenue(period: Period) -> Section:
    names = dict(Product.objects.values_list("pk", "name"))
    totals: defaultdict[str, Figures] = defaultdict(Figures)
    rows = []
    for (currency, store, product), figures in _grouped(period, "currency", "subject", "product"):
        totals[currency].update(figures)
        cells = _cells(figures, currency)
        if _keeps_its_tax(store):
            cells[AMOUNTS.index(Measure.TAX)] = _("left to the store")
        rows.append([f"{store_name(store)}: {names[product]}", *cells])
    priced = sorted(filter(None, totals), key=lambda each: -totals[each][Measure.SOLD])
    net = by_day(period.chosen(Measure.NET), "currency")
    head = [_("Net"), _("Paid"), _("Refunded"), _("Disputed"), _("Tax you collected"), _("Sold")]
    sums = [[_("All in %s") % each.upper(), *_cells(totals[each], each)] for each in priced]
    return Section(
        _("Net revenue from tests") if period.shows_tests else _("Net revenue"),
        {each.upper(): _money(totals[each][Measure.NET], each) for each in priced},
        [
            bar_chart(
                _("Net revenue in %s") % each.upper(),
                period,
                {_("Net"): net[each]},
                show=partial(_money, currency=each),
            )
            for each in priced[:MOST_CURRENCIES_DRAWN]
        ],
        [Table(_("By store, product and currency"), [_("Sale"), *head], rows, sums)],
        _(
            "Net is what buyers paid, less refunds, disputes that are open or lost, and tax. "
            "Money that goes back counts on the day that it went. Providers' fees are not taken "
            "off, nor is an app store's commission, or the tax that it collects itself."
        ),
    )


def revenue_sheet(period: Period) -> Sheet:
    codes = dict(Product.objects.values_list("pk", "code"))
    sheet: Sheet = [["day", "store", "product", "currency", "is_test", *AMOUNTS, *COUNTS]]
    for key, figures in _grouped(period, "day", "subject", "product", "currency"):
        day, store, product, currency = key
        places = DECIMAL_PLACES.get(currency, 2)
        amounts: list[Cell] = [
            Decimal(figures[each]).scaleb(-places) if currency else None for each in AMOUNTS
        ]
        if _keeps_its_tax(store):
            amounts[AMOUNTS.index(Measure.TAX)] = None
        about = [day, store, codes[product], currency.upper(), int(period.shows_tests)]
        sheet.append([*about, *amounts, *(figures[each] for each in COUNTS)])
    return sheet


def payers(period: Period) -> Section:
    series = _paying(period)
    unseen = period.chosen(Measure.PAYERS).filter(subject__lt=period.start.isoformat())
    headlines = {
        _("Payers"): unseen.aggregate(all=Sum("value", default=0))["all"],
        _("First-time payers"): series["first_time_payers"].total(),
        _("New passes"): series[Measure.NEW_PASSES].total(),
        _("Renewals"): series[Measure.RENEWALS].total(),
        _("Pass holders at the end"): series[Measure.PASS_HOLDERS][period.end],
        _("Purchases refunded"): series[Measure.REFUNDS].total(),
        _("Purchases disputed"): series[Measure.DISPUTES].total(),
    }
    holders = {_("Holders"): series[Measure.PASS_HOLDERS]}
    return Section(
        _("Test payers, passes and refunds")
        if period.shows_tests
        else _("Payers, passes and refunds"),
        {name: whole(number) for name, number in headlines.items()},
        [
            bar_chart(
                _("Payers by day"), period, {_("Payers"): series[Measure.PAYERS]}, is_level=True
            ),
            bar_chart(_("Pass holders"), period, holders, is_level=True),
        ],
        [],
        _(
            "A payer counts once in these dates, and merged accounts are one payer. A purchase "
            "counts as refunded if any part of it is. A won dispute takes one off again."
        ),
    )


def payers_sheet(period: Period) -> Sheet:
    series = _paying(period)
    columns = [Measure.PAYERS, "first_time_payers", *PASSES, Measure.REFUNDS, Measure.DISPUTES]
    rows: Sheet = [
        [day, int(period.shows_tests), *(series[name][day] for name in columns)]
        for day in period.days
    ]
    return [["day", "is_test", *columns], *rows]


def _paying(period: Period) -> dict[str, ByDay]:
    series = by_day(period.chosen(Measure.PAYERS, *PASSES, *COUNTS), "measure")
    firsts = period.chosen(Measure.PAYERS).filter(subject="")
    series["first_time_payers"] = by_day(firsts, "subject")[""]
    opening = period.opening(Measure.PASS_HOLDERS, is_test=period.shows_tests).total()
    series[Measure.PASS_HOLDERS] = period.running(opening, series[Measure.PASS_HOLDERS])
    return series


def _grouped(period: Period, *fields: str) -> list[tuple[tuple[Any, ...], Figures]]:
    groups: defaultdict[tuple[Any, ...], Figures] = defaultdict(Figures)
    sums = period.chosen(*AMOUNTS, *COUNTS).values_list(*fields, "measure")
    for *key, measure, total in sums.annotate(total=Sum("value")):
        groups[tuple(key)][measure] = total
    return sorted(groups.items())


def _keeps_its_tax(store: str) -> bool:
    """An app store collects the tax itself, and doesn't say how much of the price it is."""
    return any(
        store in provider.storefronts and not provider.as_seller()
        for provider in providers().values()
    )


def _cells(figures: Figures, currency: str) -> list[str]:
    amounts = [_money(figures[each], currency) for each in AMOUNTS]
    return [*amounts, whole(figures[Measure.SOLD])]


def _money(amount: int, currency: str) -> str:
    if not currency:
        return _("not reported")
    return f"{'−' if amount < 0 else ''}{money(abs(amount), currency)}"
