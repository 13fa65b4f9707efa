"""A Stripe pass's status. Its events come in no order, so each only makes us ask Stripe afresh."""

from datetime import datetime
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from common.db.locks import locked
from wallet.models import Order, Provider, Subscription
from wallet.providers.messages import Act, Fields, Outcome, Unusable, nothing_to_do
from wallet.providers.stripe import api

Status = Subscription.Status
STATUSES = {
    "incomplete": Status.PENDING,
    "trialing": Status.ACTIVE,
    "active": Status.ACTIVE,
    "past_due": Status.PAST_DUE,
    "unpaid": Status.PAST_DUE,
    "paused": Status.PAUSED,
    "canceled": Status.ENDED,
    "incomplete_expired": Status.ENDED,
}


def order_behind(subscription_id: str, metadata: Fields) -> Order:
    orders = Order.objects.filter(product__kind="pass").select_related("product", "wallet")
    order = (
        orders.filter(subscriptions__reference=subscription_id).first()
        or orders.filter(pk=metadata["order"].text).first()
    )
    if order is None:
        raise Unusable(_("No order led to this subscription."))
    return order


def lock_subscription(subscription_id: str, order: Order) -> Subscription:
    fresh = {
        "provider": Provider.STRIPE,
        "store": Provider.STRIPE,
        "wallet_id": order.wallet_id,
        "product_id": order.product_id,
        "order": order,
        "status": Status.PENDING,
        "ends_at": order.created_at,
    }
    Subscription.objects.get_or_create(reference=subscription_id, defaults=fresh)
    return locked(Subscription.objects.filter(reference=subscription_id)).get()


def plan_change(event: Fields) -> Act:
    subscription = event["data"]["object"]
    return _plan(subscription["id"].text, subscription["metadata"])


def plan_failed_invoice(event: Fields) -> Act:
    details = event["data"]["object"]["parent"]["subscription_details"]
    if not details["subscription"].id:
        return nothing_to_do(_("The invoice is not for a pass."))
    return _plan(details["subscription"].id, details["metadata"])


def _plan(subscription_id: str, metadata: Fields) -> Act:
    order = order_behind(subscription_id, metadata)
    asked_at = timezone.now()
    return partial(_record, api.subscription(subscription_id), order, asked_at)


def _record(answer: Fields, order: Order, asked_at: datetime) -> Outcome:
    if answer["status"].text not in STATUSES:
        raise Unusable(_("Gridlock does not know the status “%s”.") % answer["status"].text)
    subscription = lock_subscription(answer["id"].text, order)
    # An answer that was asked for earlier may be committed later.
    is_news = subscription.checked_at is None or subscription.checked_at <= asked_at
    if is_news and subscription.status != Status.ENDED:
        ends = [
            end for item in answer["items"]["data"].each if (end := item["current_period_end"].time)
        ]
        subscription.status = STATUSES[answer["status"].text]
        subscription.renews = not (
            answer["cancel_at_period_end"].is_true or answer["cancel_at"].time
        )
        subscription.ends_at = answer["cancel_at"].time or max(ends, default=subscription.ends_at)
        subscription.checked_at = asked_at
    subscription.save()
    return Outcome(_("The pass's status: %s.") % subscription.get_status_display(), order.wallet)


def refresh(subscription: Subscription) -> None:
    act = _plan(subscription.reference, Fields(None))
    with transaction.atomic():
        act()


def cancel(subscription: Subscription) -> None:
    """Stops the billing at once. Credits already granted last to the end of their period."""
    try:
        api.cancel_subscription(subscription.reference)
    except api.StripeRefused as refused:
        if not refused.is_missing:
            refresh(subscription)  # It may have been cancelled already.
            return
    Subscription.objects.filter(pk=subscription.pk).update(
        status=Status.ENDED, renews=False, must_cancel=False
    )
