"""Asking providers for what their webhooks never brought. Answers go through the inbox, as the
events would have, so nothing is granted twice."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from common.errors import Refusal
from wallet.ledger.wallets import wallet_of, with_merged
from wallet.models import Order, ProviderEvent, Reconciled, Wallet
from wallet.registry import providers, seller_named, sellers
from wallet.store.buying.checkout import count_provider_call
from wallet.store.calls import explained
from wallet.store.incoming import inbox
from wallet.store.provider import Check

NEVER_SENT_AFTER = timedelta(hours=1)
ORDERS_PER_SYNC = 5


@dataclass
class Report:
    checked: int = 0
    faults: list[str] = field(default_factory=list)


def reconcile_payments(wallet: Wallet | None = None) -> Report:
    """Of one wallet, or of all that have something outstanding. A failure stops nothing else."""
    report = Report()
    for check in _checks(wallet):
        report.checked += 1
        try:
            check.run()
        except Exception as error:
            report.faults.append(f"{check.name}: {explained(error)}")
    return report


def _checks(wallet: Wallet | None) -> Iterator[Check]:
    whose = belonging_to(wallet)
    for event in ProviderEvent.objects.stuck().filter(whose, status=ProviderEvent.Status.RECEIVED):
        yield Check(f"event {event.pk}", partial(inbox.process, event))
    for order in _open_orders().filter(whose):
        yield Check(f"order {order.pk}", partial(check_order, order))
    for provider in providers().values():
        yield from provider.checks(wallet)


def belonging_to(wallet: Wallet | None) -> Q:
    """With no wallet, everybody's rows."""
    return Q(wallet__in=with_merged(wallet.pk)) if wallet else Q()


def last_answered(provider: str, subject: str) -> datetime | None:
    row = Reconciled.objects.filter(provider=provider, subject=subject)
    return row.values_list("at", flat=True).first()


def note_answer(provider: str, subject: str, at: datetime) -> None:
    Reconciled.objects.update_or_create(provider=provider, subject=subject, defaults={"at": at})


def sync_wallet(player: Player) -> None:
    wallet = wallet_of(player)
    count_provider_call(wallet.pk)
    for order in _open_orders().filter(belonging_to(wallet))[:ORDERS_PER_SYNC]:
        with suppress(Refusal):  # Trouble at the seller must not hold up an app-store purchase.
            check_order(order)
    for provider in providers().values():
        provider.sync(wallet)


def check_order(order: Order) -> None:
    if not order.session:
        never_sent = Order.objects.filter(created_at__lt=timezone.now() - NEVER_SENT_AFTER)
        never_sent.filter(pk=order.pk, session="").update(status=Order.Status.EXPIRED)
        return
    seller_named(order.provider).check_order(order)


def _open_orders() -> QuerySet[Order]:
    return Order.objects.filter(
        status__in=[Order.Status.OPEN, Order.Status.PENDING],
        provider__in=[name for name, seller in sellers().items() if seller.is_on()],
    ).order_by("-created_at")
