"""What RevenueCat and the app stores really do, where that differs from what one would guess."""

import pytest

from accounts.models import Player
from tests.support.api import refusal
from tests.support.providers.revenuecat import iso, ms
from tests.wallet.doing import be_down, pass_of, reconcile, signed_in, standing
from wallet.models import Product, ProviderEvent, Purchase

BOUGHT = "NON_RENEWING_PURCHASE"
ANONYMOUS = "$RCAnonymousID:87c6"
RUPEES = {"price": 3.58, "price_in_purchased_currency": 299.0, "currency": "INR"}
either_order = pytest.mark.parametrize("step", [1, -1], ids=["in order", "reversed"])


@pytest.fixture
def period(dana, revenuecat):
    """Dana has a pass. This is its entry in RevenueCat's reply."""
    sale = revenuecat.period("INITIAL_PURCHASE", dana)
    revenuecat.deliver(sale)
    return revenuecat.sell(sale)


def waiting():
    return list(ProviderEvent.objects.unfinished().values_list("note", flat=True))


def test_a_refunded_pass_goes_on_renewing_until_it_is_cancelled(
    api, dana, revenuecat, stripe, period, clock
):
    clock.advance(days=1)
    revenuecat.deliver(
        revenuecat.period("CANCELLATION", dana, days=0, cancel_reason="CUSTOMER_SUPPORT"),
        revenuecat.period("EXPIRATION", dana, days=0, expiration_reason="CUSTOMER_SUPPORT"),
    )
    assert (standing(dana), pass_of(dana)) == ((0, 0), ("active", True))
    second = api(dana).post("/wallet/checkout", {"product": "pass_monthly"})
    assert refusal(second) == (409, "already_subscribed")
    revenuecat.deliver(revenuecat.period("CANCELLATION", dana, cancel_reason="UNSUBSCRIBE"))
    assert pass_of(dana) is None


@either_order
def test_a_pass_stays_overdue_for_the_sixty_days_that_the_store_retries(
    dana, revenuecat, period, clock, step
):
    clock.advance(days=30)
    revenuecat.deliver(*revenuecat.fail_renewal(dana)[::step])
    clock.advance(days=59)
    assert (standing(dana), pass_of(dana)) == ((0, 0), ("past_due", True))
    clock.advance(days=1)
    assert pass_of(dana) is None


@pytest.mark.parametrize("is_lost", [False, True])
def test_a_retry_that_works_leaves_one_pass(dana, revenuecat, period, clock, is_lost):
    clock.advance(days=30)
    revenuecat.deliver(*revenuecat.fail_renewal(dana))
    clock.advance(days=10)
    renewal = revenuecat.period("RENEWAL", dana, "t2")
    revenuecat.sell(renewal)
    reconcile() if is_lost else revenuecat.deliver(renewal)
    assert dana.wallet.subscriptions.exclude(status="ended").count() == 1
    assert (standing(dana), pass_of(dana)) == ((600, 0), ("active", True))


def test_a_paused_pass_is_shown_until_it_is_cancelled(dana, revenuecat, period, clock):
    clock.advance(days=30)
    paused = {"days": 0, "expiration_reason": "SUBSCRIPTION_PAUSED"}
    revenuecat.deliver(revenuecat.period("EXPIRATION", dana, **paused))
    clock.advance(days=80)
    assert (standing(dana), pass_of(dana)) == ((0, 0), ("paused", True))
    revenuecat.deliver(revenuecat.period("CANCELLATION", dana, cancel_reason="UNSUBSCRIBE"))
    assert pass_of(dana) is None


@pytest.mark.parametrize("other", [{"store": "PLAY_STORE"}, {"environment": "SANDBOX"}], ids=str)
def test_a_transfer_moves_only_its_own_stores_and_environments_pass(
    dana, bob, revenuecat, period, clock, other
):
    clock.advance(days=1)
    revenuecat.deliver(revenuecat.transfer(dana, bob, **other))
    assert (pass_of(dana), pass_of(bob)) == (("active", True), None)


@pytest.mark.parametrize("comes_back", [False, True])
def test_a_pass_that_moves_to_an_anonymous_id_goes_to_whoever_signs_in_there(
    api, dana, bob, revenuecat, period, clock, comes_back
):
    clock.advance(days=1)
    revenuecat.deliver(revenuecat.transfer(dana, ANONYMOUS))
    assert (pass_of(dana), standing(dana), waiting()) == (None, (600, 0), [])
    clock.advance(days=1)
    heir, other = (dana, bob) if comes_back else (bob, dana)
    reply = revenuecat.subscribers.pop(str(dana.wallet.app_user_id))
    revenuecat.subscribers[str(heir.wallet.app_user_id)] = reply
    api(heir).post("/wallet/sync")
    assert (pass_of(heir), pass_of(other), standing(bob)) == (("active", True), None, (50, 0))


