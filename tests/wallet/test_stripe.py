"""Packs, refunds and disputes, through the real SDK."""

from itertools import permutations

import pytest

from tests.support.api import refusal
from tests.support.ledger import history
from tests.support.providers.fixtures import post, samples
from tests.support.providers.stripe import signature
from tests.wallet.doing import buy, check_out, last_event, pay, signed_in, standing
from wallet.models import Fact, Order, Product, ProviderEvent
from wallet.providers.stripe.events import PLANNERS
from wallet.store import reckoning


def statuses(app):
    return [row["status"] for row in app.get("/wallet/purchases").json()["purchases"]]


def test_a_pack_is_granted_once_at_the_terms_that_were_shown(api, dana, stripe):
    url = api(dana).post("/wallet/checkout", {"product": "credits_550"}).json()["url"]
    Product.objects.update(credits=1)
    (paid,) = stripe.pay(stripe.session_at(url))
    stripe.deliver(paid, paid, paid | {"id": "evt_other"})
    assert history(dana) == [("purchase", 550)]
    (row,) = api(dana).get("/wallet/purchases").json()["purchases"]
    assert (row["price"], row["status"]) == ({"cents": 499, "currency": "usd"}, "paid")
    assert api(dana).get("/wallet/history").json()["history"][0]["link"].endswith(row["id"])


def test_a_receipt_opens_without_signing_in_but_only_by_its_signed_link(api, client, dana, stripe):
    intent = buy(stripe, dana)
    link = api(dana).get("/wallet/purchases").json()["purchases"][0]["receiptUrl"]
    assert client.get(link).url == f"{stripe.url}/receipt/{intent}"
    assert client.get(link.rpartition(":")[0] + ":forged").status_code == 404


def test_an_unpaid_session_is_pending_and_granted_once_when_it_clears(api, dana, stripe, clock):
    session = check_out(stripe, dana)
    (completed,) = stripe.pay(session, delayed=True)
    stripe.deliver(completed)
    assert (statuses(api(dana)), standing(dana)) == (["pending"], (0, 0))
    assert "Payment pending" in signed_in(dana).get("/wallet").text
    clock.advance(days=4)
    stripe.deliver(stripe.clear(session, succeeds=True), completed | {"id": "evt_late"})
    assert (statuses(api(dana)), history(dana)) == (["paid"], [("purchase", 100)])


@pytest.mark.parametrize("step", [1, -1])
def test_a_delayed_payment_that_fails_grants_nothing(api, dana, stripe, step):
    session = check_out(stripe, dana)
    events = [*stripe.pay(session, delayed=True), stripe.clear(session, succeeds=False)]
    stripe.deliver(*events[::step])
    assert (statuses(api(dana)), history(dana)) == (["failed"], [])


def test_a_session_in_setup_mode_grants_nothing(dana, stripe):
    session = check_out(stripe, dana) | {"mode": "setup", "payment_status": "no_payment_required"}
    stripe.deliver(stripe.event("checkout.session.completed", session))
    assert (last_event().status, history(dana)) == ("done", [])


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_running_totals_of_300_and_500_take_back_half_in_any_order(dana, stripe, order):
    Product.objects.update(cents=1000)
    session = check_out(stripe, dana)
    events = stripe.pay(session)
    events += [stripe.refund(session["payment_intent"], cents)[1] for cents in (300, 200)]
    stripe.deliver(*(events[index] for index in order))
    assert standing(dana) == (50, 0)


def test_a_failed_refund_is_undone_whatever_came_first(dana, stripe, clock):
    intent = buy(stripe, dana)
    first = stripe.refund(intent, 40)
    clock.advance(hours=1)
    failure = stripe.fail_refund(stripe.all("refund")[0])
    stripe.deliver(first[1])
    assert standing(dana) == (60, 0)
    stripe.deliver(failure, first[0])
    assert standing(dana) == (100, 0)
    clock.advance(hours=1)
    stripe.deliver(stripe.refund(intent, 10)[1])
    assert standing(dana) == (90, 0)


