"""What a buyer really paid.

Stripe keeps sessions, invoices and refunds in our dollars, tax included. What the buyer saw in
their own currency is beside that, as `presentment_details`.
"""

from decimal import Decimal
from typing import Any

from wallet.providers.stripe import api
from wallet.providers.stripe.objects import Invoice, Presentment, Session, TaxId
from wallet.store.calls import ProviderRefused
from wallet.store.money import DECIMAL_PLACES

# Where Stripe's decimal places are not ISO 4217's.
OWN_PLACES = {"isk": 2, "ugx": 2, "mga": 0}


def of_session(session: Session) -> dict[str, Any]:
    """Fields of a `Purchase`."""
    buyer, totals = session.customer_details, session.total_details
    return {
        "tax_cents": totals.amount_tax if totals else 0,
        "buyer_tax_id": _first(buyer.tax_ids if buyer else None),
        **_local(session.presentment_details),
    }


def of_invoice(invoice: Invoice) -> dict[str, Any]:
    """An invoice names no local amount, so this may ask Stripe for its payment."""
    tax = sum(each.amount for each in invoice.total_taxes or [])
    fields = {
        # A customer's credit can pay part of an invoice.
        "tax_cents": max(0, min(tax, invoice.amount_paid)),
        "buyer_tax_id": _first(invoice.customer_tax_ids),
    }
    marks = invoice.pass_details.metadata if invoice.pass_details else None
    if not (marks and marks.pricing == "adaptive"):
        return fields
    try:
        intent = api.intent_that_paid(invoice.id)
        return fields | _local(api.payment_intent(intent).presentment_details if intent else None)
    except ProviderRefused:
        # It is paid, so it is granted all the same.
        return fields | {"paid_amount": None}


def _first(tax_ids: list[TaxId] | None) -> str:
    return next((each.value for each in tax_ids or [] if each.value), "")


def _local(shown: Presentment | None) -> dict[str, Any]:
    if shown is None:
        return {}
    currency = shown.presentment_currency
    return {"paid_amount": in_iso_units(shown.presentment_amount, currency), "currency": currency}


def in_iso_units(amount: int, currency: str) -> int:
    places = DECIMAL_PLACES.get(currency, 2)
    return round(Decimal(amount).scaleb(places - OWN_PLACES.get(currency, places)))
