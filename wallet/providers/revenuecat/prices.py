"""What an app store charged. A price of 0 means free, and none means that it is not known."""

from typing import Any

from wallet.models import Payment
from wallet.models.store import CURRENCY
from wallet.providers.revenuecat.objects import Sale
from wallet.store.money import in_minor_units


def price_of(event: Sale, quantity: int, paid_in: str = CURRENCY) -> dict[str, Any]:
    """The fields of a `Purchase` that the message knows, for so many of those that it sold."""
    share = quantity / (event.quantity or 1)
    amount, currency = event.price_in_purchased_currency, (event.currency or "").lower()
    dollars = amount if event.price is None and currency == CURRENCY else event.price
    known: dict[str, Any] = {}
    if dollars is not None and dollars >= 0:
        known["cents"] = in_minor_units(dollars * share, CURRENCY)
        if paid_in == CURRENCY:
            known["paid_amount"] = known["cents"]
    if amount is not None and amount >= 0 and currency:
        known |= {"paid_amount": in_minor_units(amount * share, currency), "currency": currency}
    return known


def record_price(event: Sale, payment: Payment) -> None:
    """Each message adds what it knows: a subscriber's reply has no dollars, nor a quantity."""
    purchases = list(payment.purchases.all())
    total = sum(purchase.quantity for purchase in purchases)
    if total != (event.quantity or 1):
        return
    for purchase in purchases:
        known = price_of(event, purchase.quantity, purchase.currency)
        for field, value in known.items():
            setattr(purchase, field, value)
        purchase.save(update_fields=list(known))
