import json
from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from tests.support.providers.loopback import Reply

AUTH = "a-long-shared-secret"
API_KEY = "sk_revenuecat"


def ms(**from_now):
    return int((timezone.now() + timedelta(**from_now)).timestamp() * 1000)


class FakeRevenueCat:
    def __init__(self, loopback, post):
        self.post, self.subscribers, self.is_down = post, {}, False
        self.settings = {
            "REVENUECAT_WEBHOOK_AUTH": AUTH,
            "REVENUECAT_API_KEY": API_KEY,
            "REVENUECAT_API_BASE": loopback.url,
        }
        loopback.answer = self._answer

    def _answer(self, call):
        if self.is_down or call.headers["Authorization"] != f"Bearer {API_KEY}":
            return Reply({"message": "No."}, 500 if self.is_down else 401)
        held = self.subscribers.get(call.path.removeprefix("/v1/subscribers/"), {})
        return Reply({"subscriber": {"subscriptions": {}, "non_subscriptions": {}, **held}})

    def event(self, kind, player=None, transaction="t1", **fields):
        """About a pack, unless `product_id` says otherwise."""
        return {
            "id": str(uuid4()),
            "type": kind,
            "event_timestamp_ms": ms(),
            "purchased_at_ms": ms(),
            "app_user_id": player and str(player.wallet.app_user_id),
            "product_id": "credits_100",
            "transaction_id": transaction,
            "original_transaction_id": transaction,
            "store": "APP_STORE",
            "environment": "PRODUCTION",
            "period_type": "NORMAL",
            "price": 0.99,
            **fields,
        }

    def period(self, kind, player, transaction="t1", days=30, **fields):
        """About a period of the pass, which ends so many days from now."""
        of_a_pass = {"product_id": "pass_monthly", "original_transaction_id": "t1", "price": 4.99}
        return self.event(
            kind, player, transaction, expiration_at_ms=ms(days=days), **of_a_pass | fields
        )

    def send(self, event, **headers):
        body = json.dumps({"api_version": "1.0", "event": event})
        return self.post("/webhooks/revenuecat", body, {"Authorization": AUTH, **headers})

    def deliver(self, *events):
        for event in events:
            assert self.send(event).status_code == 200
