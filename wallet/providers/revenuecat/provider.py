"""RevenueCat reports what apps sell."""

import json
from collections.abc import Iterator

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from common.errors import Refusal
from wallet.models import Wallet
from wallet.providers.revenuecat import api, events, reconciling, simulating
from wallet.providers.revenuecat.objects import Heading, Webhook
from wallet.providers.revenuecat.signatures import check_timed_hmac, same_secret
from wallet.providers.revenuecat.subscribers import app_user_ids
from wallet.store.incoming.messages import Act, Envelope
from wallet.store.provider import Check, Provider, Simulation, Storefront

_APPLE = "https://reportaproblem.apple.com/", "https://apps.apple.com/account/subscriptions"


class RevenueCat(Provider):
    name = api.NAME
    label = api.LABEL
    storefronts = {
        "app_store": Storefront("App Store", *_APPLE),
        "mac_app_store": Storefront("Mac App Store", *_APPLE),
        "play_store": Storefront(
            "Google Play",
            "https://play.google.com/store/account/orderhistory",
            "https://play.google.com/store/account/subscriptions",
        ),
        "amazon": Storefront(
            "Amazon Appstore", "https://www.amazon.com/gp/mas/your-account/myapps"
        ),
    }

    def is_on(self) -> bool:
        return bool(settings.REVENUECAT_WEBHOOK_AUTH or settings.REVENUECAT_WEBHOOK_SECRET)

    def verify(self, request: HttpRequest, body: bytes) -> Envelope:
        expected = settings.REVENUECAT_WEBHOOK_AUTH
        if expected and not same_secret(request.headers.get("Authorization", ""), expected):
            message = _("The Authorization header is missing or wrong.")
            raise Refusal(401, "unauthenticated", message)
        if secret := settings.REVENUECAT_WEBHOOK_SECRET:
            check_timed_hmac(
                request.headers.get("X-RevenueCat-Webhook-Signature", ""), body, secret
            )
        read = Webhook[Heading].parse_if_possible(body)
        return Envelope(body, read.event.id, read.event.type) if read else Envelope(body)

    def plan(self, body: bytes) -> Act:
        return events.plan(body)

    def simulate(self, wanted: Simulation) -> list[Envelope]:
        if wanted.what == "ad":
            return []
        return simulating.messages_for(wanted, list(self.storefronts))

    def for_staff(self, body: bytes) -> bytes:
        if Webhook[dict[str, object]].parse_if_possible(body) is None:
            return body
        whole = json.loads(body)
        # Whoever has the app can write these, and they often hold an address.
        whole["event"].pop("subscriber_attributes", None)
        return json.dumps(whole).encode()

    def checks(self, wallet: Wallet | None) -> Iterator[Check]:
        if settings.REVENUECAT_API_KEY:
            yield from reconciling.checks(wallet)

    def sync(self, wallet: Wallet) -> None:
        if settings.REVENUECAT_API_KEY:
            reconciling.sync_for_app(wallet)

    def delete_customer(self, wallet: Wallet) -> None:
        if settings.REVENUECAT_API_KEY:
            for app_user_id in app_user_ids(wallet):
                api.delete_subscriber(app_user_id)
