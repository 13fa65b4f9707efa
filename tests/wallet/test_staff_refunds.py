"""Support refunds a purchase that nobody asked about."""

import pytest
from allauth.account.models import EmailAddress

from common.errors import Refusal
from portal.account.deletion import delete_account
from portal.account.merge import merge_accounts
from tests.wallet.doing import buy, letters_about, pay, refund_form, signed_in, standing
from wallet.models import Purchase, RefundRequest
from wallet.store.refund_requests import approve, ask_for_refund, decline, open_for_staff


@pytest.fixture
def path(dana, stripe):
    """Dana paid $9.99 for 1,200 credits, and spent 200."""
    buy(stripe, dana, "credits_1200")
    pay(dana, 200)
    return f"/admin/wallet/refundrequest/start/{Purchase.objects.get().pk}/"


def refunds(stripe):
    return [refund["amount"] for refund in stripe.all("refund")]


def test_any_address_finds_the_player_and_what_a_merged_account_bought(dana, bob, path, support):
    EmailAddress.objects.create(user=dana, email="dana@work.example", verified=True)
    merge_accounts(dana, bob)
    for model, expected in [
        ("accounts/player", bob.pk),
        ("wallet/wallet", bob.pk),
        ("wallet/purchase", Purchase.objects.get().pk),
    ]:
        found = support.get(f"/admin/{model}/", {"q": " Dana@Work.example"}).context["cl"]
        assert [row.pk for row in found.result_list] == [expected]
    page = support.get(f"/admin/wallet/wallet/{bob.pk}/change/").text
    assert ("dana@work.example" in page, path in page) == (True, True)


@pytest.mark.parametrize("is_deleted", [False, True])
def test_one_form_sent_twice_refunds_the_unspent_share_once(
    dana, stripe, path, support, is_deleted
):
    if is_deleted:
        delete_account(dana)
    form = refund_form(support, path)
    for _ in range(2):
        assert "The request is refunded" in support.post(path, form, follow=True).text
    assert (refunds(stripe), standing(dana)) == ([832], (1, 0))
    assert len(letters_about("refund")) == (0 if is_deleted else 1)


@pytest.mark.parametrize("change", ["spend", "refund"])
def test_it_asks_again_if_the_amount_has_changed_since_the_page_was_shown(
    dana, stripe, path, support, change
):
    form = refund_form(support, path)
    if change == "spend":
        pay(dana, 100)
    else:
        stripe.deliver(*stripe.refund(stripe.all("payment_intent")[0]["id"], 83))
    before, again = refunds(stripe), support.post(path, form)
    assert ("has changed" in again.text, "unspent share: $7.49" in again.text) == (True, True)
    assert (refunds(stripe), RefundRequest.objects.count()) == (before, 0)
    support.post(path, form | {"shown": again.context["form"]["shown"].value()})
    assert refunds(stripe) == [*before, 749]


def test_amounts_are_shown_and_mailed_in_the_currency_that_was_paid(dana, stripe, path, support):
    Purchase.objects.update(paid_amount=1500, currency="jpy")
    assert "All of it: 1500 JPY ($9.99)" in support.get(path).text
    form = refund_form(support, path, how_much="amount", amount="3.33")
    assert "That is about 500 JPY ($3.33)" in support.post(path, form).text
    support.post(path, form | {"cents_seen": 333})
    assert (refunds(stripe), "about 500 JPY" in letters_about("refund")[0]) == ([333], True)


def test_a_players_open_request_is_decided_instead(dana, stripe, path, support):
    form = refund_form(support, path)
    asked = ask_for_refund(dana, Purchase.objects.get().pk, "")
    assert (asked.pk in support.post(path, form).url, refunds(stripe)) == (True, [])


def test_the_services_refuse_whoever_may_not_refund(dana, bob, path):
    asked = ask_for_refund(dana, Purchase.objects.get().pk, "")
    for act in (
        lambda: approve(asked, 1, staff=bob, note="No", cancel_pass=False),
        lambda: decline(asked, staff=bob, note="No"),
        lambda: open_for_staff(asked.purchase, "token", bob),
    ):
        with pytest.raises(Refusal, match="permission"):
            act()


@pytest.mark.parametrize("made", ["here", "in the dashboard"])
def test_a_refund_that_fails_later_is_mailed_once_and_goes_to_staff(
    dana, stripe, path, support, made
):
    if made == "here":
        support.post(path, refund_form(support, path))
    else:
        stripe.deliver(*stripe.refund(stripe.all("payment_intent")[0]["id"], 832))
    for _ in range(2):
        refund = stripe.all("refund")[0]
        is_first = refund["status"] != "failed"
        stripe.deliver(
            stripe.fail_refund(refund) if is_first else stripe.event("refund.updated", refund)
        )
    (letter,) = letters_about("has failed")
    assert ("$8.32" in letter, standing(dana)) == (True, (1000, 0))
    assert "expired_or_canceled_card" in support.get("/admin/").text
    assert "We started this" in signed_in(dana).get(Purchase.objects.get().get_absolute_url()).text
