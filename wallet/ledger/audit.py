"""What must be true of the whole ledger.

Each check is one statement, so it sees every operation whole or not at all, however busy the site
is. The database does the adding, and returns only rows that are wrong.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any

from django.db.models import Count, Exists, F, Max, OuterRef, QuerySet, Sum
from django.db.models.functions import Coalesce

from wallet.ledger.sums import sum_of
from wallet.models import Account, AdSlot, Bucket, Entry, Lot, TakeBack, Transfer, Wallet

MOST_NAMED_PER_CHECK = 20

Check = tuple[str, QuerySet[Any]]
"""A sentence about a row, and the rows that it is true of, as dicts to fill it in from."""


class LedgerBroken(Exception):
    def __init__(self, faults: list[str]) -> None:
        super().__init__(faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(["The ledger is wrong:", *self.faults])


def audit_wallets() -> None:
    faults: list[str] = []
    for sentence, rows in _checks():
        wrong = list(rows[: MOST_NAMED_PER_CHECK + 1])
        faults += [sentence.format(**row) for row in wrong[:MOST_NAMED_PER_CHECK]]
        if len(wrong) > MOST_NAMED_PER_CHECK:
            faults.append("There are more like the last.")
    if faults:
        raise LedgerBroken(faults)


@cache
def _checks() -> list[Check]:
    """Built once, which takes longer than running them on a small ledger. A slice reads afresh."""
    return [
        *_transfer_checks(),
        *_lot_checks(),
        *_wallet_checks(),
        *_take_back_checks(),
        *_ad_checks(),
    ]


def _differing(rows: QuerySet[Any], stated: str, found: Any) -> QuerySet[Any]:
    compared = rows.annotate(stated=F(stated), found=found).exclude(stated=F("found"))
    return compared.values("pk", "stated", "found")  # type: ignore[no-any-return]


def _transfer_checks() -> Iterator[Check]:
    transfers = Transfer.objects.all()
    entries = Entry.objects.filter(transfer=OuterRef("pk"))
    yield (
        "Transfer {pk} sums to {found}, not to zero.",
        transfers.annotate(found=sum_of(entries, "amount")).exclude(found=0).values("pk", "found"),
    )
    wallet_side = entries.filter(account__in=[Account.LOT, Account.DEBT])
    yield (
        "Transfer {pk} says {stated} in its wallet's history, but moved {found}.",
        _differing(transfers, "amount", sum_of(wallet_side, "amount")),
    )
    lot_entries = Entry.objects.filter(lot__isnull=False)
    yield (
        "Transfer {transfer} moved lot {lot}, which is in another wallet.",
        lot_entries.exclude(
            lot__wallet=Coalesce("transfer__wallet__merged_into", "transfer__wallet")
        ).values("transfer", "lot"),
    )
    mirror = Entry.objects.filter(
        transfer=OuterRef("transfer__reverses"), lot=OuterRef("lot"), amount=-OuterRef("amount")
    )
    returned = lot_entries.filter(transfer__kind=Transfer.Kind.RETURN)
    yield (
        "Transfer {transfer} returned {amount} to lot {lot}, which is not what was taken from it.",
        returned.filter(~Exists(mirror)).values("transfer", "amount", "lot"),
    )


def _lot_checks() -> Iterator[Check]:
    lots = Lot.objects.all()
    entries = Entry.objects.filter(lot=OuterRef("pk"))
    yield (
        "Lot {pk} holds {stated}, but its entries come to {found}.",
        _differing(lots, "remaining", sum_of(entries, "amount")),
    )
    yield (
        "Lot {pk} says it was granted {stated}, but its source gave {found}.",
        _differing(lots, "granted", sum_of(entries.filter(transfer=OuterRef("source")), "amount")),
    )


def _wallet_checks() -> Iterator[Check]:
    wallets = Wallet.objects.all()
    for bucket in Bucket.values:
        lots = Lot.objects.filter(wallet=OuterRef("pk"), bucket=bucket).holding()
        yield (
            f"Wallet {{pk}} has {{stated}} {bucket} credits, but its lots hold {{found}}.",
            _differing(wallets, bucket, sum_of(lots, "remaining")),
        )
    owed = Entry.objects.filter(transfer__wallet=OuterRef("pk"), account=Account.DEBT)
    yield (
        "Wallet {pk} owes {stated}, but its entries come to {found}.",
        _differing(wallets, "debt", -sum_of(owed, "amount")),
    )
    yield (
        "Wallet {pk} owes {stated}, but its take-backs are owed {found}.",
        _differing(wallets, "debt", sum_of(TakeBack.objects.filter(wallet=OuterRef("pk")), "owed")),
    )


def _take_back_checks() -> Iterator[Check]:
    collected = Entry.objects.filter(
        transfer__take_back=OuterRef("pk"), account__in=[Account.SALES, Account.POT]
    )
    yield (
        "Lot {pk} has {stated} taken back, but its entries account for {found}.",
        _differing(TakeBack.objects.all(), "credits", sum_of(collected, "amount") + F("forgiven")),
    )
    cleared = Entry.objects.filter(account=Account.CLEARING).values("transfer__reference")
    yield (
        "The two sides of {transfer__reference} differ by {found}.",
        cleared.annotate(found=Sum("amount")).exclude(found=0).order_by(),
    )


def _ad_checks() -> Iterator[Check]:
    days = AdSlot.objects.exclude(transfer=None).values("wallet", "day")
    yield (
        "Wallet {wallet} was paid for {paid} ads that it reserved on {day}, over the cap of {cap}.",
        days.annotate(paid=Count("pk"), cap=Max("cap")).filter(paid__gt=F("cap")).order_by(),
    )
    yield (
        "Transfer {pk} paid for an ad that has no slot.",
        Transfer.objects.filter(kind=Transfer.Kind.AD, ad_slot=None).values("pk"),
    )
