import json
from itertools import permutations

import pytest

from accounts.models import Player
from tests.support.api import refusal
from tests.support.ledger import history
from tests.support.providers.fixtures import SAMPLES, post, samples
from tests.support.providers.revenuecat import AUTH, ms
from tests.support.providers.stripe import signature
from tests.wallet.doing import last_event, pass_of, pay, signed_in, standing
from wallet.ledger.expiry import expire_lots
from wallet.models import Product, ProviderEvent
from wallet.providers.revenuecat.events import NOTICES
from wallet.rewards.ads import reserve_slot

BOUGHT = "NON_RENEWING_PURCHASE"
REFUND = {"cancel_reason": "CUSTOMER_SUPPORT"}
either_order = pytest.mark.parametrize("step", [1, -1], ids=["in order", "reversed"])


def test_revenuecats_own_samples_are_each_understood(dana, revenuecat, clock):
    grants = {
        "format_example": 600,
        "initial_purchase": 600,
        "non_renewing_purchase": 100,
        "renewal": 600,
    }
    samples("revenuecat/transfer.json")
    paths = sorted(SAMPLES.glob("revenuecat/*.json"))
    assert len(paths) == 15
    for path in paths:
        event = samples(path)["event"] | {"id": path.stem, "transaction_id": path.stem}
        ours = [str(dana.wallet.app_user_id)]
        event |= {"aliases": [*event.get("aliases", []), *ours], "transferred_to": ours}
        code = "credits_100" if event["type"] == BOUGHT else "pass_monthly"
        Product.objects.update(app_store_id="")
        Product.objects.filter(code=code).update(app_store_id=event.get("product_id", ""))
        lines = len(history(dana))
        revenuecat.deliver(event)
        granted = sum(amount for kind, amount in history(dana)[lines:] if kind == "purchase")
        assert (last_event().status, granted) == ("done", grants.get(path.stem, 0)), path.stem


@either_order
def test_a_purchase_and_its_refund_net_to_zero(dana, revenuecat, step):
    events = [revenuecat.event(BOUGHT, dana), revenuecat.event("CANCELLATION", dana, **REFUND)]
    revenuecat.deliver(*events[::step])
    assert history(dana) == [("purchase", 100), ("take_back", -100)]


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_reversed_refund_restores_in_any_order(dana, revenuecat, order):
    events = [
        revenuecat.event(BOUGHT, dana),
        revenuecat.event(
            "CANCELLATION", dana, cancel_reason="UNKNOWN", event_timestamp_ms=ms(days=1)
        ),
        revenuecat.event("REFUND_REVERSED", dana, event_timestamp_ms=ms(days=2)),
    ]
    revenuecat.deliver(*(events[index] for index in order))
    assert standing(dana) == (100, 0)


def test_a_reversed_refund_brings_back_a_period_that_it_had_ended(dana, revenuecat, clock):
    revenuecat.deliver(revenuecat.period("INITIAL_PURCHASE", dana))
    clock.advance(days=1)
    revenuecat.deliver(
        revenuecat.period("CANCELLATION", dana, days=0, price=-4.99),
        revenuecat.period("EXPIRATION", dana, days=0),
    )
    assert (standing(dana), pass_of(dana)) == ((0, 0), None)
    clock.advance(days=1)
    revenuecat.deliver(revenuecat.period("REFUND_REVERSED", dana))
    assert (standing(dana), pass_of(dana)) == ((600, 0), ("active", True))


def test_a_pack_is_multiplied_by_its_quantity(dana, revenuecat):
    revenuecat.deliver(revenuecat.event(BOUGHT, dana, quantity=3))
    assert standing(dana) == (300, 0)


def test_switching_renewal_off_and_on_moves_no_credit(dana, revenuecat, clock):
    revenuecat.deliver(revenuecat.period("INITIAL_PURCHASE", dana))
    for kind, renews in [("CANCELLATION", False), ("UNCANCELLATION", True)]:
        clock.advance(hours=1)
        revenuecat.deliver(revenuecat.period(kind, dana, cancel_reason="UNSUBSCRIBE"))
        assert pass_of(dana) == ("active", renews)
    assert history(dana) == [("purchase", 600)]


