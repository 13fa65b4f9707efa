"""What a subscriber's reply leaves out of a pack: its refund, its quantity and its dollars."""

from collections.abc import Iterator
from datetime import datetime

from django.conf import settings
from django.utils import timezone

from wallet.models import Fact, ProviderEvent, Purchase, Wallet
from wallet.providers.revenuecat import api
from wallet.providers.revenuecat.differences import Event, packs_in, unlisted_packs
from wallet.providers.revenuecat.objects import ListedPack
from wallet.providers.revenuecat.subscribers import app_user_ids, as_event

OWNED, REFUNDED = "owned", "refunded"


def check_packs(wallet: Wallet) -> None:
    """It follows `sync_subscriber`, which grants any pack that we had not heard of."""
    if not (settings.REVENUECAT_V2_API_KEY and packs_in(wallet).exists()):
        return
    asked_at = timezone.now()
    listed = [pack for app_user_id in app_user_ids(wallet) for pack in api.packs_of(app_user_id)]
    understood = [pack for pack in listed if pack.status in (OWNED, REFUNDED)]
    for pack in understood:
        for event_id, event in _news_of(pack, asked_at):
            as_event(event_id, pack.naming | event)
    for event_id, event in unlisted_packs(wallet, {it.reference for it in understood}, asked_at):
        as_event(event_id, event)


def _news_of(pack: ListedPack, asked_at: datetime) -> Iterator[tuple[str, Event]]:
    purchases = list(Purchase.objects.filter(payment__reference=pack.reference, paid_until=None))
    if not purchases:
        return
    first, now = purchases[0], {"event_timestamp_ms": asked_at}
    reversals = first.payment.facts.filter(kind=Fact.Kind.REINSTATED).count()
    refund_id = f"refunded:{pack.reference[:200]}:{reversals}"
    if pack.status == REFUNDED:
        yield refund_id, now | {"type": "CANCELLATION", "cancel_reason": "CUSTOMER_SUPPORT"}
        return
    if first.status == Purchase.Status.REFUNDED:
        # The list may lag behind a webhook, so only a refund that it has itself shown is undone.
        if ProviderEvent.objects.filter(provider=api.NAME, event_id=refund_id).exists():
            yield f"un{refund_id}", now | {"type": "REFUND_REVERSED"}
        return
    dollars = pack.revenue_in_usd.gross if pack.revenue_in_usd else 0
    is_short = sum(each.quantity for each in purchases) < pack.quantity
    if is_short or (dollars > 0 and not first.cents):
        sale = {
            "type": "NON_RENEWING_PURCHASE",
            "event_timestamp_ms": first.bought_at,
            "product_id": first.product.store_ids["appStore"],
            "quantity": pack.quantity,
            "price": dollars or None,
        }
        yield "", sale