def test_a_dispute_of_100_with_30_spent_leaves_a_debt_of_30_and_winning_it_70(api, dana, stripe):
    intent = buy(stripe, dana)
    pay(dana, 30)
    stripe.deliver(*stripe.dispute(intent))
    assert (standing(dana), statuses(api(dana))) == ((0, 30), ["disputed"])
    assert "You owe 30 credits" in signed_in(dana).get("/wallet").text
    stripe.deliver(*stripe.close_dispute("won"))
    assert (standing(dana), statuses(api(dana))) == ((70, 0), ["paid"])


def test_news_of_a_dispute_that_comes_after_its_win_changes_nothing(dana, stripe):
    opened = stripe.dispute(buy(stripe, dana))
    stripe.deliver(*stripe.close_dispute("won"), *opened)
    assert history(dana) == [("purchase", 100)]


def test_a_lost_dispute_can_be_won_on_appeal_and_a_won_one_lost(dana, stripe, clock):
    stripe.deliver(*stripe.dispute(buy(stripe, dana)))
    for status, balance in [("lost", 0), ("won", 100), ("appeal_under_review", 0)]:
        clock.advance(days=1)
        stripe.deliver(*stripe.close_dispute(status))
        assert standing(dana) == (balance, 0)


def test_an_inquiry_moves_nothing_and_a_refund_and_a_dispute_never_take_over_all(dana, stripe):
    intent = buy(stripe, dana)
    stripe.deliver(*stripe.dispute(intent, "warning_needs_response"))
    assert standing(dana) == (100, 0)
    stripe.deliver(*stripe.refund(intent, 50), *stripe.dispute(intent))
    assert standing(dana) == (0, 0)


def test_a_refunds_facts_add_up_alike_in_every_order(clock):
    def fact(kind, hour, subject="", cents=0, failed=None):
        until = failed and clock.now.replace(hour=failed)
        return Fact(
            kind=kind, at=clock.now.replace(hour=hour), subject=subject, cents=cents, until=until
        )

    facts = [
        fact("refund", 1, "a", 300),
        fact("total_refunded", 1, cents=300),
        fact("total_refunded", 2, cents=500),
        fact("refund_failed", 1, "a", 300, failed=3),
        fact("total_refunded", 4, cents=250),
    ]
    assert {reckoning.refunded_cents(order) for order in permutations(facts)} == {250}


@pytest.mark.parametrize(
    "header",
    [
        lambda body: "",
        lambda body: signature(body, "whsec_other"),
        lambda body: signature(body + " "),
        lambda body: signature(body, age=301),
        lambda body: signature(body)[:-1] + "é",
        lambda body: "t=²,v1=0",
    ],
)
def test_a_forged_or_stale_event_is_refused_and_not_stored(stripe, header):
    body = '{"id": "evt_1"}'
    assert refusal(post("/webhooks/stripe", body, {"Stripe-Signature": header(body)})) == (
        400,
        "bad_signature",
    )
    assert not ProviderEvent.objects.exists()


@pytest.mark.parametrize(
    "body",
    [
        '{"id": "evt_1", "type": "plan.created"}',
        "[]",
        "not json",
        '{"id": "\\u0000", "type": "invoice.paid"}',
        "[" * 5000,
    ],
    ids=range(5),
)
def test_an_authentic_event_that_makes_no_sense_is_kept_whole_for_staff(stripe, body):
    header = f"{signature(body)},v1=of-the-old-secret"
    assert post("/webhooks/stripe", body, {"Stripe-Signature": header}).status_code == 200
    assert (last_event().status, bytes(last_event().body)) == ("waiting", body.encode())


def test_a_body_may_be_larger_than_the_apis_but_not_over_a_mebibyte(stripe):
    assert stripe.send({"id": "evt_1", "padding": "x" * 200_000}).status_code == 200
    assert stripe.send({"id": "evt_2", "padding": "x" * 2**20}).status_code == 413