def test_after_a_billing_issue_access_ends_with_the_grace_period(dana, revenuecat, clock):
    revenuecat.deliver(revenuecat.period("INITIAL_PURCHASE", dana))
    pay(dana, 100)
    clock.advance(days=30, minutes=5)
    expire_lots()
    revenuecat.deliver(
        revenuecat.period("BILLING_ISSUE", dana, days=0, grace_period_expiration_at_ms=ms(days=16))
    )
    clock.advance(days=15)
    assert (standing(dana), pass_of(dana)) == ((500, 0), ("past_due", True))
    clock.advance(days=1)
    assert (standing(dana), pass_of(dana)) == ((0, 0), ("past_due", True))


@either_order
def test_a_renewal_ends_the_grace_and_a_late_expiration_leaves_it_alone(
    dana, revenuecat, clock, step
):
    events = [revenuecat.period("INITIAL_PURCHASE", dana)]
    clock.advance(days=30)
    events.append(
        revenuecat.period("BILLING_ISSUE", dana, days=0, grace_period_expiration_at_ms=ms(days=16))
    )
    expired = revenuecat.period("EXPIRATION", dana, days=0)
    clock.advance(days=2)
    revenuecat.deliver(*[*events, revenuecat.period("RENEWAL", dana, "t2")][::step])
    assert (standing(dana), pass_of(dana)) == ((600, 0), ("active", True))
    revenuecat.deliver(expired)
    assert (standing(dana), pass_of(dana)) == ((600, 0), ("active", True))


@either_order
def test_an_extension_moves_the_expiry_and_grants_nothing(dana, revenuecat, clock, step):
    events = [
        revenuecat.period("INITIAL_PURCHASE", dana),
        revenuecat.period("SUBSCRIPTION_EXTENDED", dana, days=40),
    ]
    revenuecat.deliver(*events[::step])
    clock.advance(days=39)
    assert (history(dana), standing(dana)) == ([("purchase", 600)], (600, 0))


@either_order
def test_a_change_of_plan_ends_the_old_plans_credits(dana, revenuecat, clock, step):
    Product.objects.create(
        code="gold", play_store_id="gold:monthly", kind="pass", credits=900, cents=799
    )
    events = [revenuecat.period("INITIAL_PURCHASE", dana)]
    clock.advance(days=3)
    events += [
        revenuecat.period("PRODUCT_CHANGE", dana),
        revenuecat.period("RENEWAL", dana, "t2", product_id="gold:monthly"),
    ]
    revenuecat.deliver(*events[::step])
    assert standing(dana) == (900, 0)


@pytest.mark.parametrize("transfer_comes_first", [False, True])
def test_a_transfer_moves_the_pass_and_grants_nothing_again(
    alice, bob, revenuecat, clock, transfer_comes_first
):
    bought = revenuecat.period("INITIAL_PURCHASE", alice)
    clock.advance(days=1)
    ids = {
        "transferred_from": [bought["app_user_id"]],
        "transferred_to": [str(bob.wallet.app_user_id)],
    }
    moved = {"id": "move", "type": "TRANSFER", "event_timestamp_ms": ms(), **ids}
    revenuecat.deliver(*([moved, bought] if transfer_comes_first else [bought, moved]))
    revenuecat.deliver(bought | {"id": "again", "app_user_id": ids["transferred_to"][0]})
    assert (standing(alice), standing(bob)) == ((650, 0), (50, 0))
    assert (pass_of(alice), pass_of(bob)) == (None, ("active", True))
    revenuecat.deliver(revenuecat.period("CANCELLATION", bob, **REFUND))
    clock.advance(days=29)
    revenuecat.deliver(revenuecat.period("RENEWAL", bob, "t2"))
    assert history(alice)[-1] == ("take_back", -600)
    assert history(bob)[1:] == [("purchase", 600)]


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"period_type": "TRIAL"}, "done"),
        ({"is_family_share": True}, "done"),
        ({"store": "STRIPE"}, "done"),
        ({"type": "VIRTUAL_CURRENCY_TRANSACTION", "source": "in_app_purchase"}, "done"),
        ({"environment": "SANDBOX"}, "waiting"),
        ({"app_user_id": "$RCAnonymousID:1"}, "waiting"),
        ({"product_id": "nul\0"}, "waiting"),
        ({"product_id": "pass_monthly", "expiration_at_ms": 10**30}, "waiting"),
        ({"transaction_id": None}, "waiting"),
        ({"quantity": 10**9}, "waiting"),
        ({"type": "SOMETHING_NEW"}, "waiting"),
    ],
    ids=str,
)
def test_what_grants_nothing_is_still_stored_and_answered_200(dana, revenuecat, change, status):
    players = Player.objects.count()
    revenuecat.deliver(revenuecat.event(BOUGHT, dana) | change)
    assert (last_event().status, history(dana), Player.objects.count()) == (status, [], players)


