"""Every call to Stripe. None is made inside a transaction."""

import logging
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.utils.translation import gettext as _

from common.errors import Refusal
from wallet.models import Provider
from wallet.providers.messages import Fields
from wallet.providers.switches import ProviderDown, provider_off

if TYPE_CHECKING:
    from stripe import StripeClient
    from stripe.params.checkout import SessionCreateParams

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 10
RETRIES = 2


class StripeRefused(Refusal):
    """Stripe understood, and did nothing."""

    def __init__(self, said: str, code: str, param: str) -> None:
        super().__init__(
            503, "provider_refused", _("Stripe refused the request. Please contact us.")
        )
        self.said = said
        self.is_missing = code == "resource_missing"
        self.param = param


@lru_cache(maxsize=1)
def _client(key: str, base: str, timeout: float, retries: int) -> "StripeClient":
    # The SDK is slow to load, and most processes never call it.
    import stripe

    stripe.enable_telemetry = False
    # At lower levels it logs each request's and response's body.
    logging.getLogger("stripe").setLevel(logging.WARNING)
    transport = stripe.RequestsClient(timeout=timeout)
    return stripe.StripeClient(
        key, base_addresses={"api": base}, max_network_retries=retries, http_client=transport
    )


def _ask(call: "Callable[[StripeClient], Any]") -> Fields:
    import stripe

    if not settings.STRIPE_SECRET_KEY:
        raise provider_off(Provider.STRIPE)
    client = _client(settings.STRIPE_SECRET_KEY, settings.STRIPE_API_BASE, TIMEOUT_SECONDS, RETRIES)
    try:
        return Fields(call(client).to_dict(for_json=True))
    except stripe.StripeError as error:
        # Not the message, which can quote a key or an address.
        logger.warning("A call to Stripe failed: %s %s", type(error).__name__, error.code or "")
        if isinstance(error, stripe.InvalidRequestError | stripe.CardError):
            raise StripeRefused(
                error.user_message or "", error.code or "", error.param or ""
            ) from None
        raise ProviderDown(Provider.STRIPE) from None


def create_session(params: "SessionCreateParams", *, key: str) -> Fields:
    return _ask(lambda api: api.v1.checkout.sessions.create(params, {"idempotency_key": key}))


def session(session_id: str) -> Fields:
    return _ask(lambda api: api.v1.checkout.sessions.retrieve(session_id))


def payment_intent(intent: str) -> Fields:
    return _ask(lambda api: api.v1.payment_intents.retrieve(intent, {"expand": ["latest_charge"]}))


def billing_portal(customer: str, return_url: str) -> str:
    portal = _ask(
        lambda api: api.v1.billing_portal.sessions.create(
            {"customer": customer, "return_url": return_url}
        )
    )
    return portal["url"].url


def subscription(subscription_id: str) -> Fields:
    return _ask(lambda api: api.v1.subscriptions.retrieve(subscription_id))


def cancel_subscription(subscription_id: str) -> Fields:
    return _ask(lambda api: api.v1.subscriptions.cancel(subscription_id))


def paid_invoices(subscription_id: str) -> list[Fields]:
    """The latest hundred, which is eight years of a monthly pass."""
    found = _ask(
        lambda api: api.v1.invoices.list(
            {"subscription": subscription_id, "status": "paid", "limit": 100}
        )
    )
    return found["data"].each


def invoice_paid_by(intent: str) -> str:
    found = _ask(
        lambda api: api.v1.invoice_payments.list(
            {"payment": {"type": "payment_intent", "payment_intent": intent}}
        )
    )
    return next((each["invoice"].id for each in found["data"].each), "")


def intent_that_paid(invoice: str) -> str:
    return paying_intent(_ask(lambda api: api.v1.invoice_payments.list({"invoice": invoice})))


def paying_intent(invoice_payments: Fields) -> str:
    paid = (each for each in invoice_payments["data"].each if each["status"].text == "paid")
    return next((each["payment"]["payment_intent"].id for each in paid), "")


def refunds_of(intent: str) -> list[Fields]:
    return _ask(lambda api: api.v1.refunds.list({"payment_intent": intent, "limit": 100}))[
        "data"
    ].each


def create_refund(intent: str, cents: int, *, key: str) -> Fields:
    return _ask(
        lambda api: api.v1.refunds.create(
            {
                "payment_intent": intent,
                "amount": cents,
                "reason": "requested_by_customer",
                "metadata": {"request": key},
            },
            {"idempotency_key": key},
        )
    )
