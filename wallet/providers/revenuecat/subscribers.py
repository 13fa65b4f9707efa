"""Asking RevenueCat about a subscriber. The answer is put as the events that it stands for, so it
takes the same path as the webhook and can't grant what that has."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from wallet.ledger.wallets import with_merged
from wallet.models import Wallet
from wallet.providers.revenuecat import api
from wallet.providers.revenuecat.objects import Bought, Subscriber
from wallet.store import inbox
from wallet.store.messages import Envelope

Event = dict[str, Any]


def app_user_ids(wallet: Wallet) -> list[str]:
    wallets = Wallet.objects.filter(pk__in=with_merged(wallet.pk))
    return [str(each) for each in wallets.values_list("app_user_id", flat=True)]


def sync_subscriber(wallet: Wallet) -> None:
    for app_user_id in app_user_ids(wallet):
        for event in _events_in(api.subscriber(app_user_id)):
            body = json.dumps({"event": {**event, "app_user_id": app_user_id}}).encode()
            inbox.receive(api.NAME, Envelope(body, kind=f"{event['type']} (asked for)"))


def _events_in(subscriber: Subscriber) -> Iterator[Event]:
    for product_id, purchases in subscriber.non_subscriptions.items():
        for purchase in purchases:
            yield from _events_for("NON_RENEWING_PURCHASE", product_id, purchase)
    for product_id, period in subscriber.subscriptions.items():
        plan = period.product_plan_identifier
        whole_id = f"{product_id}:{plan}" if plan and ":" not in product_id else product_id
        yield from _events_for("RENEWAL", whole_id, period)


def _events_for(kind: str, product_id: str, bought: Bought) -> Iterator[Event]:
    # RevenueCat's own `id` is not what the webhook sends, and granting by it would grant twice.
    if not bought.store_transaction_id:
        return
    common = {
        "store": bought.store.upper(),
        "environment": "SANDBOX" if bought.is_sandbox else "PRODUCTION",
        "transaction_id": bought.store_transaction_id,
        "product_id": product_id,
    }
    if at := _milliseconds(bought.refunded_at):
        yield common | {
            "type": "CANCELLATION",
            "cancel_reason": "CUSTOMER_SUPPORT",
            "event_timestamp_ms": at,
        }
    if at := _milliseconds(bought.billing_issues_detected_at):
        grace = _milliseconds(bought.grace_period_expires_date)
        yield common | {
            "type": "BILLING_ISSUE",
            "grace_period_expiration_at_ms": grace,
            "event_timestamp_ms": at,
        }
    if at := _milliseconds(bought.unsubscribe_detected_at):
        yield common | {
            "type": "CANCELLATION",
            "cancel_reason": "UNSUBSCRIBE",
            "event_timestamp_ms": at,
        }
    yield common | {
        "type": kind,
        "event_timestamp_ms": _milliseconds(bought.purchase_date),
        "expiration_at_ms": _milliseconds(bought.expires_date),
        "period_type": (bought.period_type or "").upper(),
        "is_family_share": bought.ownership_type == "FAMILY_SHARED",
    }


def _milliseconds(moment: datetime | None) -> int | None:
    return round(moment.timestamp() * 1000) if moment else None
