"""Asking Stripe what became of orders and passes."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from wallet.models import Order, Purchase, Subscription, Wallet
from wallet.providers.stripe import api, missed_reversals, subscriptions
from wallet.providers.stripe.answers import as_event
from wallet.providers.stripe.objects import Session
from wallet.store.calls import ProviderLacks
from wallet.store.incoming.reconciling import belonging_to
from wallet.store.passes.renewals import GRACE, NEARLY_OVER
from wallet.store.provider import Check

FAILED_INTENTS = ("requires_payment_method", "canceled")
# A bank debit may clear after its pass has ended.
LAST_INVOICE_AWAITED_FOR = GRACE + timedelta(days=3)


def checks(wallet: Wallet | None) -> Iterator[Check]:
    ours = Subscription.objects.filter(provider=api.NAME)
    for subscription in ours.filter(belonging_to(wallet)) if wallet else _in_doubt(ours):
        yield Check(f"pass {subscription}", partial(_check_pass, subscription))
    yield Check("Stripe's refunds", missed_reversals.check_refunds)
    yield Check("Stripe's disputes", missed_reversals.check_disputes)
    yield Check("Stripe's fraud warnings", missed_reversals.check_fraud_warnings)


def check_order(order: Order) -> None:
    try:
        session = api.session(order.session)
    except ProviderLacks:
        if api.is_real(order):
            raise
        Order.objects.filter(pk=order.pk).exclude(status=Order.Status.PAID).update(
            status=Order.Status.EXPIRED
        )
        return
    tell = partial(as_event, subject=session, at=session.created, state=session.payment_status)
    if session.status == "expired":
        tell("checkout.session.expired")
    elif session.status == "complete":
        tell("checkout.session.completed")
        if session.subscription:
            _grant_invoices(session.subscription)
        if session.payment_status == "unpaid" and _has_failed(session):
            tell("checkout.session.async_payment_failed")


def _has_failed(session: Session) -> bool:
    if session.subscription:
        subscriptions.ask_about(session.subscription, session.metadata)
        ended = Subscription.objects.filter(status=Subscription.Status.ENDED)
        return ended.filter(reference=session.subscription).exists()
    intent = session.payment_intent
    return intent is not None and api.payment_intent(intent).status in FAILED_INTENTS


def _check_pass(subscription: Subscription) -> None:
    try:
        _grant_invoices(subscription.reference)
        if subscription.status != Subscription.Status.ENDED:
            subscriptions.refresh(subscription)
    except ProviderLacks:
        if api.is_real(subscription.order):
            raise
        Subscription.objects.filter(pk=subscription.pk).update(
            status=Subscription.Status.ENDED, renews=False
        )


def _grant_invoices(subscription_id: str) -> None:
    for invoice in reversed(api.paid_invoices(subscription_id)):
        if not Purchase.objects.filter(payment__reference=invoice.id).exists():
            as_event("invoice.paid", invoice, invoice.created)


def _in_doubt(passes: QuerySet[Subscription]) -> QuerySet[Subscription]:
    """Those due to renew, those that ended in an unpaid period, and tests once the key is live."""
    now, periods = timezone.now(), Purchase.objects.filter(subscription=OuterRef("pk"))
    doubtful = ~Q(Exists(periods.filter(paid_until__gt=now + NEARLY_OVER)))
    if api.has_live_key():
        doubtful |= Q(order__session__startswith="cs_test_")
    has_ended = Q(status=Subscription.Status.ENDED)
    ended_unpaid = Q(
        ~Exists(periods.filter(paid_until__gte=OuterRef("ends_at"))),
        checked_at__gt=now - LAST_INVOICE_AWAITED_FOR,
    )
    return passes.filter((~has_ended & doubtful) | (has_ended & ended_unpaid))
