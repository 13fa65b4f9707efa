"""The owner's figures, as an analyst downloads them, against the rows that they sum."""

import csv
import io
from collections import Counter
from datetime import timedelta
from decimal import Decimal

from django.db.models import Sum
from django.utils import timezone

from matches.models import Action
from portal.figures.money_report import payers
from portal.figures.page import REPORTS
from portal.figures.period import Period
from portal.figures.summing import catch_up
from toolkit.spreadsheets import as_csv
from wallet.models import AdSlot, Entry, Purchase, Transfer, Wallet


def rows_in(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def total(rows, column):
    return sum(Decimal(row[column] or 0) for row in rows)


def check_sums():
    """Every purchase here is in dollars, and has no tax."""
    assert catch_up(60)
    today = timezone.now().date()
    firsts = [Transfer.objects.earliest("created_at").created_at]
    firsts += [*Purchase.objects.values_list("bought_at", flat=True)]
    firsts += [*Action.objects.values_list("at", flat=True)[:1]]
    # A provider's clock may be a little ahead of ours.
    start, end = min(firsts).date(), today + timedelta(days=1)

    def sheet(name, period):
        return rows_in(as_csv(REPORTS[name][1](period)))

    for is_test in (False, True):
        period = Period(start, end, today, is_test)
        sales, bought = sheet("revenue", period), Purchase.objects.filter(is_sandbox=is_test)
        kept = [max(0, each.cents - each.refunded_cents - each.disputed_cents) for each in bought]
        assert total(sales, "sold") == len(bought)
        assert 100 * total(sales, "net") == sum(kept)
        assert 100 * total(sales, "refunded") == sum(each.refunded_cents for each in bought)
        holders = {each.wallet.merged_into_id or each.wallet_id for each in bought}
        assert payers(period).headlines["Payers"] == str(len(holders))
        fates = Counter(slot.status for slot in AdSlot.objects.filter(is_test=is_test))
        ads = sheet("ads", period)
        assert total(ads, "reserved") == fates.total()
        assert all(total(ads, fate) == fates[fate] for fate in ("granted", "released", "lapsed"))

    lines, moved = sheet("credits", period), Counter()
    for row in lines:
        moved[row["kind"].removeprefix("test_")] += total([row], "in") - total([row], "out")
    by_kind = Entry.objects.filter(account="lot").values_list("transfer__kind")
    assert moved == Counter(dict(by_kind.annotate(Sum("amount"))))
    held = {row["kind"]: int(row["outstanding"]) for row in lines if row["outstanding"]}
    stored = Wallet.objects.aggregate(*map(Sum, held))
    assert held == {name: stored[f"{name}__sum"] for name in held}
    assert len(held) == 4
