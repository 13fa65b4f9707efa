"""What an app store charged. A price of 0 means free, and none means that it is not known."""

from wallet.models import Payment
from wallet.models.store import CURRENCY
from wallet.providers.revenuecat.objects import Sale
from wallet.store.money import in_minor_units


def record_price(event: Sale, payment: Payment) -> None:
    """Each message adds what it knows: a subscriber's reply has no dollars, nor a quantity."""
    purchases = list(payment.purchases.all())
    total = sum(purchase.quantity for purchase in purchases)
    if total != (event.quantity or 1):
        return
    amount, currency = event.price_in_purchased_currency, (event.currency or "").lower()
    dollars = amount if event.price is None and currency == CURRENCY else event.price
    for purchase in purchases:
        share = purchase.quantity / total
        if dollars is not None and dollars >= 0:
            purchase.cents = in_minor_units(dollars * share, CURRENCY)
            if purchase.currency == CURRENCY:
                purchase.paid_amount = purchase.cents
        if amount is not None and amount >= 0 and currency:
            purchase.paid_amount = in_minor_units(amount * share, currency)
            purchase.currency = currency
        purchase.save(update_fields=["cents", "paid_amount", "currency"])
