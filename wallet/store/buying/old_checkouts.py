"""A payment page that is left open could still be paid, in a tab that its buyer has forgotten."""

from contextlib import suppress

from django.db.models import Q

from common.errors import Refusal
from wallet.ledger.wallets import with_merged
from wallet.models import Order
from wallet.registry import seller_named


def close_older_checkouts(newest: Order) -> None:
    theirs = Q(wallet__in=with_merged(newest.wallet_id))
    mark_to_close(theirs & Q(created_at__lte=newest.created_at) & ~Q(pk=newest.pk))
    close_checkouts(theirs)


def mark_to_close(which: Q) -> None:
    Order.objects.filter(which, status=Order.Status.OPEN).update(must_close=True)


def close_checkouts(which: Q | None = None) -> None:
    marked = Order.objects.filter(which or Q(), status=Order.Status.OPEN, must_close=True)
    # One with no session is still being opened, and is closed next time.
    for order in marked.exclude(session=""):
        with suppress(Refusal):
            seller_named(order.provider).close_checkout(order)
            Order.objects.filter(pk=order.pk).update(must_close=False)
