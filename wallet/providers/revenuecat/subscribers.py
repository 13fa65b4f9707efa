"""Asking RevenueCat about a subscriber. The answer is put as the events that it stands for, so it
takes the same path as the webhook and can't grant what that has."""

import json
import logging
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

import requests
from django.conf import settings

from wallet.ledger.wallets import with_merged
from wallet.models import Provider, Wallet
from wallet.providers import inbox
from wallet.providers.messages import Fields
from wallet.providers.switches import ProviderDown

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 10
Event = dict[str, Any]


def sync_subscriber(wallet: Wallet) -> None:
    if not settings.REVENUECAT_API_KEY:
        return
    ids = Wallet.objects.filter(pk__in=with_merged(wallet.pk)).values_list("app_user_id", flat=True)
    for app_user_id in map(str, ids):
        for event in _events_in(_fetch(app_user_id)):
            body = json.dumps({"event": {**event, "app_user_id": app_user_id}}).encode()
            inbox.receive(Provider.REVENUECAT, body, kind=f"{event['type']} (asked for)")


def _fetch(app_user_id: str) -> Fields:
    try:
        response = requests.get(
            f"{settings.REVENUECAT_API_BASE}/v1/subscribers/{app_user_id}",
            headers={"Authorization": f"Bearer {settings.REVENUECAT_API_KEY}"},
            timeout=TIMEOUT_SECONDS,
        )
        response.raise_for_status()
    except requests.RequestException as error:
        status = getattr(error.response, "status_code", type(error).__name__)
        logger.warning("Could not ask RevenueCat about a subscriber: %s", status)
        raise ProviderDown(Provider.REVENUECAT) from None
    return Fields.parse(response.content)["subscriber"]


def _events_in(subscriber: Fields) -> Iterator[Event]:
    for product_id, purchases in subscriber["non_subscriptions"].by_key.items():
        for purchase in purchases.each:
            yield from _events_for("NON_RENEWING_PURCHASE", product_id, purchase)
    for product_id, period in subscriber["subscriptions"].by_key.items():
        plan = period["product_plan_identifier"].text
        whole_id = f"{product_id}:{plan}" if plan and ":" not in product_id else product_id
        yield from _events_for("RENEWAL", whole_id, period)


def _events_for(kind: str, product_id: str, bought: Fields) -> Iterator[Event]:
    # RevenueCat's own `id` is not what the webhook sends, and granting by it would grant twice.
    transaction_id = bought["store_transaction_id"]
    if not (transaction_id.text or transaction_id.count):
        return
    common = {
        "store": bought["store"].text.upper(),
        "environment": "SANDBOX" if bought["is_sandbox"].is_true else "PRODUCTION",
        "transaction_id": transaction_id.text or str(transaction_id.count),
        "product_id": product_id,
    }
    if at := _milliseconds(bought["refunded_at"]):
        yield common | {
            "type": "CANCELLATION",
            "cancel_reason": "CUSTOMER_SUPPORT",
            "event_timestamp_ms": at,
        }
    if at := _milliseconds(bought["billing_issues_detected_at"]):
        grace = _milliseconds(bought["grace_period_expires_date"])
        yield common | {
            "type": "BILLING_ISSUE",
            "grace_period_expiration_at_ms": grace,
            "event_timestamp_ms": at,
        }
    if at := _milliseconds(bought["unsubscribe_detected_at"]):
        yield common | {
            "type": "CANCELLATION",
            "cancel_reason": "UNSUBSCRIBE",
            "event_timestamp_ms": at,
        }
    yield common | {
        "type": kind,
        "event_timestamp_ms": _milliseconds(bought["purchase_date"]),
        "expiration_at_ms": _milliseconds(bought["expires_date"]),
        "period_type": bought["period_type"].text.upper(),
        "is_family_share": bought["ownership_type"].text == "FAMILY_SHARED",
    }


def _milliseconds(moment: Fields) -> int | None:
    with suppress(ValueError):
        return round(datetime.fromisoformat(moment.text).timestamp() * 1000)
    return None
