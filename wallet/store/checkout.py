"""Sending a player to Stripe, to pay or to manage their pass."""

from datetime import timedelta
from typing import TYPE_CHECKING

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
from wallet.models import Order, Product, Provider
from wallet.models.store import CURRENCY
from wallet.providers.stripe import api
from wallet.providers.switches import provider_off, stripe_is_on
from wallet.store.passes import current_pass

if TYPE_CHECKING:
    from stripe.params.checkout import SessionCreateParams, SessionCreateParamsLineItemPriceData

CALLS = rate_limits.Rate(per_second=1 / 10, burst=30)
# Stripe keeps a session open for a day.
SESSION_LIFETIME = timedelta(hours=24)


def count_provider_call(wallet_id: str) -> None:
    """One player must not use up what a provider allows the whole site."""
    rate_limits.limit(f"provider-calls:{wallet_id}", CALLS)


def start_checkout(player: Player, code: str) -> str:
    """Gives the address of Stripe's page."""
    wallet_id = wallet_id_of(player)
    product = Product.objects.filter(code=code, is_on_sale=True).first()
    if product is None:
        raise malformed(_("product: nothing with that code is on sale."))
    if not stripe_is_on():
        raise provider_off(Provider.STRIPE)
    count_provider_call(wallet_id)
    order = _place_order(player, product)
    if order.url:
        return order.url
    row = Order.objects.filter(pk=order.pk)
    try:
        session = api.create_session(_session_for(order, player), key=f"order-{order.pk}")
    except Refusal as refused:
        row.filter(session="").update(status=Order.Status.EXPIRED)
        if (
            isinstance(refused, api.StripeRefused)
            and refused.param == "customer"
            and order.customer
        ):
            Order.objects.filter(customer=order.customer).update(customer="")
            return start_checkout(player, code)
        raise
    row.update(session=session["id"].text, url=session["url"].url)
    return session["url"].url


@transaction.atomic
def _place_order(player: Player, product: Product) -> Order:
    wallet = lock_wallet(player)
    orders = _orders_in(wallet.pk)
    if product.is_pass:
        passes = orders.filter(product__kind=Product.Kind.PASS)
        if current_pass(wallet) or passes.filter(status=Order.Status.PENDING).exists():
            raise Refusal(409, "already_subscribed", _("You already have a pass."))
        # Two tabs get the same page, so that nobody subscribes twice.
        young = passes.filter(created_at__gt=timezone.now() - SESSION_LIFETIME)
        same = young.filter(
            status=Order.Status.OPEN, product=product, cents=product.cents, credits=product.credits
        )
        if order := same.first():
            return order
    return Order.objects.create(
        wallet=wallet,
        product=product,
        credits=product.credits,
        cents=product.cents,
        customer=customer_of(wallet.pk),
        created_at=timezone.now(),
    )


def _orders_in(wallet_id: str) -> QuerySet[Order]:
    return Order.objects.filter(wallet__in=with_merged(wallet_id)).order_by("-created_at")


def customer_of(wallet_id: str) -> str:
    return (
        _orders_in(wallet_id).exclude(customer="").values_list("customer", flat=True).first() or ""
    )


def _session_for(order: Order, player: Player) -> "SessionCreateParams":
    price: SessionCreateParamsLineItemPriceData = {
        "currency": CURRENCY,
        "unit_amount": order.cents,
        "product_data": {"name": f"Gridlock: {order.product.name}"},
    }
    metadata = {"order": order.pk}
    params: SessionCreateParams = {
        "line_items": [{"price_data": price, "quantity": 1}],
        "client_reference_id": order.pk,
        "metadata": metadata,
        "success_url": settings.GRIDLOCK_URL + reverse("order", args=[order.pk]),
        "cancel_url": settings.GRIDLOCK_URL + reverse("wallet") + "#store",
    }
    if order.product.is_pass:
        price["recurring"] = {"interval": "month"}
        params["mode"], params["subscription_data"] = "subscription", {"metadata": metadata}
    else:
        params["mode"], params["payment_intent_data"] = "payment", {"metadata": metadata}
    if order.customer:
        params["customer"] = order.customer
        return params
    if player.email:
        params["customer_email"] = player.email
    if not order.product.is_pass:
        params["customer_creation"] = "always"
    return params


def open_billing_portal(player: Player) -> str:
    wallet = wallet_of(player)
    if not stripe_is_on():
        raise provider_off(Provider.STRIPE)
    held = current_pass(wallet)
    # After a merge there can be two customers, and the pass is what a player comes to manage.
    customer = (held and held.order and held.order.customer) or customer_of(wallet.pk)
    if not customer:
        raise Refusal(409, "no_billing", _("You have bought nothing through Stripe yet."))
    count_provider_call(wallet.pk)
    return api.billing_portal(customer, settings.GRIDLOCK_URL + reverse("wallet"))