def test_stripes_own_skeletons_are_each_answered_200_and_grant_nothing(dana, stripe):
    objects = samples("stripe/objects.json")
    for kind in PLANNERS:
        name = max(
            (name for name in objects if f".{name}." in f".{kind}"),
            key=kind.rfind,
            default="charge",
        )
        stripe.deliver(
            objects["event"] | {"id": kind, "type": kind, "data": {"object": objects[name]}}
        )
    assert (ProviderEvent.objects.count(), history(dana)) == (len(PLANNERS), [])


def test_a_test_event_waits_on_a_site_with_a_live_key(dana, stripe, settings):
    events = stripe.pay(check_out(stripe, dana))
    settings.STRIPE_SECRET_KEY = "sk_live_x"
    stripe.deliver(*events)
    assert (last_event().status, history(dana)) == ("waiting", [])


def test_with_no_settings_each_webhook_refuses_and_the_store_says_so(api, dana):
    unsigned = {"Stripe-Signature": signature("{}", " "), "Authorization": ""}
    for response in (
        post("/webhooks/stripe", "{}", unsigned),
        post("/webhooks/revenuecat", "{}", unsigned),
        api().client.get("/webhooks/admob"),
        api(dana).post("/wallet/checkout", {"product": "credits_100"}),
    ):
        assert refusal(response) == (409, "provider_off")
    assert response.json()["error"]["message"] == "Payments on this site are off just now."
    browser = signed_in(dana)
    page = browser.post("/wallet/checkout", {"product": "credits_100"}, follow=True).text
    assert "Buying on this site is off." in page
    assert "Payments on this site are off just now." in page
    assert "Stripe" not in page
    store = api().get("/wallet/products").json()
    assert not any(store["providers"].values())
    assert [
        (each["code"], each["credits"], each["price"]["cents"]) for each in store["products"]
    ] == [
        ("credits_100", 100, 99),
        ("credits_550", 550, 499),
        ("credits_1200", 1200, 999),
        ("pass_monthly", 600, 499),
    ]


def test_checkout_needs_an_account_and_a_product_on_sale(api, dana, guest, stripe):
    Product.objects.filter(code="credits_100").update(is_on_sale=False)
    for body in ({}, {"product": 1}, {"product": "credits_100"}):
        assert refusal(api(dana).post("/wallet/checkout", body)) == (400, "malformed")
    assert refusal(api(guest).post("/wallet/checkout", {"product": "credits_550"})) == (
        403,
        "account_required",
    )


def test_checkout_fails_clearly_and_logs_no_secret_while_stripe_is_down(api, dana, stripe, caplog):
    stripe.api.is_down = True
    with caplog.at_level("DEBUG", logger=None):
        response = api(dana).post("/wallet/checkout", {"product": "credits_100"})
    assert "Stripe" not in response.text
    assert refusal(response) == (503, "provider_unavailable")
    assert Order.objects.get().status == "expired"
    assert "APIError" in caplog.text
    assert "sk_test" not in caplog.text
    assert dana.email not in caplog.text


def test_a_buyer_stays_one_customer_until_stripe_forgets_them(api, dana, stripe):
    assert refusal(api(dana).post("/wallet/billing-portal")) == (409, "no_billing")
    buy(stripe, dana)
    (customer,) = stripe.all("customer")
    assert check_out(stripe, dana)["customer"] == customer["id"]
    assert signed_in(dana).post("/wallet/billing").url.endswith(customer["id"])
    del stripe.objects[customer["id"]]
    assert check_out(stripe, dana)["customer"] is None


def test_coming_back_from_checkout_grants_only_what_stripe_confirms(client, dana, stripe):
    session = check_out(stripe, dana)
    back = stripe.asked_for[session["id"]]["success_url"]
    client.force_login(dana)
    assert "We have no payment for that order" in client.get(back, follow=True).text
    events = stripe.pay(session)
    assert "100 credits have arrived" in client.get(back, follow=True).text
    stripe.deliver(*events)
    assert history(dana) == [("purchase", 100)]
