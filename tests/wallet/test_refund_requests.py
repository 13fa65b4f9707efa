import pytest
from django.core import mail

from tests.support.api import refusal
from tests.wallet.doing import buy, give, pay, refund_form, signed_in, standing
from wallet import tasks
from wallet.demo import fill_demo_queue, fill_demo_wallet
from wallet.models import Product, Purchase, RefundRequest
from wallet.store.refund_requests import ask_for_refund


@pytest.fixture
def asked(dana, stripe):
    """Dana paid $9.99 for 1,200 credits, spent 200, and wants her money back."""
    buy(stripe, dana, "credits_1200")
    mail.outbox.clear()  # The receipt.
    pay(dana, 200)
    return ask_for_refund(dana, Purchase.objects.get().pk, "<b>Wrong</b> pack")


@pytest.fixture
def decide(support):
    def post(request, **fields):
        path = f"/admin/wallet/refundrequest/{request.pk}/change/"
        form = refund_form(support, path, note="Sorry about that.")
        return support.post(path, form | fields, follow=True)

    return post


def refunds(stripe):
    return [refund["amount"] for refund in stripe.all("refund")]


def test_a_player_asks_once_and_only_about_their_own_purchase(api, dana, bob, stripe):
    buy(stripe, dana)
    path = f"/wallet/purchases/{Purchase.objects.get().pk}"
    assert refusal(api(bob).post(f"{path}/refund-request")) == (404, "not_found")
    assert signed_in(bob).get(path).status_code == 404
    assert refusal(api(dana).post(f"{path}/refund-request", {"reason": "x" * 1001})) == (
        400,
        "malformed",
    )
    assert api(dana).post(f"{path}/refund-request", {"reason": "Oops"}).status_code == 201
    assert refusal(api(dana).post(f"{path}/refund-request")) == (409, "already_requested")
    (row,) = api(dana).get("/wallet/purchases").json()["purchases"]
    assert (row["refundRequest"]["status"], row["canRequestRefund"]) == ("open", False)


def test_staff_see_what_was_spent_what_each_choice_does_and_earlier_refunds(
    dana, stripe, asked, support
):
    stripe.deliver(*stripe.refund(buy(stripe, dana), 99))
    give(dana, 50)
    assert "&lt;b&gt;Wrong&lt;/b&gt; pack" in support.get("/admin/").text
    page = support.get(f"/admin/wallet/refundrequest/{asked.pk}/change/").text
    assert "The unspent share: $8.32, taking back 999 credits" in page
    assert "50 of them from the player&#x27;s other credits, leaving a debt of 150" in page
    assert "Refunded ($0.99)" in page


def test_the_unspent_share_is_refunded_once_however_often_it_is_clicked(
    dana, stripe, asked, decide
):
    decide(asked), decide(asked), decide(asked, decline="1")
    stripe.deliver(*stripe.events)
    assert (refunds(stripe), standing(dana)) == ([832], (1, 0))
    (letter,) = mail.outbox
    assert (letter.to, "$8.32" in letter.body, "Sorry about that." in letter.body) == (
        [dana.email],
        True,
        True,
    )
    assert "Refunded: $8.32" in signed_in(dana).get(asked.purchase.get_absolute_url()).text


def test_a_refund_that_makes_debt_is_shown_first(dana, stripe, asked, decide):
    warned = decide(asked, how_much="amount", amount="9.00")
    assert ("leaving a debt of 81" in warned.text, refunds(stripe)) == (True, [])
    decide(
        asked,
        how_much="amount",
        amount="9.00",
        debt_seen=warned.context["form"]["debt_seen"].value(),
    )
    assert (refunds(stripe), standing(dana)) == ([900], (0, 81))


@pytest.mark.parametrize(
    "wrong",
    [
        {"note": " "},
        {"how_much": "amount"},
        {"amount": "1.00"},
        {"how_much": "amount", "amount": "10.00", "debt_seen": 999},
    ],
    ids=str,
)
def test_a_decision_needs_a_reason_and_an_amount_that_was_paid(stripe, asked, decide, wrong):
    assert decide(asked, **wrong).context["form"].errors
    assert (refunds(stripe), RefundRequest.objects.get().status) == ([], "open")


