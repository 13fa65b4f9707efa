"""Every live pass is shown and can be cancelled, and a second one is caught."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from common.errors import Refusal
from portal.account.merge import merge_accounts
from tests.support.api import refusal
from tests.support.providers.stripe_api import Refused
from tests.wallet.doing import buy, check_out, letters_about, refund_form, signed_in
from wallet.models import Purchase, Subscription
from wallet.store.errands import run_errands
from wallet.store.passes.doubled import catch_second_passes
from wallet.store.passes.held import cancel_as_staff

PASS = "pass_monthly"


def stopped(stripe):
    return [each["cancel_at_period_end"] for each in stripe.all("subscription")]


def test_after_a_merge_both_are_shown_the_newer_stops_and_player_and_staff_are_told(
    api, dana, bob, stripe, support
):
    buy(stripe, dana, PASS), buy(stripe, bob, PASS)
    run_errands()
    merge_accounts(dana, bob)
    assert signed_in(bob).get("/wallet").text.count("Cancel this pass") == 2
    run_errands(), stripe.deliver(*stripe.events), run_errands()
    wallet = api(bob).get("/wallet").json()
    assert [each["renews"] for each in wallet["passes"]] == [True, False]
    assert (wallet["pass"], stopped(stripe)) == (wallet["passes"][0], [False, True])
    (letter,) = letters_about("pass")
    assert ("Your account had two" in letter, "It renews on" in letter) == (True, True)
    assert support.get(f"/admin/wallet/wallet/{bob.pk}/change/").text.count("/passes/") == 2
    assert "A second pass. It ends on" in support.get("/admin/").text
    listed = support.get("/admin/wallet/wallet/?passes=troubled").context["cl"].result_list
    assert [each.pk for each in listed] == [bob.pk]
    second = f"/admin/wallet/wallet/passes/{wallet['passes'][1]['id']}/"
    support.post(second, {"act": "dismiss", "reason": "Seen"})
    assert "A second pass. " not in support.get("/admin/").text


def test_of_a_pass_here_and_one_in_an_app_store_ours_is_stopped(api, dana, stripe, revenuecat):
    buy(stripe, dana, PASS)
    revenuecat.deliver(revenuecat.period("RENEWAL", dana))
    run_errands()
    apple = api(dana).get("/wallet").json()["pass"]
    assert (stopped(stripe), apple["store"]) == ([True], "app_store")
    assert apple["cancelUrl"] in signed_in(dana).get("/wallet").text
    assert refusal(api(dana).post(f"/wallet/passes/{apple['id']}/cancel")) == (409, "ask_the_store")


def test_a_pass_that_has_not_changed_is_not_looked_at_again(dana, stripe):
    buy(stripe, dana, PASS)
    catch_second_passes()
    with CaptureQueriesContext(connection) as queries:
        catch_second_passes()
    assert not [each for each in queries if "wallet_subscription" in each["sql"]]


def test_a_sandbox_pass_stops_no_real_one(dana, stripe, revenuecat):
    buy(stripe, dana, PASS)
    revenuecat.deliver(revenuecat.period("RENEWAL", dana))
    Purchase.objects.filter(provider="revenuecat").update(is_sandbox=True)
    run_errands()
    assert stopped(stripe) == [False]


def test_a_stopped_second_pass_that_is_resumed_is_stopped_again(dana, bob, stripe):
    buy(stripe, dana, PASS), buy(stripe, bob, PASS)
    merge_accounts(dana, bob)
    run_errands()
    second = Subscription.objects.get(renews=False)
    stripe.deliver(stripe.change(second.reference, cancel_at_period_end=False))
    assert stopped(stripe) == [False, False]
    run_errands()
    assert stopped(stripe) == [False, True]


def test_a_second_that_we_cannot_stop_is_mailed_once(dana, revenuecat):
    revenuecat.deliver(
        revenuecat.period("INITIAL_PURCHASE", dana),
        revenuecat.period("INITIAL_PURCHASE", dana, "g1", store="PLAY_STORE"),
    )
    run_errands(), run_errands()
    (letter,) = letters_about("two passes")
    assert "https://play.google.com/store/account/subscriptions" in letter


def test_a_player_cancels_only_their_own_and_nothing_is_claimed_until_stripe_agrees(
    api, dana, bob, stripe, support
):
    buy(stripe, dana, PASS)
    path = f"/wallet/passes/{Subscription.objects.get().pk}/cancel"
    assert refusal(api(bob).post(path)) == (404, "not_found")
    stripe.api.refuses = "Not now."
    held = api(dana).post(path).json()["pass"]
    assert (held["renews"], held["cancelling"], letters_about("pass")) == (True, True, [])
    assert "it may still renew" in support.get("/admin/").text
    stripe.api.refuses = None
    run_errands()
    assert "and will not renew" in signed_in(dana).post(path, follow=True).text
    assert (stopped(stripe), len(letters_about("pass"))) == ([True], 1)


def test_an_overdue_pass_ends_at_once_so_that_its_invoice_is_not_tried_again(api, dana, stripe):
    buy(stripe, dana, PASS)
    held = Subscription.objects.get()
    stripe.deliver(*stripe.renew(held.reference, succeeds=False))
    assert api(dana).post(f"/wallet/passes/{held.pk}/cancel").json()["passes"] == []
    assert stripe.all("subscription")[0]["status"] == "canceled"


@pytest.mark.parametrize(("act", "status"), [("stop", "active"), ("cancel", "canceled")])
def test_support_cancels_a_pass(dana, bob, stripe, support, act, status):
    buy(stripe, dana, PASS)
    held = Subscription.objects.get()
    with pytest.raises(Refusal, match="permission"):
        cancel_as_staff(held, staff=bob, at_once=True)
    for _ in range(2):
        support.post(f"/admin/wallet/wallet/passes/{held.pk}/", {"act": act, "reason": "Asked"})
    (letter,) = letters_about("pass")
    assert (stripe.all("subscription")[0]["status"], "Our staff" in letter) == (status, True)
    assert not Subscription.objects.get().renews


def test_a_refunds_mail_does_not_call_a_pass_cancelled_while_stripe_refuses(
    dana, stripe, support, monkeypatch
):
    def refuse(*_call):
        raise Refused("Not now.")

    buy(stripe, dana, PASS)
    path = f"/admin/wallet/refundrequest/start/{Purchase.objects.get().pk}/"
    with monkeypatch.context() as patch:
        patch.setattr(stripe.api, "_cancel", refuse)
        support.post(path, refund_form(support, path, cancel_pass="on"))
    assert ("cancelled" in letters_about("refund")[0], letters_about("pass")) == (False, [])
    run_errands()
    assert "is cancelled" in letters_about("pass")[0]


def test_a_pass_that_a_lost_dispute_ends_is_mailed(dana, stripe):
    stripe.deliver(*stripe.dispute(buy(stripe, dana, PASS)), *stripe.close_dispute("lost"))
    run_errands(), run_errands()
    (letter,) = letters_about("pass")
    assert "its payment was disputed" in letter


def test_an_old_page_that_was_paid_before_it_could_be_closed_is_a_second_pass(dana, stripe, clock):
    old = check_out(stripe, dana, PASS)
    clock.advance(hours=25)
    unheard = stripe.pay(old)
    buy(stripe, dana, PASS)
    stripe.deliver(*unheard)
    run_errands()
    assert sorted(stopped(stripe)) == [False, True]
