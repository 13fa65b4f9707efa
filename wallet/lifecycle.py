"""The wallet's part in exporting and deleting an account."""

from collections.abc import Iterator, Sequence
from typing import Any

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from common.background.due import nudge
from common.db.batches import in_batches
from wallet.ledger.former_addresses import remember_addresses
from wallet.ledger.wallets import has_wallet, lock_wallet, with_merged
from wallet.models import (
    Agreement,
    FraudWarning,
    ProviderEvent,
    Purchase,
    RefundRequest,
    Transfer,
    Wallet,
)
from wallet.shapes import ExportedBuying, ExportedPurchase, WalletLine, WalletSummary
from wallet.store.closed_accounts import mark_what_is_left
from wallet.store.passes.cancellations import stop_passes
from wallet.store.records import purchases_in
from wallet.store.shapes import purchase_as_json, request_as_json
from wallet.summary import line_as_json, summary_of
from wallet.wording import WORDING_READS


def export_wallet(player: Player) -> WalletSummary | None:
    return summary_of(player).as_json() if has_wallet(player) else None


def export_history(player: Player) -> Iterator[WalletLine] | None:
    theirs = Transfer.objects.filter(wallet__in=with_merged(player.pk))
    lines = theirs.select_related(*WORDING_READS).order_by("id")
    return map(line_as_json, in_batches(lines)) if has_wallet(player) else None


def export_purchases(player: Player) -> Iterator[ExportedPurchase] | None:
    if not has_wallet(player):
        return None
    return (
        {
            **purchase_as_json(purchase),
            "refundRequests": [*map(request_as_json, purchase.refund_requests.all())],
        }
        for purchase in in_batches(purchases_in(player.pk).order_by("bought_at"))
    )


def export_selling(player: Player) -> ExportedBuying | None:
    """A redeemed code is a line of the credits' history."""
    if not has_wallet(player):
        return None
    ids = with_merged(player.pk)
    with_tax_ids = Purchase.objects.filter(wallet__in=ids).exclude(buyer_tax_id="")
    return {
        "agreements": [
            {"terms": it.terms_id, "minimumAge": it.minimum_age, "way": it.way, "time": it.at}
            for it in Agreement.objects.filter(wallet__in=ids).order_by("pk")
        ],
        "taxIds": sorted(set(with_tax_ids.values_list("buyer_tax_id", flat=True))),
        "fraudWarnings": [
            {"reason": warning.reason, "time": warning.at}
            for warning in FraudWarning.objects.filter(payment__purchases__wallet__in=ids)
        ],
    }


def close_wallet(players: Sequence[Player], **_signal: Any) -> None:
    """The ledger stays. What the player wrote goes, and so do the providers' bodies, which hold
    names and addresses."""
    if not has_wallet(players[0]):
        return
    ids = with_merged(lock_wallet(players[0]).pk)
    Wallet.objects.filter(pk__in=ids).update(closed_at=timezone.now())
    Wallet.objects.filter(pk=ids[0]).update(must_erase=True)
    # Consent to a purchase stays with the record of its payment.
    Agreement.objects.filter(wallet__in=ids, order=None).delete()
    # An address that was added and never confirmed may be a stranger's.
    confirmed = EmailAddress.objects.filter(user=players[0], verified=True)
    remember_addresses(ids[0], [players[0].email, *confirmed.values_list("email", flat=True)])

    # These rows are locked before a wallet is, so they wait for the commit.
    def tidy_up() -> None:
        Purchase.objects.filter(wallet__in=ids).exclude(buyer_tax_id="").update(buyer_tax_id="")
        RefundRequest.objects.filter(purchase__wallet__in=ids).update(reason="", note="")
        finished = [ProviderEvent.Status.DONE, ProviderEvent.Status.DISMISSED]
        ProviderEvent.objects.filter(wallet__in=ids, status__in=finished).update(body=b"")
        mark_what_is_left()
        stop_passes(Q(wallet__in=ids))
        nudge("wallet.tasks.run_errands")

    transaction.on_commit(tidy_up, robust=True)
