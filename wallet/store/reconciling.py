"""Asking providers for what their webhooks never brought. Answers go through the inbox, as the
events would have, so nothing is granted twice."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from common.errors import Refusal
from wallet.ledger.wallets import wallet_of, with_merged
from wallet.models import Order, Payment, Provider, ProviderEvent, Purchase, Subscription, Wallet
from wallet.providers import inbox
from wallet.providers.messages import Fields
from wallet.providers.revenuecat.subscribers import sync_subscriber
from wallet.providers.stripe import api, subscriptions
from wallet.providers.switches import stripe_is_on
from wallet.store.checkout import count_provider_call

NEVER_SENT_AFTER = timedelta(hours=1)
RENEWAL_AWAITED_FOR = timedelta(days=3)
ORDERS_PER_SYNC = 5
FAILED_INTENTS = ("requires_payment_method", "canceled")


@dataclass
class Report:
    checked: int = 0
    faults: list[str] = field(default_factory=list)


def reconcile_payments(wallet: Wallet | None = None) -> Report:
    """Of one wallet, or of all that have something outstanding. A failure stops nothing else."""
    report = Report()
    for name, check in _checks(wallet):
        report.checked += 1
        try:
            check()
        except Exception as error:
            report.faults.append(f"{name}: {getattr(error, 'said', '') or error!s}")
    return report


def _checks(wallet: Wallet | None) -> Iterator[tuple[str, Callable[[], object]]]:
    whose = Q(wallet__in=with_merged(wallet.pk)) if wallet else Q()
    for event in ProviderEvent.objects.stuck().filter(whose, status=ProviderEvent.Status.RECEIVED):
        yield f"event {event.pk}", partial(inbox.process, event)
    if stripe_is_on():
        for order in _open_orders().filter(whose):
            yield f"order {order.pk}", partial(check_order, order)
        for subscription in _passes_with_no_period().filter(whose):
            yield f"pass {subscription}", partial(_check_pass, subscription)
    if settings.REVENUECAT_API_KEY:
        for each in [wallet] if wallet else _wallets_awaiting_renewal():
            yield f"subscriber {each.pk}", partial(sync_subscriber, each)


def sync_wallet(player: Player) -> None:
    wallet = wallet_of(player)
    count_provider_call(wallet.pk)
    if stripe_is_on():
        theirs = _open_orders().filter(wallet__in=with_merged(wallet.pk))
        for order in theirs.order_by("-created_at")[:ORDERS_PER_SYNC]:
            with suppress(Refusal):  # Trouble at Stripe must not hold up an app-store purchase.
                check_order(order)
    sync_subscriber(wallet)


def check_order(order: Order) -> None:
    if not order.session:
        never_sent = Order.objects.filter(created_at__lt=timezone.now() - NEVER_SENT_AFTER)
        never_sent.filter(pk=order.pk, session="").update(status=Order.Status.EXPIRED)
        return
    session = api.session(order.session)
    if session["status"].text == "expired":
        _as_event("checkout.session.expired", session)
    elif session["status"].text == "complete":
        _as_event("checkout.session.completed", session)
        if subscription_id := session["subscription"].id:
            _grant_invoices(subscription_id)
        if session["payment_status"].text == "unpaid" and _has_failed(session):
            _as_event("checkout.session.async_payment_failed", session)


def _has_failed(session: Fields) -> bool:
    if intent := session["payment_intent"].id:
        return api.payment_intent(intent)["status"].text in FAILED_INTENTS
    subscription = api.subscription(session["subscription"].id)
    return subscriptions.STATUSES.get(subscription["status"].text) == Subscription.Status.ENDED


def _check_pass(subscription: Subscription) -> None:
    _grant_invoices(subscription.reference)
    subscriptions.refresh(subscription)


def _grant_invoices(subscription_id: str) -> None:
    for invoice in reversed(api.paid_invoices(subscription_id)):
        if not Payment.objects.filter(
            reference=invoice["id"].text, purchases__isnull=False
        ).exists():
            _as_event("invoice.paid", invoice)


def _as_event(kind: str, subject: Fields) -> None:
    event = {
        "type": kind,
        "created": subject["created"].count or int(timezone.now().timestamp()),
        "livemode": subject["livemode"].is_true,
        "data": {"object": subject.value},
    }
    event_id = f"{kind}:{subject['id'].text[:180]}:{subject['payment_status'].text[:20]}"
    inbox.receive(
        Provider.STRIPE, json.dumps(event).encode(), event_id=event_id, kind=f"{kind} (asked for)"
    )


def _open_orders() -> QuerySet[Order]:
    return Order.objects.filter(status__in=[Order.Status.OPEN, Order.Status.PENDING])


def _passes_with_no_period() -> QuerySet[Subscription]:
    paid = Purchase.objects.filter(subscription=OuterRef("pk"), paid_until__gt=timezone.now())
    passes = Subscription.objects.filter(~Exists(paid), provider=Provider.STRIPE)
    return passes.exclude(status=Subscription.Status.ENDED)


def _wallets_awaiting_renewal() -> QuerySet[Wallet]:
    now = timezone.now()
    theirs = Subscription.objects.filter(provider=Provider.REVENUECAT)
    lapsed = theirs.filter(renews=True, ends_at__range=(now - RENEWAL_AWAITED_FOR, now))
    renewed = theirs.filter(wallet=OuterRef("pk"), ends_at__gt=now)
    return Wallet.objects.filter(~Exists(renewed), pk__in=lapsed.values("wallet"), closed_at=None)
