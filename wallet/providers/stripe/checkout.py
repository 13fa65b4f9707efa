"""What we ask of Stripe's Checkout page."""

import re
from datetime import datetime
from typing import TYPE_CHECKING

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from wallet.models import Order, Shop
from wallet.models.store import CURRENCY
from wallet.providers.stripe import api
from wallet.providers.stripe.objects import Metadata, Session
from wallet.store.buying.agreements import (
    Consent,
    checkout_statement,
    kept,
    record_consent,
    terms_in_force,
)
from wallet.store.buying.checkout import cancel_url, return_url
from wallet.store.calls import ProviderRefused

if TYPE_CHECKING:
    from stripe.params.checkout import SessionCreateParams, SessionCreateParamsLineItemPriceData


def open_session(order: Order, player: Player) -> Session:
    shop, key = Shop.current(), f"order-{order.pk}"
    if not shop.asks_at_checkout:
        return api.create_session(_session_for(order, player, shop, {}), key=key)
    # Stripe hands back what was asked, since the terms may change before the order is paid.
    asked = {"terms": kept(terms_in_force()).version, "age": str(shop.minimum_age)}
    link = f"[{_('terms of use')}]({settings.GRIDLOCK_URL}{reverse('terms')})"
    statement = checkout_statement(shop.minimum_age, link)
    params = _session_for(order, player, shop, asked | {"consent": "box"})
    params["consent_collection"] = {"terms_of_service": "required"}
    params["custom_text"] = {"terms_of_service_acceptance": {"message": statement}}
    try:
        return api.create_session(params, key=key)
    except ProviderRefused as refused:
        if "terms of service" not in refused.reason.lower():
            raise
    # Stripe shows no box until its dashboard has the terms' address. The check list says so.
    params = _session_for(order, player, shop, asked | {"consent": "notice"})
    params["custom_text"] = {"submit": {"message": _("By paying, you confirm: %s") % statement}}
    return api.create_session(params, key=f"{key}-notice")


def note_consent(order: Order, asked: Metadata | None, at: datetime) -> None:
    """For a page that was completed, which Stripe allows only once its box is ticked."""
    if asked and asked.terms and asked.age and re.fullmatch("[0-9]{1,2}", asked.age):
        record_consent(order, Consent(asked.terms, int(asked.age), asked.consent == "box"), at)


def _session_for(
    order: Order, player: Player, shop: Shop, asked: dict[str, str]
) -> "SessionCreateParams":
    price: SessionCreateParamsLineItemPriceData = {
        "currency": CURRENCY,
        "unit_amount": order.cents,
        "product_data": {"name": f"Gridlock: {order.name}"},
    }
    metadata = {"order": order.pk, **asked}
    params: SessionCreateParams = {
        "line_items": [{"price_data": price, "quantity": 1}],
        "client_reference_id": order.pk,
        "metadata": metadata,
        "success_url": return_url(order),
        "cancel_url": cancel_url(),
        # Some accounts have it on unasked. It would make Stripe the seller, and needs a tax code.
        "managed_payments": {"enabled": False},
        # Left out, it would follow the dashboard.
        "adaptive_pricing": {"enabled": shop.has_local_currencies},
    }
    if order.product.is_pass:
        price["recurring"] = {"interval": "month"}
        marks = metadata | ({"pricing": "adaptive"} if shop.has_local_currencies else {})
        params["mode"], params["subscription_data"] = "subscription", {"metadata": marks}
    else:
        params["mode"], params["payment_intent_data"] = "payment", {"metadata": {"order": order.pk}}
    if shop.collects_tax:
        _add_tax(params, price, order, shop)
    if order.customer:
        params["customer"] = order.customer
        return params
    if player.email:
        params["customer_email"] = player.email
    if not order.product.is_pass:
        params["customer_creation"] = "always"
    return params


def _add_tax(
    params: "SessionCreateParams",
    price: "SessionCreateParamsLineItemPriceData",
    order: Order,
    shop: Shop,
) -> None:
    code = shop.pass_tax_code if order.product.is_pass else shop.pack_tax_code
    price["product_data"]["tax_code"], price["tax_behavior"] = code, shop.tax
    params["automatic_tax"] = {"enabled": True}
    if shop.asks_for_tax_ids:
        params["tax_id_collection"] = {"enabled": True}
    if order.customer:
        # Stripe refuses a returning customer unless it may save the address and business name.
        params["customer_update"] = {"address": "auto", "name": "auto"}
