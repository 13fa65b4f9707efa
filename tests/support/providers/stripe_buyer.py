"""Where the fake Stripe's buyer lives. It matters only as far as a session asks it to."""

from dataclasses import dataclass

from tests.support.providers.stripe_api import ITEM


def metadata_in(params, prefix):
    names = [name for name in params if name.startswith(f"{prefix}[")]
    return {name[len(prefix) + 1 : -1]: params[name] for name in names}


@dataclass
class Buyer:
    tax_percent: int = 0
    tax_id: str = ""
    currency: str = "usd"
    units_per_cent: float = 1

    def completes(self, params, price):
        total, tax = self._total_and_tax(params, price)
        return {
            "amount_total": total,
            "total_details": {"amount_tax": tax},
            "customer_details": {"tax_ids": self._tax_ids(params)},
            "presentment_details": self.sees(params, total),
        }

    def is_billed(self, params, price):
        """An invoice says nothing of the buyer's currency."""
        total, tax = self._total_and_tax(params, price)
        return {
            "amount_due": total,
            "total_taxes": [{"amount": tax}] if tax else [],
            "customer_tax_ids": self._tax_ids(params),
        }

    def sees(self, params, cents):
        """Unless a session says otherwise, this account's dashboard has Adaptive Pricing on."""
        if self.currency == "usd" or params.get("adaptive_pricing[enabled]") == "false":
            return None
        amount = round(cents * self.units_per_cent)
        return {"presentment_amount": amount, "presentment_currency": self.currency}

    def _total_and_tax(self, params, price):
        percent = self.tax_percent if params.get("automatic_tax[enabled]") == "true" else 0
        if params.get(f"{ITEM}[price_data][tax_behavior]") == "inclusive":
            return price, round(price * percent / (100 + percent))
        tax = round(price * percent / 100)
        return price + tax, tax

    def _tax_ids(self, params):
        is_asked = params.get("tax_id_collection[enabled]") == "true"
        return [{"type": "eu_vat", "value": self.tax_id}] if is_asked and self.tax_id else []