def test_notices_are_done_with(dana, revenuecat):
    revenuecat.deliver(*(revenuecat.event(kind, dana) for kind in [*NOTICES, "PAYWALL_CLOSE"]))
    assert (ProviderEvent.objects.unfinished().count(), history(dana)) == (0, [])


def test_ids_of_two_players_wait_for_review(alice, bob, revenuecat):
    revenuecat.deliver(revenuecat.event(BOUGHT, alice, aliases=[str(bob.wallet.app_user_id)]))
    assert (last_event().status, "Alice, Bob" in last_event().note) == ("waiting", True)


def test_each_proof_that_is_set_is_required(dana, revenuecat, settings):
    body = json.dumps({"event": revenuecat.event(BOUGHT, dana)})

    def send(**headers):
        return post(
            "/webhooks/revenuecat", body, {k.replace("_", "-"): v for k, v in headers.items()}
        )

    for wrong in ("", f"Bearer {AUTH}", "é"):
        assert send(Authorization=wrong).status_code == 401
    settings.REVENUECAT_WEBHOOK_SECRET = "signing"
    for wrong in ("", signature(body, "other"), signature(body, "signing", age=301)):
        assert send(Authorization=AUTH, X_RevenueCat_Webhook_Signature=wrong).status_code == 400
    assert not ProviderEvent.objects.exists()
    settings.REVENUECAT_WEBHOOK_AUTH = ""
    assert send(X_RevenueCat_Webhook_Signature=signature(body, "signing")).status_code == 200


def test_an_ad_reward_uses_the_live_slot_and_only_if_ads_go_that_way(
    dana, revenuecat, admob, settings, clock
):
    slot = reserve_slot(dana)
    revenuecat.deliver(revenuecat.ad_reward(dana, "a"))
    settings.AD_REWARDS_VIA = "revenuecat"
    admob.deliver(admob.callback(slot.token))
    assert history(dana) == []
    revenuecat.deliver(revenuecat.ad_reward(dana, "b"))
    newer = reserve_slot(dana)
    revenuecat.deliver(revenuecat.ad_reward(dana, "b"))
    assert [slot.status for slot in dana.wallet.ad_slots.order_by("id")] == ["granted", "reserved"]
    clock.now = newer.expires_at
    revenuecat.deliver(revenuecat.ad_reward(dana, "c"))
    assert history(dana) == [("ad", 5)]


def test_an_app_store_purchase_says_where_to_ask_for_a_refund(api, dana, revenuecat):
    revenuecat.deliver(revenuecat.event(BOUGHT, dana))
    (row,) = api(dana).get("/wallet/purchases").json()["purchases"]
    assert refusal(api(dana).post(f"/wallet/purchases/{row['id']}/refund-request")) == (
        409,
        "ask_the_store",
    )
    assert (
        f'href="{row["refundUrl"]}"' in signed_in(dana).get(f"/wallet/purchases/{row['id']}").text
    )
