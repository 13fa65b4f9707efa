"""Asking RevenueCat about a subscriber. The answer is put as the events that it stands for, so it
takes the same path as the webhook and can't grant what that has."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from pydantic_core import to_json

from wallet.ledger.wallets import with_merged
from wallet.models import ProviderEvent, Wallet
from wallet.providers.revenuecat import api
from wallet.providers.revenuecat.differences import Event, undone, unlisted_packs
from wallet.providers.revenuecat.events import PURCHASES
from wallet.providers.revenuecat.objects import Bought, Heading, Subscriber, Webhook
from wallet.store.incoming import inbox
from wallet.store.incoming.messages import Envelope

BUYER_AWAITED_FOR = timedelta(days=90)


def app_user_ids(wallet: Wallet) -> list[str]:
    wallets = Wallet.objects.filter(pk__in=with_merged(wallet.pk))
    return [str(each) for each in wallets.values_list("app_user_id", flat=True)]


def unclaimed_sales() -> QuerySet[ProviderEvent]:
    """They match no player, most likely because their buyers had not signed in."""
    return ProviderEvent.objects.filter(
        provider=api.NAME,
        status=ProviderEvent.Status.WAITING,
        wallet=None,
        type__in=PURCHASES,
        received_at__gt=timezone.now() - BUYER_AWAITED_FOR,
    )


def sync_subscriber(wallet: Wallet) -> None:
    asked_at = timezone.now()
    replies = {app_user_id: api.subscriber(app_user_id) for app_user_id in app_user_ids(wallet)}
    for app_user_id, reply in replies.items():
        for event in _events_in(reply, asked_at):
            as_event("", event | {"app_user_id": app_user_id})
        for period in reply.subscriptions.values():
            for event_id, event in undone(wallet, period, asked_at):
                as_event(event_id, event)
        _claim_sales(reply)
    packs = [bought for reply in replies.values() for bought in reply.packs]
    # Version 2 tells what became of a pack. One with no id could be any of those that seem gone.
    if not settings.REVENUECAT_V2_API_KEY and all(each.store_transaction_id for each in packs):
        for event_id, event in unlisted_packs(wallet, {each.reference for each in packs}, asked_at):
            as_event(event_id, event)


def as_event(event_id: str, event: Event) -> None:
    kind = f"{event['type']} (asked for)"
    inbox.receive(api.NAME, Envelope(to_json({"event": event}), event_id, kind))


def _claim_sales(reply: Subscriber) -> None:
    """These have a player now, and their webhooks have the quantity and price."""
    theirs = {each.store_transaction_id for each in [*reply.packs, *reply.subscriptions.values()]}
    for event in unclaimed_sales() if theirs else []:
        sale = Webhook[Heading].parse_if_possible(bytes(event.body))
        if sale and sale.event.transaction_id in theirs:
            inbox.process(event)


def _events_in(subscriber: Subscriber, now: datetime) -> Iterator[Event]:
    for product_id, purchases in subscriber.non_subscriptions.items():
        for purchase in purchases:
            yield from _events_for("NON_RENEWING_PURCHASE", product_id, purchase, now)
    for product_id, period in subscriber.subscriptions.items():
        plan = period.product_plan_identifier
        whole_id = f"{product_id}:{plan}" if plan and ":" not in product_id else product_id
        yield from _events_for("RENEWAL", whole_id, period, now)


def _events_for(kind: str, product_id: str, bought: Bought, now: datetime) -> Iterator[Event]:
    # RevenueCat's own `id` is not what the webhook sends, and granting by it would grant twice.
    if not bought.store_transaction_id:
        return
    end, price = bought.expires_date, bought.price

    def event(name: str, at: datetime, **fields: object) -> Event:
        return bought.naming | {
            "type": name,
            "event_timestamp_ms": at,
            "expiration_at_ms": end,
            **fields,
        }

    if at := bought.refunded_at:
        yield event("CANCELLATION", at, cancel_reason="CUSTOMER_SUPPORT")
    if at := bought.billing_issues_detected_at:
        grace = bought.grace_period_expires_date
        yield event("BILLING_ISSUE", at, grace_period_expiration_at_ms=grace)
    if at := bought.unsubscribe_detected_at:
        yield event("CANCELLATION", at, cancel_reason="UNSUBSCRIBE")
    if (at := bought.auto_resume_date) and end and end <= now:
        yield event(
            "EXPIRATION", end, expiration_reason="SUBSCRIPTION_PAUSED", auto_resume_at_ms=at
        )
    yield event(
        kind,
        bought.purchase_date,
        product_id=product_id,
        period_type=(bought.period_type or "").upper(),
        is_family_share=bought.ownership_type == "FAMILY_SHARED",
        price_in_purchased_currency=price.amount if price else None,
        currency=price.currency if price else None,
    )
