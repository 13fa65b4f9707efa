from decimal import Decimal

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from wallet.models.store import CURRENCY, Purchase

# ISO 4217 gives every other currency two decimal places.
_WHOLE = "bif clp djf gnf isk jpy kmf krw pyg rwf ugx vnd vuv xaf xof xpf"
_IN_THOUSANDTHS = "bhd iqd jod kwd lyd omr tnd"
DECIMAL_PLACES = dict.fromkeys(_WHOLE.split(), 0) | dict.fromkeys(_IN_THOUSANDTHS.split(), 3)


def dollars(cents: int) -> str:
    return f"${number_format(Decimal(cents) / 100, decimal_pos=2)}"


def in_minor_units(amount: float, currency: str) -> int:
    return round(Decimal(str(amount)).scaleb(DECIMAL_PLACES.get(currency, 2)))


def money(minor_units: int, currency: str) -> str:
    if currency == CURRENCY:
        return dollars(minor_units)
    places = DECIMAL_PLACES.get(currency, 2)
    figure = number_format(Decimal(minor_units).scaleb(-places), decimal_pos=places)
    return f"{figure} {currency.upper()}"


def part_paid(purchase: Purchase, cents: int) -> str:
    """Some of its price, such as the tax, in the currency that it was paid in."""
    if purchase.paid_amount is None or not purchase.cents:
        return dollars(cents)
    return money(round(purchase.paid_amount * cents / purchase.cents), purchase.currency)


def paid_for(purchase: Purchase) -> str:
    if purchase.paid_amount is None:
        # A seller may not tell us the buyer's currency, but the dollars are what we charged.
        return dollars(purchase.cents) if purchase.is_sold_here else _("Price not reported")
    return money(purchase.paid_amount, purchase.currency)


def share_paid(purchase: Purchase, cents: int) -> str:
    """A refund, in the currency that was paid. The seller converts a part, and rounds it."""
    if cents == purchase.cents:
        return paid_for(purchase)
    part = part_paid(purchase, cents)
    return part if purchase.currency == CURRENCY else _("about %s") % part
