import json
import re
from datetime import UTC, datetime, timedelta
from urllib.parse import unquote
from uuid import uuid4

from django.utils import timezone

from tests.support.providers.loopback import Reply

AUTH = "a-long-shared-secret"
API_KEY = "sk_revenuecat"
V2_KEY, PROJECT = "sk_revenuecat_v2", "proj1"
V2_SETTINGS = {"REVENUECAT_V2_API_KEY": V2_KEY, "REVENUECAT_PROJECT_ID": PROJECT}


def ms(**from_now):
    return int((timezone.now() + timedelta(**from_now)).timestamp() * 1000)


def iso(milliseconds):
    return milliseconds and datetime.fromtimestamp(milliseconds / 1000, UTC).isoformat()


class FakeRevenueCat:
    def __init__(self, loopback, post):
        self.post, self.subscribers, self.is_down = post, {}, False
        self.asked, self.deleted = [], []
        self.packs, self.longest_page = {}, 20
        self.settings = {
            "REVENUECAT_WEBHOOK_AUTH": AUTH,
            "REVENUECAT_API_KEY": API_KEY,
            "REVENUECAT_API_BASE": loopback.url,
        }
        loopback.answer = self._answer

    def _answer(self, call):
        if found := re.fullmatch(f"/v2/projects/{PROJECT}/customers/(.+)/purchases", call.path):
            return self._list_packs(call, found[1])
        if self.is_down or call.headers["Authorization"] != f"Bearer {API_KEY}":
            return Reply({"message": "No."}, 500 if self.is_down else 401)
        if call.method == "DELETE":
            self.deleted.append(unquote(call.path.removeprefix("/v1/subscribers/")))
            is_known = self.subscribers.pop(self.deleted[-1], None) is not None
            return Reply({"deleted": True}) if is_known else Reply({"message": "No such."}, 404)
        self.asked.append(unquote(call.path.removeprefix("/v1/subscribers/")))
        held = self.subscribers.setdefault(self.asked[-1], {})
        return Reply({"subscriber": {"subscriptions": {}, "non_subscriptions": {}, **held}})

    def _list_packs(self, call, customer):
        """Neither version of the API takes the other's key."""
        if self.is_down or call.headers["Authorization"] != f"Bearer {V2_KEY}":
            return Reply({"message": "No."}, 500 if self.is_down else 401)
        if customer not in self.subscribers:
            return Reply({"type": "resource_missing"}, 404)
        rows = [each for each in self.packs.values() if each["customer_id"] == customer]
        if after := call.params.get("starting_after"):
            rows = rows[[each["id"] for each in rows].index(after) + 1 :]
        page = rows[: self.longest_page]
        more = f"{call.path}?starting_after={page[-1]['id']}" if page != rows else None
        return Reply({"object": "list", "items": page, "next_page": more, "url": call.path})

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

    def sell(self, sale):
        """Lists a sale's event in its buyer's reply, and gives that entry, to be changed.

        The reply has no quantity and no dollars, and only the latest period of a pass. Version 2
        of the API lists a pack with both, and `packs` has that entry by its transaction.
        """
        entry = {
            "id": uuid4().hex[:10],
            "store": sale["store"].lower(),
            "is_sandbox": sale["environment"] == "SANDBOX",
            "store_transaction_id": sale["transaction_id"],
            "purchase_date": iso(sale["purchased_at_ms"]),
        }
        if amount := sale.get("price_in_purchased_currency"):
            entry["price"] = {"amount": amount, "currency": sale["currency"]}
        held = self.subscribers.setdefault(sale["app_user_id"], {})
        if end := sale.get("expiration_at_ms"):
            entry.update(expires_date=iso(end), refunded_at=None, unsubscribe_detected_at=None)
            held.setdefault("subscriptions", {})[sale["product_id"]] = entry
        else:
            held.setdefault("non_subscriptions", {}).setdefault(sale["product_id"], []).append(
                entry
            )
            self.packs[sale["transaction_id"]] = {
                "id": f"purch{entry['id']}",
                "customer_id": sale["app_user_id"],
                "product_id": "prod1a2b3c",
                "store": entry["store"],
                "environment": sale["environment"].lower(),
                "store_purchase_identifier": sale["transaction_id"],
                "quantity": sale.get("quantity", 1),
                "revenue_in_usd": {"currency": "USD", "gross": sale["price"]},
                "status": "owned",
            }
        return entry

    def fail_renewal(self, player, **fields):
        """All three come at once when there is no grace period."""
        return [
            self.period(kind, player, days=0, **fields, **why)
            for kind, why in [
                ("BILLING_ISSUE", {}),
                ("CANCELLATION", {"cancel_reason": "BILLING_ERROR"}),
                ("EXPIRATION", {"expiration_reason": "BILLING_ERROR"}),
            ]
        ]

    def transfer(self, source, target, store="APP_STORE", environment="PRODUCTION"):
        """Each is a player, or an anonymous id."""
        ids = [
            [it if isinstance(it, str) else str(it.wallet.app_user_id)] for it in (source, target)
        ]
        return {
            "id": str(uuid4()),
            "type": "TRANSFER",
            "event_timestamp_ms": ms(),
            "store": store,
            "environment": environment,
            "transferred_from": ids[0],
            "transferred_to": ids[1],
        }

    def ad_reward(self, player, reward_id):
        """It names no slot of ours."""
        return self.event(
            "VIRTUAL_CURRENCY_TRANSACTION",
            player,
            source="ad_reward",
            adjustments=[{"amount": 999}],
            virtual_currency_transaction_id=reward_id,
        )

    def send(self, event, **headers):
        body = json.dumps({"api_version": "1.0", "event": event})
        return self.post("/webhooks/revenuecat", body, {"Authorization": AUTH, **headers})

    def deliver(self, *events):
        for event in events:
            assert self.send(event).status_code == 200
