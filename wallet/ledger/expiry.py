"""A lot can't be spent from the instant its time is up. This only writes that down."""

from datetime import datetime

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from wallet import labels
from wallet.ledger.posting import Memo, post
from wallet.ledger.wallets import lock_holder
from wallet.models import Account, Lot, TakeBack, Transfer, Wallet

LOTS_READ_AT_ONCE = 200


def expire_lots() -> None:
    """One lot to a transaction, so that no player waits behind the job."""
    lapsed = Lot.objects.lapsed(timezone.now()).order_by("expires_at")
    while batch := list(lapsed.values_list("wallet", "id")[:LOTS_READ_AT_ONCE]):
        for wallet_id, lot_id in batch:
            with transaction.atomic():
                wallet = lock_holder(wallet_id)
                if lot := lapsed.filter(pk=lot_id).first():
                    record_expiry(wallet, lot)


def record_expiry(wallet: Wallet, lot: Lot) -> None:
    memo = Memo(
        # A lot expires again each time that a spend is returned to it.
        key=f"expiry:{lot.pk}:{lot.entries.count()}",
        kind=Transfer.Kind.EXPIRY,
        label=labels.EXPIRED % {"source": lot.source.label},
    )
    moves = [(lot, -lot.remaining)]
    post(wallet, memo, moves, against=Account.EXPIRED)


def move_expiry(wallet: Wallet, lot: Lot, expires_at: datetime) -> None:
    Lot.objects.filter(pk=lot.pk).update(expires_at=expires_at)
    bring_up_to_date(wallet, lot)


def bring_up_to_date(wallet: Wallet, lot: Lot) -> None:
    """Records an expiry that is due, or undoes one that a longer period has made wrong."""
    lot.refresh_from_db()
    if lot.is_past_its_time(timezone.now()):
        if lot.remaining:
            record_expiry(wallet, lot)
    elif amount := expired_unspent(lot):
        memo = Memo(
            key=f"revival:{lot.pk}:{lot.entries.count()}",
            kind=Transfer.Kind.REVIVAL,
            label=labels.EXTENDED % {"source": lot.source.label},
            link=lot.source.link,
        )
        post(wallet, memo, [(lot, amount)], against=Account.EXPIRED)
        lot.refresh_from_db()


def expired_unspent(lot: Lot) -> int:
    """Less what a take-back has already counted."""
    if lot.expires_at is None:
        return 0
    entries = lot.entries.filter(transfer__kind__in=[Transfer.Kind.EXPIRY, Transfer.Kind.REVIVAL])
    forgiven = TakeBack.objects.filter(lot=lot).values_list("forgiven", flat=True).first() or 0
    return -int(entries.aggregate(total=Sum("amount", default=0))["total"]) - forgiven
