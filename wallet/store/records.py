"""A player's purchases, their receipts, and orders that have not been paid."""

from datetime import timedelta

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.db.paging import PAGE_SIZE, Page, page_of
from common.errors import not_found
from wallet.ledger.wallets import wallet_id_of, with_merged
from wallet.models import Order, Purchase, RefundRequest, Subscription
from wallet.registry import providers, seller_named
from wallet.store.provider import Storefront

FAILURES_SHOWN_FOR = timedelta(days=30)
UNPAID_ORDERS_LISTED = 10


def _storefront(store: str) -> Storefront:
    known = (each.storefronts[store] for each in providers().values() if store in each.storefronts)
    return next(known, Storefront(store.replace("_", " ").title()))


def store_name(store: str) -> str:
    return _storefront(store).label


def where_to_ask(purchase: Purchase) -> str | None:
    """The app store's own page of purchases, which has its receipts and its refunds."""
    return _storefront(purchase.store).purchases_url


def where_to_cancel(held: Subscription) -> str | None:
    """For a pass that was bought in an app store."""
    storefront = _storefront(held.store)
    return storefront.passes_url or storefront.purchases_url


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
    undecided = [RefundRequest.Status.OPEN, RefundRequest.Status.SENDING]
    theirs = RefundRequest.objects.filter(purchase__wallet__in=with_merged(wallet_id))
    return theirs.filter(status__in=undecided).select_related("purchase")


def unpaid_orders(wallet_id: str) -> list[Order]:
    """Those whose payment is on its way, or failed lately."""
    failed = Q(status=Order.Status.FAILED, created_at__gt=timezone.now() - FAILURES_SHOWN_FOR)
    orders = Order.objects.filter(
        Q(status=Order.Status.PENDING) | failed, wallet__in=with_merged(wallet_id)
    )
    return list(orders.select_related("product").order_by("-created_at")[:UNPAID_ORDERS_LISTED])


def receipt_link(purchase: Purchase) -> str | None:
    """Signed, because an app opens it in a browser where nobody is signed in."""
    if not purchase.is_sold_here:
        return where_to_ask(purchase)
    path = reverse("receipt", args=[Signer(salt="receipt").sign(purchase.pk)])
    return f"{settings.GRIDLOCK_URL}{path}"


def receipt_behind(token: str) -> str:
    """The seller is asked when somebody wants one, because its addresses expire."""
    try:
        purchase = Purchase.objects.get(pk=Signer(salt="receipt").unsign(token))
    except (BadSignature, Purchase.DoesNotExist):
        raise not_found(_("There is no such receipt.")) from None
    seller = seller_named(purchase.provider)
    if url := seller.receipt(purchase):
        return url
    raise not_found(_("%(name)s has no receipt for this purchase.") % {"name": seller.label})