def test_an_anonymous_purchase_is_granted_once_its_buyer_has_signed_in(dana, revenuecat, clock):
    sale = revenuecat.event(BOUGHT, app_user_id=ANONYMOUS, quantity=2)
    revenuecat.deliver(sale)
    reconcile()
    assert len(waiting()) == 1
    clock.advance(days=2)
    Player.objects.filter(pk=dana.pk).update(last_login=clock.now)
    revenuecat.sell(sale | {"app_user_id": str(dana.wallet.app_user_id)})
    reconcile()
    assert (standing(dana), waiting()) == ((200, 0), [])


@pytest.mark.parametrize(
    ("price", "recorded", "shown"),
    [
        (RUPEES, (358, 29900, "inr"), "299.00 INR"),
        (
            RUPEES | {"price_in_purchased_currency": 480, "currency": "JPY"},
            (358, 480, "jpy"),
            "480 JPY",
        ),
        ({"price": 0}, (0, 0, "usd"), "$0.00"),
        ({"price": None}, (0, None, "usd"), "Price not reported"),
    ],
    ids=["rupees", "yen", "free", "unknown"],
)
def test_a_purchase_records_what_was_paid(dana, revenuecat, price, recorded, shown):
    revenuecat.deliver(revenuecat.event(BOUGHT, dana, product_id="credits_1200", **price))
    assert Purchase.objects.values_list("cents", "paid_amount", "currency").get() == recorded
    assert f"{shown} · App Store" in signed_in(dana).get("/wallet").text


def test_a_synced_purchase_has_its_price_and_the_webhook_adds_its_dollars(api, dana, revenuecat):
    sale = revenuecat.event(BOUGHT, dana, **RUPEES)
    revenuecat.sell(sale)
    api(dana).post("/wallet/sync")
    (row,) = api(dana).get("/wallet/purchases").json()["purchases"]
    assert (row["price"]["cents"], row["paid"]) == (0, {"amount": 29900, "currency": "inr"})
    revenuecat.deliver(sale)
    assert Purchase.objects.values_list("cents", "paid_amount").get() == (358, 29900)


def test_reconciling_finds_a_recent_buyers_lost_refund_and_its_reversal(dana, period, clock):
    for refunded_at, balance in [(iso(ms(days=1)), 0), (None, 600)]:
        clock.advance(days=2)
        period["refunded_at"] = refunded_at
        reconcile()
        assert standing(dana) == (balance, 0)


def test_a_pack_that_is_no_longer_listed_waits_for_staff(dana, revenuecat, clock):
    sale = revenuecat.event(BOUGHT, dana)
    revenuecat.deliver(sale)
    revenuecat.sell(sale)
    clock.advance(days=1)
    reconcile()
    assert waiting() == []
    revenuecat.subscribers.clear()
    reconcile(), reconcile()
    (note,) = waiting()
    assert ("no longer lists" in note, standing(dana)) == (True, (100, 0))


def test_after_an_outage_recent_app_users_are_asked_about_once(api, dana, bob, revenuecat, clock):
    api(dana).post("/wallet/sync")
    reconcile()
    assert len(revenuecat.asked) == 1
    revenuecat.sell(revenuecat.event(BOUGHT, dana, environment="SANDBOX"))
    be_down(clock, hours=3)
    clock.advance(minutes=1)
    reconcile(), reconcile()
    assert (revenuecat.asked, len(waiting())) == ([str(dana.wallet.app_user_id)] * 2, 1)


def test_each_run_asks_about_so_many_and_the_longest_unasked_come_first(
    dana, bob, revenuecat, clock, monkeypatch
):
    monkeypatch.setattr("wallet.providers.revenuecat.reconciling.MOST_ASKED_AT_ONCE", 1)
    for player in (dana, bob):
        revenuecat.deliver(revenuecat.event(BOUGHT, player, player.pk))
    reconcile(), reconcile()
    assert sorted(revenuecat.asked) == sorted(str(p.wallet.app_user_id) for p in (dana, bob))


def test_a_renewal_whose_webhook_is_lost_keeps_the_terms_of_its_pass(
    dana, revenuecat, period, clock
):
    Product.objects.filter(kind="pass").update(credits=400)
    for transaction in ("t2", "t3"):
        clock.advance(days=30)
        revenuecat.sell(revenuecat.period("RENEWAL", dana, transaction))
        reconcile()
        assert standing(dana) == (600, 0)
