"""Asking Stripe what happened. Each answer is put as the event that it stands for."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from pydantic_core import to_json

from wallet.models import Order, Purchase, Subscription, Wallet
from wallet.providers.stripe import api, subscriptions
from wallet.providers.stripe.objects import Session, StripeObject
from wallet.store import inbox
from wallet.store.messages import Envelope
from wallet.store.provider import Check
from wallet.store.reconciling import belonging_to

FAILED_INTENTS = ("requires_payment_method", "canceled")


def checks(wallet: Wallet | None) -> Iterator[Check]:
    for subscription in _passes_with_no_period().filter(belonging_to(wallet)):
        yield Check(f"pass {subscription}", partial(_check_pass, subscription))


def check_order(order: Order) -> None:
    session = api.session(order.session)
    tell = partial(_as_event, subject=session, at=session.created, state=session.payment_status)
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
        status = api.subscription(session.subscription).status
        return subscriptions.STATUSES.get(status) == Subscription.Status.ENDED
    intent = session.payment_intent
    return intent is not None and api.payment_intent(intent).status in FAILED_INTENTS


def _check_pass(subscription: Subscription) -> None:
    _grant_invoices(subscription.reference)
    subscriptions.refresh(subscription)


def _grant_invoices(subscription_id: str) -> None:
    for invoice in reversed(api.paid_invoices(subscription_id)):
        if not Purchase.objects.filter(payment__reference=invoice.id).exists():
            _as_event("invoice.paid", invoice, invoice.created)


def _as_event(kind: str, subject: StripeObject, at: datetime, state: str = "") -> None:
    """The same news of the same object has the same id, so it is stored once."""
    event = {
        "type": kind,
        "created": at,
        "livemode": api.has_live_key(),
        "data": {"object": subject},
    }
    event_id = f"{kind}:{subject.id[:180]}:{state[:30]}"
    inbox.receive(api.NAME, Envelope(to_json(event), event_id, f"{kind} (asked for)"))


def _passes_with_no_period() -> QuerySet[Subscription]:
    paid = Purchase.objects.filter(subscription=OuterRef("pk"), paid_until__gt=timezone.now())
    passes = Subscription.objects.filter(~Exists(paid), provider=api.NAME)
    return passes.exclude(status=Subscription.Status.ENDED)
