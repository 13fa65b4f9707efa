"""Every call to Stripe. None is made inside a transaction."""

import json
import logging
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

from django.conf import settings

from common.web.outward import OutsideService
from wallet.models import Order
from wallet.providers.stripe.objects import (
    Dispute,
    EarlyFraudWarning,
    Invoice,
    InvoicePayment,
    Listing,
    PaymentIntent,
    PortalSession,
    Refund,
    Session,
    StripeObject,
    Subscription,
)
from wallet.registry import provider_off
from wallet.store.calls import (
    ProviderDown,
    ProviderLacks,
    ProviderRefused,
    UnknownCustomer,
    calling,
)
from wallet.store.incoming.messages import Message

if TYPE_CHECKING:
    from stripe import StripeClient
    from stripe.params.checkout import SessionCreateParams

M = TypeVar("M", bound=Message)
Row = TypeVar("Row", bound=StripeObject)

NAME = "stripe"
LABEL = "Stripe"
TIMEOUT_SECONDS = 10
SERVICE = OutsideService(LABEL, timeout_seconds=TIMEOUT_SECONDS)
RETRIES = 2


def has_live_key() -> bool:
    return "_live_" in settings.STRIPE_SECRET_KEY


def is_real(order: Order | None) -> bool:
    """If Stripe lacks a real order's objects then our key is wrong, and the billing goes on."""
    return order is not None and order.session.startswith("cs_live_")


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


def _ask(action: str, reply: type[M], call: "Callable[[StripeClient], Any]") -> M:
    import stripe

    if not settings.STRIPE_SECRET_KEY:
        raise provider_off(LABEL)
    client = _client(settings.STRIPE_SECRET_KEY, settings.STRIPE_API_BASE, TIMEOUT_SECONDS, RETRIES)
    with calling(NAME, SERVICE, action):
        try:
            return reply.parse(json.dumps(call(client).to_dict(for_json=True)))
        except (stripe.InvalidRequestError, stripe.CardError) as error:
            said = error.user_message or ""
            if error.code != "resource_missing":
                raise ProviderRefused(LABEL, said) from None
            lacks = UnknownCustomer if error.param == "customer" else ProviderLacks
            raise lacks(LABEL, said) from None
        except stripe.StripeError as error:
            raise ProviderDown(LABEL, f"{type(error).__name__}: {error.user_message}") from None


def create_session(params: "SessionCreateParams", *, key: str) -> Session:
    return _ask(
        "open a checkout",
        Session,
        lambda api: api.v1.checkout.sessions.create(params, {"idempotency_key": key}),
    )


def session(session_id: str) -> Session:
    return _ask(
        "read a checkout", Session, lambda api: api.v1.checkout.sessions.retrieve(session_id)
    )


def expire_session(session_id: str) -> Session:
    return _ask(
        "close a checkout", Session, lambda api: api.v1.checkout.sessions.expire(session_id)
    )


def payment_intent(intent: str) -> PaymentIntent:
    return _ask(
        "read a payment",
        PaymentIntent,
        lambda api: api.v1.payment_intents.retrieve(intent, {"expand": ["latest_charge"]}),
    )


def billing_portal(customer: str, return_url: str) -> str:
    return _ask(
        "open the billing portal",
        PortalSession,
        lambda api: api.v1.billing_portal.sessions.create(
            {"customer": customer, "return_url": return_url}
        ),
    ).url


def delete_customer(customer: str) -> None:
    _ask("delete a customer", StripeObject, lambda api: api.v1.customers.delete(customer))


def subscription(subscription_id: str) -> Subscription:
    return _ask(
        "read a pass", Subscription, lambda api: api.v1.subscriptions.retrieve(subscription_id)
    )


def cancel_subscription(subscription_id: str) -> None:
    _ask("cancel a pass", StripeObject, lambda api: api.v1.subscriptions.cancel(subscription_id))


def stop_renewal(subscription_id: str) -> None:
    _ask(
        "stop a renewal",
        StripeObject,
        lambda api: api.v1.subscriptions.update(subscription_id, {"cancel_at_period_end": True}),
    )


def invoice(invoice_id: str) -> Invoice:
    return _ask("read an invoice", Invoice, lambda api: api.v1.invoices.retrieve(invoice_id))


def paid_invoices(subscription_id: str) -> list[Invoice]:
    """The latest hundred, which is eight years of a monthly pass."""
    return _ask(
        "list invoices",
        Listing[Invoice],
        lambda api: api.v1.invoices.list(
            {"subscription": subscription_id, "status": "paid", "limit": 100}
        ),
    ).data


def invoice_paid_by(intent: str) -> str:
    found = _ask(
        "trace a payment",
        Listing[InvoicePayment],
        lambda api: api.v1.invoice_payments.list(
            {"payment": {"type": "payment_intent", "payment_intent": intent}}
        ),
    )
    return next((each.invoice for each in found.data), "")


def intent_that_paid(invoice_id: str) -> str | None:
    found = _ask(
        "trace a payment",
        Listing[InvoicePayment],
        lambda api: api.v1.invoice_payments.list({"invoice": invoice_id}),
    )
    return next((each.payment.payment_intent for each in found.data if each.status == "paid"), None)


def refunds_of(intent: str) -> list[Refund]:
    return _ask(
        "list refunds",
        Listing[Refund],
        lambda api: api.v1.refunds.list({"payment_intent": intent, "limit": 100}),
    ).data


def create_refund(intent: str, cents: int, *, key: str) -> Refund:
    return _ask(
        "refund",
        Refund,
        lambda api: api.v1.refunds.create(
            {
                "payment_intent": intent,
                "amount": cents,
                "reason": "requested_by_customer",
                "metadata": {"request": key},
            },
            {"idempotency_key": key},
        ),
    )


def refunds_since(since: datetime) -> Iterator[list[Refund]]:
    return _pages("list refunds", Listing[Refund], lambda api: api.v1.refunds, since)


def disputes_since(since: datetime) -> Iterator[list[Dispute]]:
    return _pages("list disputes", Listing[Dispute], lambda api: api.v1.disputes, since)


def fraud_warnings_since(since: datetime) -> Iterator[list[EarlyFraudWarning]]:
    return _pages(
        "list fraud warnings",
        Listing[EarlyFraudWarning],
        lambda api: api.v1.radar.early_fraud_warnings,
        since,
    )


def _pages(
    action: str,
    reply: type[Listing[Row]],
    service: "Callable[[StripeClient], Any]",
    since: datetime,
) -> Iterator[list[Row]]:
    """Each page is a call of its own, so a long list keeps no buyer waiting."""
    params: dict[str, Any] = {"created": {"gte": int(since.timestamp())}, "limit": 100}
    while True:
        page = _ask(action, reply, lambda api: service(api).list(params))
        yield page.data
        if not (page.has_more and page.data):
            return
        params["starting_after"] = page.data[-1].id
