"""Sending a player to a seller, to pay or to manage their pass."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Refusal, malformed
from common.web import rate_limits
from wallet.ledger.wallets import lock_wallet, wallet_id_of, wallet_of, with_merged
from wallet.models import Order, Product
from wallet.registry import open_seller, seller_named
from wallet.store.buying.old_checkouts import close_older_checkouts
from wallet.store.buying.testers import seller_for
from wallet.store.calls import UnknownCustomer
from wallet.store.passes.held import live_passes
from wallet.store.provider import Seller

CALLS = rate_limits.Rate(per_second=1 / 10, burst=30)
# A seller's page is taken to stay open for a day.
SESSION_LIFETIME = timedelta(hours=24)


def count_provider_call(wallet_id: str) -> None:
    """One player must not use up what a provider allows the whole site."""
    rate_limits.limit(f"provider-calls:{wallet_id}", CALLS)


def start_checkout(player: Player, code: str) -> str:
    """Gives the address of the seller's page."""
    wallet_id = wallet_id_of(player)
    product = Product.objects.filter(code=code, is_on_sale=True).first()
    if product is None:
        raise malformed(_("product: nothing with that code is on sale."))
    seller = seller_for(wallet_of(player))
    count_provider_call(wallet_id)
    order = _place_order(player, product, seller)
    if order.url:
        return order.url
    row = Order.objects.filter(pk=order.pk)
    try:
        page = seller.open_checkout(order, player)
    except Refusal as refused:
        row.filter(session="").update(status=Order.Status.EXPIRED)
        if isinstance(refused, UnknownCustomer) and order.customer:
            Order.objects.filter(customer=order.customer).update(customer="")
            return start_checkout(player, code)
        raise
    row.update(session=page.session, url=page.url)
    close_older_checkouts(order)
    return page.url


@transaction.atomic
def _place_order(player: Player, product: Product, seller: Seller) -> Order:
    wallet = lock_wallet(player)
    orders = _orders_in(wallet.pk)
    terms = {
        "provider": seller.name,
        "product": product,
        "name": product.name,
        "cents": product.cents,
        "credits": product.credits,
    }
    if product.is_pass:
        passes = orders.filter(product__kind=Product.Kind.PASS)
        if live_passes(wallet.pk) or passes.filter(status=Order.Status.PENDING).exists():
            raise Refusal(409, "already_subscribed", _("You already have a pass."))
        # Two tabs get the same page, so that nobody subscribes twice.
        young = passes.filter(created_at__gt=timezone.now() - SESSION_LIFETIME)
        same = young.filter(status=Order.Status.OPEN, must_close=False, **terms)
        if order := same.first():
            return order
    return Order.objects.create(
        wallet=wallet, customer=customer_of(wallet.pk, seller), created_at=timezone.now(), **terms
    )


def _orders_in(wallet_id: str) -> QuerySet[Order]:
    return Order.objects.filter(wallet__in=with_merged(wallet_id)).order_by("-created_at")


def customer_of(wallet_id: str, seller: Seller) -> str:
    known = _orders_in(wallet_id).filter(provider=seller.name).exclude(customer="")
    return known.values_list("customer", flat=True).first() or ""


def return_url(order: Order) -> str:
    """Where a seller sends a buyer who has paid."""
    return f"{settings.GRIDLOCK_URL}{reverse('order', args=[order.pk])}"


def cancel_url() -> str:
    return f"{settings.GRIDLOCK_URL}{reverse('wallet')}#store"


def open_billing_portal(player: Player) -> str:
    wallet = wallet_of(player)
    # After a merge there can be two customers, and the pass is what a player comes to manage.
    order = next((held.order for held in live_passes(wallet.pk) if held.order), None)
    seller = seller_named(order.provider) if order else open_seller()
    customer = (order and order.customer) or customer_of(wallet.pk, seller)
    if not customer:
        message = _("You have bought nothing through %(name)s yet.") % {"name": seller.label}
        raise Refusal(409, "no_billing", message)
    count_provider_call(wallet.pk)
    return seller.billing_page(customer, settings.GRIDLOCK_URL + reverse("wallet"))
