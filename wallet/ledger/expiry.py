"""A lot can't be spent from the instant its time is up. This only writes that down."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from common.locks import locked
from wallet.ledger.posting import Memo, fingerprint_of, post
from wallet.models import Account, Lot, Transfer, Wallet

LOTS_READ_AT_ONCE = 200


def expire_lots() -> None:
    """One lot to a transaction, so that no player waits behind the job."""
    lapsed = Lot.objects.lapsed(timezone.now()).order_by("expires_at")
    while batch := list(lapsed.values_list("wallet", "id")[:LOTS_READ_AT_ONCE]):
        for wallet_id, lot_id in batch:
            with transaction.atomic():
                wallet = locked(Wallet.objects.filter(pk=wallet_id)).get()
                if lot := lapsed.filter(pk=lot_id).first():
                    record_expiry(wallet, lot)


def record_expiry(wallet: Wallet, lot: Lot) -> None:
    memo = Memo(
        # A lot expires again each time that a spend is returned to it.
        key=f"expiry:{lot.pk}:{lot.entries.count()}",
        kind=Transfer.Kind.EXPIRY,
        label=_("Expired: %(source)s") % {"source": lot.source.label},
    )
    moves = [(lot, -lot.remaining)]
    post(wallet, memo, fingerprint_of(wallet, memo), moves, against=Account.EXPIRED)
