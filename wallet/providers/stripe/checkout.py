"""What we ask of Stripe's Checkout page."""

from typing import TYPE_CHECKING

from accounts.models import Player
from wallet.models import Order
from wallet.models.store import CURRENCY
from wallet.store.checkout import cancel_url, return_url

if TYPE_CHECKING:
    from stripe.params.checkout import SessionCreateParams, SessionCreateParamsLineItemPriceData


def session_for(order: Order, player: Player) -> "SessionCreateParams":
    price: SessionCreateParamsLineItemPriceData = {
        "currency": CURRENCY,
        "unit_amount": order.cents,
        "product_data": {"name": f"Gridlock: {order.name}"},
    }
    metadata = {"order": order.pk}
    params: SessionCreateParams = {
        "line_items": [{"price_data": price, "quantity": 1}],
        "client_reference_id": order.pk,
        "metadata": metadata,
        "success_url": return_url(order),
        "cancel_url": cancel_url(),
        # Some accounts have it on unasked. It would make Stripe the seller, and needs a tax code.
        "managed_payments": {"enabled": False},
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
