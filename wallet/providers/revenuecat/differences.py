"""Where a subscriber's reply shows that something we were told has since been undone."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet

from wallet.ledger.wallets import with_merged
from wallet.models import Fact, Purchase, Subscription, Wallet
from wallet.providers.revenuecat.api import NAME
from wallet.providers.revenuecat.changes import APPLE
from wallet.providers.revenuecat.objects import Bought
from wallet.store import reckoning

Event = dict[str, Any]
UNLISTED = "NO_LONGER_LISTED"
LISTED_WITHIN = timedelta(hours=1)
REFUNDED_WITHIN = timedelta(days=90)


def undone(wallet: Wallet, bought: Bought, asked_at: datetime) -> Iterator[tuple[str, Event]]:
    """Of a pass's latest period. Each event comes with an id, so that it is acted on once."""
    periods = Purchase.objects.filter(payment__reference=bought.reference)
    period = periods.exclude(subscription=None).first()
    if period is None or period.subscription is None:
        return
    facts = list(period.payment.facts.all())
    event: Event = bought.naming | {"event_timestamp_ms": asked_at}
    name = f"{bought.reference[:180]}:{len(facts)}"
    # A field that is left out says nothing. Only Apple reverses a refund.
    is_refunded = period.status == Purchase.Status.REFUNDED
    if is_refunded and bought.denies("refunded_at") and event["store"] in APPLE:
        yield f"reversed:{name}", event | {"type": "REFUND_REVERSED"}
    is_cancelled = reckoning.stands(facts, [Fact.Kind.CANCELLED], unless=[Fact.Kind.UNCANCELLED])
    is_running = bought.expires_date is not None and bought.expires_date > asked_at
    if is_cancelled and is_running and bought.denies("unsubscribe_detected_at"):
        yield f"uncancelled:{name}", event | {"type": "UNCANCELLATION"}
    holder = period.subscription.wallet
    is_theirs = holder.pk in with_merged(wallet.pk)
    has_left = period.subscription.status == Subscription.Status.ENDED and not is_refunded
    if is_running and (has_left or not is_theirs):
        ids = {"transferred_from": [holder.app_user_id], "transferred_to": [wallet.app_user_id]}
        yield f"moved:{name}:{wallet.pk}", event | {"type": "TRANSFER", **ids}


def packs_in(wallet: Wallet) -> QuerySet[Purchase]:
    return Purchase.objects.filter(
        provider=NAME, wallet__in=with_merged(wallet.pk), paid_until=None
    )


def unlisted_packs(
    wallet: Wallet, listed: set[str], asked_at: datetime
) -> Iterator[tuple[str, Event]]:
    """A pack that is gone may have been refunded, or only have moved. Staff must look."""
    packs = packs_in(wallet).filter(
        status=Purchase.Status.PAID,
        is_sandbox=False,
        bought_at__range=(asked_at - REFUNDED_WITHIN, asked_at - LISTED_WITHIN),
    )
    for reference in set(packs.values_list("payment__reference", flat=True)) - listed:
        store, environment, transaction = reference.split(":", 2)
        naming = {"store": store, "environment": environment, "transaction_id": transaction}
        event = naming | {"type": UNLISTED, "event_timestamp_ms": asked_at}
        yield f"unlisted:{reference[:240]}", event
