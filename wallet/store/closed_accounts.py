"""What providers must be told of a deleted account."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from common.errors import Refusal
from wallet.ledger.wallets import with_merged
from wallet.models import Order, Subscription, Wallet
from wallet.registry import providers, sellers
from wallet.store.buying.old_checkouts import mark_to_close

# News of a pass or a customer can come after its account has gone: a seller retries for days.
WATCHED_FOR = timedelta(days=30)
ERASED_AT_A_TIME = 20


def mark_what_is_left() -> None:
    lately = Q(wallet__closed_at__gt=timezone.now() - WATCHED_FOR)
    running = Subscription.objects.filter(lately, provider__in=list(sellers()), must_cancel=False)
    running.exclude(status=Subscription.Status.ENDED).update(
        must_cancel=True, why_stopped=Subscription.Why.DELETED
    )
    mark_to_close(lately)
    customers = Order.objects.filter(lately).exclude(customer="")
    Wallet.objects.filter(pk__in=customers.values("wallet"), must_erase=False).update(
        must_erase=True
    )


def erase_customers() -> None:
    """In no fixed order, so that some which keep failing can't hold up the rest."""
    for wallet in Wallet.objects.filter(must_erase=True).order_by("?")[:ERASED_AT_A_TIME]:
        left = set(providers())
        for name in providers():
            with suppress(Refusal):
                _erase_at(name, wallet)
                left.remove(name)
        if not left:
            Wallet.objects.filter(pk=wallet.pk).update(must_erase=False)


def _erase_at(name: str, wallet: Wallet) -> None:
    orders = Order.objects.filter(provider=name, wallet__in=with_merged(wallet.pk))
    customers = list(orders.values_list("customer", flat=True))
    providers()[name].delete_customer(wallet)
    orders.filter(customer__in=customers).update(customer="")
