"""Stripe sells credits on the web."""

from collections.abc import Iterator
from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest

from accounts.models import Player
from wallet.ledger.wallets import with_merged
from wallet.models import Order, Purchase, RefundRequest, Subscription, Wallet
from wallet.providers.stripe import api, events, reconciling, reversals, subscriptions
from wallet.providers.stripe.checkout import open_session
from wallet.providers.stripe.objects import Heading
from wallet.store.calls import ProviderDown, ProviderLacks
from wallet.store.incoming.messages import Act, Envelope, bad_signature
from wallet.store.provider import Check, Checkout, Refund, Seller, Storefront

SIGNATURE_LASTS_SECONDS = 300


class Stripe(Seller):
    name = api.NAME
    label = api.LABEL
    storefronts = {api.NAME: Storefront(api.LABEL)}

    def is_on(self) -> bool:
        return bool(settings.STRIPE_SECRET_KEY and settings.STRIPE_WEBHOOK_SECRET)

    def takes_webhooks(self) -> bool:
        """News of earlier payments is kept even while the key is unset."""
        return bool(settings.STRIPE_WEBHOOK_SECRET)

    def is_in_test_mode(self) -> bool:
        return not api.has_live_key()

    def verify(self, request: HttpRequest, body: bytes) -> Envelope:
        from stripe import SignatureVerificationError, WebhookSignature

        header, secret = request.headers.get("Stripe-Signature", ""), settings.STRIPE_WEBHOOK_SECRET
        try:
            WebhookSignature.verify_header(body.decode(), header, secret, SIGNATURE_LASTS_SECONDS)
        # The SDK raises the last two for text that is not ASCII.
        except (SignatureVerificationError, ValueError, TypeError):
            raise bad_signature() from None
        heading = Heading.parse_if_possible(body)
        return Envelope(body, heading.id, heading.type) if heading else Envelope(body)

    def plan(self, body: bytes) -> Act:
        return events.plan(body)

    def checks(self, wallet: Wallet | None) -> Iterator[Check]:
        if self.is_on():
            yield from reconciling.checks(wallet)

    def open_checkout(self, order: Order, player: Player) -> Checkout:
        session = open_session(order, player)
        if session.url is None:
            raise ProviderDown(self.label, "The session has no address.")
        return Checkout(session.id, session.url)

    def close_checkout(self, order: Order) -> None:
        if api.session(order.session).status == "open":
            api.expire_session(order.session)
        self.check_order(order)

    def check_order(self, order: Order) -> None:
        reconciling.check_order(order)

    def refund(self, request: RefundRequest) -> Refund:
        return reversals.refund_once(request)

    def cancel(self, subscription: Subscription) -> None:
        subscriptions.cancel(subscription)

    def stop_renewal(self, subscription: Subscription) -> None:
        api.stop_renewal(subscription.reference)
        subscriptions.refresh(subscription)

    def receipt(self, purchase: Purchase) -> str | None:
        with suppress(ProviderLacks):
            if purchase.subscription_id:
                return api.invoice(purchase.payment.reference).hosted_invoice_url
            intent = purchase.payment.intent
            if intent and (charge := api.payment_intent(intent).latest_charge):
                return charge.receipt_url
        return None

    def billing_page(self, customer: str, return_url: str) -> str:
        return api.billing_portal(customer, return_url)

    def delete_customer(self, wallet: Wallet) -> None:
        orders = Order.objects.filter(provider=self.name, wallet__in=with_merged(wallet.pk))
        for customer in set(orders.exclude(customer="").values_list("customer", flat=True)):
            with suppress(ProviderLacks):
                api.delete_customer(customer)
            orders.filter(customer=customer).update(customer="")
