"""Credits that entered and left wallets, from the ledger's entries."""

from portal.figures.lines import Line, Measure, Sums, add, day_of
from wallet.models import Account, Entry, Transfer

DEBT = "debt"


def sum_transfers(ids: list[int]) -> None:
    sums = Sums()
    entries = Entry.objects.filter(transfer__in=ids, account__in=[Account.LOT, Account.DEBT])
    for at, kind, bucket, is_sandbox, amount in entries.values_list(
        "transfer__created_at",
        "transfer__kind",
        "lot__bucket",
        "lot__purchase__is_sandbox",
        "amount",
    ):
        day = day_of(at)
        if bucket is None:
            sums[Line(Measure.HELD, day, DEBT)] -= amount
            continue
        sums[Line(Measure.HELD, day, bucket)] += amount
        way = Measure.CREDITS_IN if amount > 0 else Measure.CREDITS_OUT
        is_test = kind == Transfer.Kind.PURCHASE and bool(is_sandbox)
        sums[Line(way, day, kind, is_test)] += abs(amount)
    add(sums)
