"""A whole provider, which exists only here. docs/adding-a-provider.md follows it."""

import hmac
from functools import partial
from typing import Literal

import requests
from django.conf import settings

from common.web.outward import OutsideService
from wallet.models import Order
from wallet.store.buying.checkout import return_url
from wallet.store.calls import ProviderDown, calling
from wallet.store.incoming.messages import (
    Count,
    Envelope,
    Id,
    Message,
    Time,
    Unusable,
    Url,
    bad_signature,
)
from wallet.store.provider import Checkout, Refund, Seller
from wallet.store.purchases import grant_order, lock_payment

SERVICE = OutsideService("Till", timeout_seconds=60)


class Paid(Message):
    type: Literal["paid"]
    sale: Id
    cents: Count
    at: Time


class Made(Message):
    id: Id
    url: Url
    at: Time


class Till(Seller):
    name = "till"
    label = "Till"

    def is_on(self):
        return bool(settings.TILL_SECRET)

    def verify(self, request, body):
        expected = hmac.new(settings.TILL_SECRET.encode(), body, "sha256").hexdigest()
        if not hmac.compare_digest(
            request.headers.get("Signature", "").encode(), expected.encode()
        ):
            raise bad_signature()
        return Envelope(body)

    def plan(self, body):
        paid = Paid.parse(body)
        order = Order.objects.filter(provider=self.name, session=paid.sale).first()
        if order is None:
            raise Unusable("No order has this sale.")
        return partial(self._grant, paid, order)

    def _grant(self, paid, order):
        payment = lock_payment(f"till:{paid.sale}")
        return grant_order(payment, order, cents=paid.cents, bought_at=paid.at)

    def open_checkout(self, order, player):
        sale = self._make("sales", key=order.pk, cents=order.cents, back=return_url(order))
        return Checkout(sale.id, sale.url)

    def refund(self, request):
        made = self._make("refunds", key=request.key, cents=request.cents)
        return Refund(made.id, request.cents, made.at, key=request.key)

    def _make(self, what, **fields):
        with calling(self.name, SERVICE, f"make {what}"):
            try:
                reply = requests.post(f"{settings.TILL_URL}/{what}", fields, timeout=60)
            except requests.RequestException as error:
                raise ProviderDown(self.label, str(error)) from None
            return Made.parse(reply.content)
