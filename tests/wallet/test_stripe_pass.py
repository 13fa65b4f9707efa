import pytest

from tests.support.api import refusal
from tests.support.ledger import history
from tests.wallet.doing import buy, check_out, last_event, pay, remaining, signed_in, standing
from wallet.ledger.balances import buckets_of
from wallet.models import Subscription
from wallet.store.incoming.inbox import replay


@pytest.fixture
def status(api, dana):
    return lambda: api(dana).get("/wallet").json()["pass"]


@pytest.fixture
def subscription(dana, stripe):
    buy(stripe, dana, "pass_monthly")
    return stripe.all("subscription")[0]["id"]


@pytest.mark.parametrize("step", [1, -1])
def test_a_session_and_its_invoice_grant_once_in_either_order(dana, stripe, status, step):
    stripe.deliver(*stripe.pay(check_out(stripe, dana, "pass_monthly"))[::step])
    assert (history(dana), buckets_of(dana)["subscription"]) == ([("purchase", 600)], 600)
    assert status() == {
        "id": str(Subscription.objects.get().pk),
        "name": "Monthly pass",
        "cancelling": False,
        "cancelUrl": None,
        "product": "pass_monthly",
        "status": "active",
        "store": "stripe",
        "renews": True,
        "endsAt": "2030-03-31T12:00:00Z",
    }


def test_an_older_created_event_leaves_an_active_pass_active(dana, stripe, status):
    _session, created, _invoice, updated = stripe.pay(check_out(stripe, dana, "pass_monthly"))
    assert created["data"]["object"]["status"] == "incomplete"
    stripe.deliver(updated, created)
    assert status()["status"] == "active"


def test_each_renewal_grants_until_its_lines_end_and_not_a_prorations(
    dana, stripe, subscription, clock
):
    clock.advance(days=30)
    paid, updated = stripe.renew(subscription)
    proration = {
        "period": {"start": 2**31, "end": 2**32},
        "parent": {"subscription_item_details": {"proration": True}},
    }
    paid["data"]["object"]["lines"]["data"].insert(0, proration)
    stripe.deliver(paid, updated, stripe.event("invoice.payment_succeeded", paid["data"]["object"]))
    clock.advance(days=29)
    assert standing(dana) == (600, 0)
    clock.advance(days=1)
    assert standing(dana) == (0, 0)


def test_a_failed_renewal_grants_nothing_and_the_wallet_says_so(
    dana, stripe, subscription, status, clock
):
    clock.advance(days=30)
    stripe.deliver(stripe.renew(subscription, succeeds=False)[0])
    assert (status()["status"], standing(dana)) == ("past_due", (0, 0))
    assert "Its last payment failed" in signed_in(dana).get("/wallet").text


def test_a_cancelled_pass_keeps_its_credits_to_the_periods_end(dana, stripe, subscription, status):
    stripe.deliver(stripe.change(subscription, cancel_at_period_end=True))
    assert status()["renews"] is False
    stripe.deliver(stripe.change(subscription, status="canceled"))
    assert (status(), standing(dana)) == (None, (600, 0))


def test_a_refund_that_names_no_invoice_reverses_the_right_period(
    dana, stripe, subscription, clock
):
    first = stripe.all("payment_intent")[0]["id"]
    pay(dana, 100)
    clock.advance(days=29)
    stripe.deliver(*stripe.renew(subscription))
    stripe.deliver(stripe.refund(first, 200)[1])
    assert remaining(dana) == [260, 600]


def test_a_refund_before_its_invoice_nets_to_zero(dana, stripe):
    events = stripe.pay(check_out(stripe, dana, "pass_monthly"))
    stripe.deliver(*stripe.refund(stripe.all("payment_intent")[0]["id"], 499), *events)
    assert history(dana) == [("purchase", 600), ("take_back", -600)]


def test_a_refund_that_cannot_be_traced_yet_is_a_503_and_its_retry_works(
    dana, stripe, subscription
):
    refunded = stripe.refund(stripe.all("payment_intent")[0]["id"], 499)[1]
    stripe.api.is_down = True
    assert (stripe.send(refunded).status_code, last_event().status) == (503, "received")
    stripe.deliver(stripe.event("invoice_payment.paid", stripe.all("invoice_payment")[0]), refunded)
    assert standing(dana) == (0, 0)


@pytest.mark.parametrize(
    ("change", "outcome"),
    [
        ({"billing_reason": "subscription_update"}, "waiting"),
        ({"amount_paid": 0, "subtotal": 0}, "done"),
    ],
)
def test_a_change_of_plan_and_a_trial_grant_nothing(dana, stripe, subscription, change, outcome):
    paid, _updated = stripe.renew(subscription)
    paid["data"]["object"] |= change
    stripe.deliver(paid)
    assert (last_event().status, standing(dana)) == (outcome, (600, 0))


def test_nobody_subscribes_twice(api, dana, stripe):
    session = check_out(stripe, dana, "pass_monthly")
    assert check_out(stripe, dana, "pass_monthly") is session
    stripe.deliver(stripe.pay(session)[0])
    again = api(dana).post("/wallet/checkout", {"product": "pass_monthly"})
    assert refusal(again) == (409, "already_subscribed")


def test_an_event_that_stripe_refuses_to_explain_is_200_and_waits(stripe, subscription):
    updated = stripe.change(subscription, cancel_at_period_end=True)
    del stripe.objects[subscription]
    stripe.deliver(updated)
    assert (last_event().status, "No such" in last_event().note) == ("waiting", True)


def test_a_refund_that_comes_while_the_key_is_unset_is_200_and_can_be_replayed(
    dana, stripe, subscription, settings
):
    key, settings.STRIPE_SECRET_KEY = settings.STRIPE_SECRET_KEY, ""
    stripe.deliver(stripe.refund(stripe.all("payment_intent")[0]["id"], 499)[1])
    assert (last_event().status, standing(dana)) == ("waiting", (600, 0))
    settings.STRIPE_SECRET_KEY = key
    assert (replay(last_event()).status, standing(dana)) == ("done", (0, 0))
