"""A Stripe pass's status. Its events come in no order, so each only makes us ask Stripe afresh."""

from datetime import datetime
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from common.db.locks import locked
from wallet.models import Order, Purchase, Subscription
from wallet.providers.stripe import api, objects
from wallet.providers.stripe.objects import Event, Invoice, Metadata, SubscriptionHeading
from wallet.store.calls import ProviderLacks, ProviderRefused
from wallet.store.incoming.messages import Act, Outcome, Unusable, nothing_to_do
from wallet.store.passes.renewals import bridge_renewal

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
    answer = api.subscription(subscription_id)
    if answer.status not in STATUSES:
        raise Unusable(_("Gridlock does not know the status “%s”.") % answer.status, order.wallet)
    first = _unpaid_first_invoice(answer)
    if first and first.status in ("void", "uncollectible"):
        # Left alone, Stripe would call it active, and charge again next month.
        api.cancel_subscription(subscription_id)
        return partial(_never_paid, answer, order, asked_at)
    return partial(_record, answer, order, asked_at, Status.PENDING if first else None)


def _unpaid_first_invoice(answer: objects.Subscription) -> Invoice | None:
    """With a bank debit, a subscription is active before any money has come."""
    is_paid = Purchase.objects.filter(subscription__reference=answer.id).exists()
    if is_paid or answer.status != "active" or not answer.latest_invoice:
        return None
    invoice = api.invoice(answer.latest_invoice)
    is_first = invoice.billing_reason == "subscription_create"
    return invoice if is_first and invoice.status != "paid" else None


def _never_paid(answer: objects.Subscription, order: Order, asked_at: datetime) -> Outcome:
    unpaid = Order.objects.filter(pk=order.pk).exclude(status=Order.Status.PAID)
    unpaid.update(status=Order.Status.FAILED)
    return _record(answer, order, asked_at, Status.ENDED)


def _record(
    answer: objects.Subscription, order: Order, asked_at: datetime, if_unpaid: Status | None
) -> Outcome:
    subscription = lock_subscription(answer.id, order)
    # An answer that was asked for earlier may be committed later.
    is_news = subscription.checked_at is None or subscription.checked_at <= asked_at
    if is_news and subscription.status != Status.ENDED:
        ends = [item.current_period_end for item in answer.items.data]
        is_unpaid = not subscription.purchases.exists()
        subscription.status = if_unpaid if if_unpaid and is_unpaid else STATUSES[answer.status]
        subscription.renews = not (answer.cancel_at_period_end or answer.cancel_at)
        subscription.ends_at = answer.cancel_at or max(ends, default=subscription.ends_at)
        subscription.checked_at = asked_at
    subscription.save()
    bridge_renewal(subscription)
    return Outcome(_("The pass's status: %s.") % subscription.get_status_display(), order.wallet)


def refresh(subscription: Subscription) -> None:
    ask_about(subscription.reference, None)


def ask_about(subscription_id: str, metadata: Metadata | None) -> None:
    act = _plan(subscription_id, metadata)
    with transaction.atomic():
        act()


def cancel(subscription: Subscription) -> None:
    """Stops the billing at once. Credits already granted last to the end of their period."""
    try:
        api.cancel_subscription(subscription.reference)
    except ProviderLacks:
        if api.is_real(subscription.order):
            raise
    except ProviderRefused:
        # It may have been cancelled already.
        if STATUSES.get(api.subscription(subscription.reference).status) != Status.ENDED:
            raise
