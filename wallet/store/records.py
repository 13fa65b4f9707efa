"""A player's purchases, and orders that have not been paid."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.db.paging import PAGE_SIZE, Page, page_of
from common.errors import not_found
from wallet.ledger.wallets import wallet_id_of, with_merged
from wallet.models import Order, Purchase, RefundRequest

FAILURES_SHOWN_FOR = timedelta(days=30)
UNPAID_ORDERS_LISTED = 10


def purchases_in(wallet_id: str) -> QuerySet[Purchase]:
    theirs = Purchase.objects.filter(wallet__in=with_merged(wallet_id))
    return theirs.select_related("product", "lot").prefetch_related("refund_requests")


def purchases_of(player: Player, cursor: str | None, size: int = PAGE_SIZE) -> Page[Purchase]:
    return page_of(purchases_in(wallet_id_of(player)), cursor, ("bought_at", "id"), size)


def find_purchase(player: Player, purchase_id: str) -> Purchase:
    purchase = purchases_in(wallet_id_of(player)).filter(pk=purchase_id).first()
    if purchase is None:
        raise not_found(_("You have no such purchase."))
    return purchase


def open_requests_of(wallet_id: str) -> QuerySet[RefundRequest]:
    theirs = RefundRequest.objects.filter(purchase__wallet__in=with_merged(wallet_id))
    return theirs.filter(status__in=RefundRequest.UNDECIDED).select_related("purchase")


def unpaid_orders(wallet_id: str) -> list[Order]:
    """Those whose payment is on its way, or failed lately."""
    failed = Q(status=Order.Status.FAILED, created_at__gt=timezone.now() - FAILURES_SHOWN_FOR)
    orders = Order.objects.filter(
        Q(status=Order.Status.PENDING) | failed, wallet__in=with_merged(wallet_id)
    )
    return list(orders.select_related("product").order_by("-created_at")[:UNPAID_ORDERS_LISTED])
