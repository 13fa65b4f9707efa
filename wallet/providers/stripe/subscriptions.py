"""A Stripe pass's status. Its events come in no order, so each only makes us ask Stripe afresh."""

from datetime import datetime
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from common.db.locks import locked
from wallet.models import Order, Subscription
from wallet.providers.stripe import api, objects
from wallet.providers.stripe.objects import Event, Invoice, Metadata, SubscriptionHeading
from wallet.store.calls import ProviderLacks, ProviderRefused
from wallet.store.messages import Act, Outcome, Unusable, nothing_to_do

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


def order_behind(subscription_id: str, metadata: Metadata | None) -> Order:
    orders = Order.objects.filter(product__kind="pass").select_related("product", "wallet")
    order = (
        orders.filter(subscriptions__reference=subscription_id).first()
        or orders.filter(pk=metadata.order if metadata else "").first()
    )
    if order is None:
        raise Unusable(_("No order led to this subscription."))
    return order


def lock_subscription(subscription_id: str, order: Order) -> Subscription:
    fresh = {
        "provider": api.NAME,
        "store": api.NAME,
        "wallet_id": order.wallet_id,
        "product_id": order.product_id,
        "order": order,
        "status": Status.PENDING,
        "ends_at": order.created_at,
    }
    Subscription.objects.get_or_create(reference=subscription_id, defaults=fresh)
    return locked(Subscription.objects.filter(reference=subscription_id)).get()


def plan_change(body: bytes) -> Act:
    subscription = Event[SubscriptionHeading].parse(body).data.object
    return _plan(subscription.id, subscription.metadata)


def plan_failed_invoice(body: bytes) -> Act:
    if not (details := Event[Invoice].parse(body).data.object.pass_details):
        return nothing_to_do(_("The invoice is not for a pass."))
    return _plan(details.subscription, details.metadata)


def _plan(subscription_id: str, metadata: Metadata | None) -> Act:
    order = order_behind(subscription_id, metadata)
    asked_at = timezone.now()
    return partial(_record, api.subscription(subscription_id), order, asked_at)


def _record(answer: objects.Subscription, order: Order, asked_at: datetime) -> Outcome:
    if answer.status not in STATUSES:
        raise Unusable(_("Gridlock does not know the status “%s”.") % answer.status)
    subscription = lock_subscription(answer.id, order)
    # An answer that was asked for earlier may be committed later.
    is_news = subscription.checked_at is None or subscription.checked_at <= asked_at
    if is_news and subscription.status != Status.ENDED:
        ends = [item.current_period_end for item in answer.items.data]
        subscription.status = STATUSES[answer.status]
        subscription.renews = not (answer.cancel_at_period_end or answer.cancel_at)
        subscription.ends_at = answer.cancel_at or max(ends, default=subscription.ends_at)
        subscription.checked_at = asked_at
    subscription.save()
    return Outcome(_("The pass's status: %s.") % subscription.get_status_display(), order.wallet)


def refresh(subscription: Subscription) -> None:
    act = _plan(subscription.reference, None)
    with transaction.atomic():
        act()


def cancel(subscription: Subscription) -> None:
    """Stops the billing at once. Credits already granted last to the end of their period."""
    try:
        api.cancel_subscription(subscription.reference)
    except ProviderLacks:
        return
    except ProviderRefused:
        # It may have been cancelled already.
        if STATUSES.get(api.subscription(subscription.reference).status) != Status.ENDED:
            raise