def test_declining_mails_the_note_once(dana, asked, decide):
    for _ in range(2):
        decide(asked, decline="1", note="You used them.")
    (letter,) = mail.outbox
    assert ("You used them." in letter.body, standing(dana)) == (True, (1000, 0))


@pytest.mark.parametrize(
    "finished_by", ["a click", "beat, after the key is forgotten", "the webhook"]
)
def test_a_refund_whose_answer_was_lost_is_made_once(
    dana, stripe, asked, decide, clock, finished_by
):
    stripe.api.loses_replies_to = "POST /v1/refunds"
    assert "Stripe did not answer" in decide(asked).text
    assert RefundRequest.objects.get().status == "sending"
    if finished_by == "a click":
        decide(asked, how_much="all")
    elif finished_by == "the webhook":
        stripe.deliver(*stripe.events)
    else:
        stripe.api.replies_by_key.clear()
        clock.advance(days=2)
    tasks.run_errands()
    assert (refunds(stripe), standing(dana), len(mail.outbox)) == ([832], (1, 0), 1)


def test_a_refund_that_stripe_refuses_or_that_fails_later_is_back_in_the_queue(
    dana, stripe, asked, decide, support
):
    stripe.refund(stripe.all("payment_intent")[0]["id"], 900)
    assert "greater than the unrefunded amount" in decide(asked).text
    stripe.fail_refund(stripe.all("refund")[0])
    decide(asked)
    stripe.deliver(stripe.fail_refund(stripe.all("refund")[1]), *stripe.events)
    assert standing(dana) == (1000, 0)
    assert "expired_or_canceled_card" in support.get("/admin/").text


@pytest.mark.parametrize(
    ("ticked", "status"), [({"cancel_pass": "on"}, "canceled"), ({}, "active")]
)
def test_refunding_a_pass_cancels_it_unless_staff_say_not(dana, stripe, decide, ticked, status):
    buy(stripe, dana, "pass_monthly")
    decide(ask_for_refund(dana, Purchase.objects.get().pk, ""), **ticked)
    assert (refunds(stripe), standing(dana)) == ([499], (0, 0))
    assert stripe.all("subscription")[0]["status"] == status


def test_a_wallets_page_accounts_for_every_credit(dana, stripe, asked, support):
    stripe.deliver(*stripe.dispute(stripe.all("payment_intent")[0]["id"]))
    page = support.get(f"/admin/wallet/wallet/{dana.pk}/change/")
    totals = {row["kind"]: row["total"] for row in page.context["totals"]}
    assert (totals, page.context["net"]) == (
        {"purchase": 1200, "spend": -200, "take_back": -1200},
        -200,
    )
    assert "charge.dispute.funds_withdrawn" in page.text
    assert support.get(asked.purchase.get_absolute_url()).url.startswith("/admin/")
    for model in ("purchase", "order", "refundrequest", "providerevent"):
        rows = support.get(f"/admin/wallet/{model}/", {"q": dana.email}).context["cl"].result_list
        assert support.get(f"/admin/wallet/{model}/{rows[0].pk}/change/").status_code == 200


def test_staff_edit_products_but_two_cannot_share_a_store_id(staff):
    pack = Product.objects.get(code="credits_100")
    path, form = (
        f"/admin/wallet/product/{pack.pk}/change/",
        {"name": "Handful", "credits": 120, "cents": 129},
    )
    assert (
        "already has the store id"
        in signed_in(staff).post(path, form | {"app_store_id": "credits_550"}).text
    )
    signed_in(staff).post(path, form)
    assert Product.objects.get(pk=pack.pk).credits == 120


def test_the_demo_has_one_row_of_each_kind_and_refunds_nothing_without_stripe(
    dana, support, decide
):
    for _ in range(2):
        fill_demo_wallet(dana)
        fill_demo_queue(dana)
    page = support.get("/admin/").text
    assert (page.count("Demo: I meant"), page.count("demo_mystery_pack")) == (1, 1)
    assert "Stripe is not connected" in decide(RefundRequest.objects.get()).text
