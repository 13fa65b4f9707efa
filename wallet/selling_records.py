"""What selling keeps about a person, for an export, and what goes when their account does."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction

from accounts.models import Player
from wallet.ledger.wallets import has_wallet, with_merged
from wallet.models import Agreement, FraudWarning, Purchase


def export_selling(player: Player) -> dict[str, Any] | None:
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


def forget_buyer(players: Sequence[Player], **_signal: Any) -> None:
    """Consent to a purchase stays with the record of its payment."""
    ids = with_merged(players[0].pk)
    Agreement.objects.filter(wallet__in=ids, order=None).delete()
    # A purchase's row is locked before a wallet is, so it waits for the commit.
    named = Purchase.objects.filter(wallet__in=ids).exclude(buyer_tax_id="")
    transaction.on_commit(lambda: named.update(buyer_tax_id=""), robust=True)
