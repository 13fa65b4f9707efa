import base64
from uuid import UUID

import pytest

from tests.support.api import refusal
from tests.wallet.doing import give, pay
from wallet.ledger.balances import EXPIRING_LOTS_LISTED
from wallet.ledger.expiry import expire_lots


def test_the_wallet_says_what_can_be_spent_and_what_expires_when(api, alice):
    give(alice, 100, "purchased")
    give(alice, 30, "subscription", days=10)
    pay(alice, 5)
    wallet = api(alice).get("/wallet").json()
    assert UUID(wallet.pop("appUserId")) == alice.wallet.app_user_id
    midnight = "2030-03-02T00:00:00Z"
    assert wallet == {
        "balance": 175,
        "buckets": {"purchased": 100, "subscription": 25, "earned": 50},
        "debt": 0,
        "adSlots": {"limit": 6, "granted": 0, "reserved": 0, "resetsAt": midnight},
        "pass": None,
        "passes": [],
        "daily": {"claimed": False, "streak": 0, "nextAmount": 10, "resetsAt": midnight},
        "expiring": [
            {"amount": 25, "bucket": "subscription", "expiresAt": "2030-03-11T12:00:00Z"},
            {"amount": 50, "bucket": "earned", "expiresAt": "2030-05-30T12:00:00Z"},
        ],
    }


def test_many_earned_lots_do_not_hide_when_the_subscriptions_expire(api, dana):
    for _ in range(EXPIRING_LOTS_LISTED + 1):
        give(dana, 1, "earned", days=1)
    give(dana, 600, "subscription", days=30)
    expiring = api(dana).get("/wallet").json()["expiring"]
    assert [lot["amount"] for lot in expiring] == [1] * EXPIRING_LOTS_LISTED + [600]


def test_the_daily_reward_is_claimed_once(api, alice):
    app = api(alice)
    response = app.post("/wallet/daily")
    body = response.json()
    assert (response.status_code, body["amount"], body["balance"]) == (201, 10, 60)
    assert body["daily"].items() >= {"claimed": True, "streak": 1, "nextAmount": 12}.items()
    assert refusal(app.post("/wallet/daily")) == (409, "already_claimed")


def test_history_is_the_callers_own_and_says_what_each_line_was_for(api, alice, bob, clock):
    pay(alice, 5, label="Nuke", link="/games/abc")
    clock.advance(days=90)
    expire_lots()
    page = api(alice).get("/wallet/history").json()
    keys = ("kind", "amount", "label", "link", "time")
    assert [tuple(line[key] for key in keys) for line in page["history"]] == [
        ("expiry", -45, "Expired: Sign-up bonus", None, "2030-05-30T12:00:00Z"),
        ("spend", -5, "Nuke", "/games/abc", "2030-03-01T12:00:00Z"),
        ("sign_up", 50, "Sign-up bonus", None, "2030-03-01T12:00:00Z"),
    ]
    assert page["next"] is None


def test_a_new_line_does_not_shift_the_pages_of_history(api, dana):
    for amount in range(1, 53):
        give(dana, amount)
    app = api(dana)
    first = app.get("/wallet/history").json()
    give(dana, 99)
    second = app.get("/wallet/history", cursor=first["next"]).json()
    lines = first["history"] + second["history"]
    assert [line["amount"] for line in lines] == list(range(52, 0, -1))
    assert second["next"] is None


@pytest.mark.parametrize("cursor", ["nonsense", base64.urlsafe_b64encode(b'["x"]').decode()])
def test_a_bad_cursor_is_malformed(api, alice, cursor):
    assert refusal(api(alice).get("/wallet/history", cursor=cursor)) == (400, "malformed")


@pytest.mark.parametrize(
    ("method", "path"), [("get", "/wallet"), ("get", "/wallet/history"), ("post", "/wallet/daily")]
)
def test_a_guest_needs_an_account_and_a_stranger_a_sign_in(api, guest, method, path):
    assert refusal(getattr(api(guest), method)(path)) == (403, "account_required")
    assert refusal(getattr(api(), method)(path)) == (401, "unauthenticated")
