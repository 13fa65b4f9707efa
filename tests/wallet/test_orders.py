"""An order's page, its return, and the terms that it keeps."""

import pytest
from django.test import Client

from tests.wallet.doing import buy, check_out, pay, signed_in
from wallet.models import Order, Product, Purchase, Subscription
from wallet.store.errands import run_errands


def test_a_new_checkout_expires_only_that_players_older_ones(dana, bob, stripe):
    sessions = [check_out(stripe, each) for each in (bob, dana, dana)]
    assert [each["status"] for each in sessions] == ["open", "expired", "open"]


def test_a_page_that_could_not_be_closed_is_closed_later(dana, stripe):
    old = check_out(stripe, dana)
    stripe.api.loses_replies_to = f"GET /v1/checkout/sessions/{old['id']}"
    new = check_out(stripe, dana)
    assert old["status"] == "open"
    stripe.api.loses_replies_to = None
    run_errands()
    assert (old["status"], new["status"]) == ("expired", "open")


@pytest.mark.parametrize("seller", ["stripe", "revenuecat"])
def test_a_pass_renews_with_the_name_and_credits_that_it_was_sold_with(
    api, dana, request, clock, seller
):
    provider = request.getfixturevalue(seller)
    if seller == "stripe":
        buy(provider, dana, "pass_monthly")
    else:
        provider.deliver(provider.period("INITIAL_PURCHASE", dana))
    was = Purchase.objects.get().name
    Product.objects.filter(kind="pass").update(name="Tiny pass", credits=6)
    clock.advance(days=30)
    if seller == "stripe":
        provider.deliver(*provider.renew(Subscription.objects.get().reference))
    else:
        provider.deliver(provider.period("RENEWAL", dana, "t2"))
    rows = api(dana).get("/wallet/purchases").json()["purchases"]
    assert [(row["name"], row["credits"]) for row in rows] == [(was, 600)] * 2
    assert api(dana).get("/wallet").json()["pass"]["name"] == was


def test_the_return_page_says_what_is_true_now_and_only_to_the_buyer(dana, bob, stripe):
    def told(browser):
        return browser.get(f"/wallet/orders/{session['metadata']['order']}", follow=True).text

    session, hers = check_out(stripe, dana), signed_in(dana)
    assert "We have no payment for that order" in told(hers)
    stripe.pay(session)
    for stranger in (Client(), signed_in(bob)):
        page = told(stranger)
        assert ("Only its buyer" in page, "have arrived" in page) == (True, False)
    assert "Your 100 credits have arrived" in told(hers)
    pay(dana, 30)
    stripe.deliver(*stripe.refund(session["payment_intent"], 99))
    assert "has since been refunded" in told(hers)
    session = check_out(stripe, dana)
    stripe.pay(session)
    assert "30 went to pay your debt" in told(hers)
    session = check_out(stripe, dana)
    stripe.expire(session)
    assert ("nothing was charged" in told(hers), Order.objects.count()) == (True, 3)
