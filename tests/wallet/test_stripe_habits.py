"""What Stripe really does, where that differs from what one would guess."""

import pytest
from django.core.management import CommandError

from tests.support.api import refusal
from tests.support.ledger import history
from tests.wallet.doing import (
    buy,
    check_out,
    last_event,
    pass_of,
    pay,
    reconcile,
    signed_in,
    standing,
)
from wallet.ledger.wallets import mark_tester
from wallet.models import Fact, Order, ProviderEvent, Purchase
from wallet.store import errands
from wallet.store.refund_requests import approve, ask_for_refund

either_order = pytest.mark.parametrize("step", [1, -1], ids=["in order", "reversed"])


@pytest.fixture
def subscription(dana, stripe):
    buy(stripe, dana, "pass_monthly")
    return stripe.all("subscription")[0]


def last(stripe, kind):
    return stripe.all(kind)[-1]


@either_order
def test_a_lost_dispute_is_lost_though_the_refunded_part_is_reinstated(dana, stripe, step):
    intent = buy(stripe, dana, "credits_1200")
    events = [*stripe.refund(intent, 100), *stripe.dispute(intent), *stripe.close_dispute("lost")]
    stripe.deliver(*events[::step])
    assert standing(dana) == (0, 0)


def test_reconciling_corrects_a_loss_that_was_stored_as_a_win(dana, stripe, clock):
    stripe.deliver(*stripe.dispute(buy(stripe, dana)))
    stripe.deliver(*stripe.close_dispute("lost"), *stripe.close_dispute("won"))
    last(stripe, "dispute")["status"] = "lost"
    clock.advance(days=400)
    reconcile()
    assert standing(dana) == (0, 0)


@pytest.mark.parametrize("status", ["prevented", "something_new"])
@pytest.mark.parametrize("is_lost", [False, True])
def test_a_dispute_with_no_clear_end_waits_for_staff_once(dana, stripe, status, is_lost):
    stripe.dispute(buy(stripe, dana), "warning_needs_response")
    closed = stripe.close_dispute(status)
    stripe.deliver(*([] if is_lost else closed))
    reconcile(), reconcile()
    (event,) = ProviderEvent.objects.unfinished()
    assert (status in event.note, event.wallet_id, standing(dana)) == (True, dana.pk, (100, 0))


def test_reconciling_finds_lost_refunds_disputes_and_their_undoing(dana, stripe, clock):
    stripe.api.longest_page = 1
    refunded, disputed = buy(stripe, dana), buy(stripe, dana, "pass_monthly")
    stripe.refund(refunded, 40), stripe.refund(refunded, 10), stripe.dispute(disputed)
    reconcile()
    assert standing(dana) == (49, 0)
    clock.advance(days=20)
    stripe.fail_refund(stripe.all("refund")[0]), stripe.close_dispute("won")
    reconcile()
    assert standing(dana) == (690, 0)
    stored = Fact.objects.count(), ProviderEvent.objects.count()
    clock.advance(hours=1)
    reconcile()
    assert (Fact.objects.count(), ProviderEvent.objects.count()) == stored
    stripe.deliver(*stripe.events)
    assert standing(dana) == (690, 0)


def test_reconciling_finds_the_last_period_of_a_pass_that_has_ended(
    dana, stripe, subscription, clock
):
    clock.advance(days=30)
    stripe.renew(subscription["id"])
    stripe.deliver(stripe.change(subscription["id"], status="canceled"))
    reconcile()
    assert standing(dana) == (600, 0)


def test_in_production_a_test_key_sells_only_to_testers(api, dana, stripe, settings):
    earlier = [check_out(stripe, dana, code) for code in ("credits_100", "pass_monthly")]
    settings.GRIDLOCK_IS_LOCAL = False
    refused = api(dana).post("/wallet/checkout", {"product": "credits_100"})
    assert refusal(refused) == (409, "provider_off")
    assert "only testers" not in signed_in(dana).get("/wallet").text
    dana.is_staff = True
    dana.save(update_fields=["is_staff"])
    assert "only testers" in signed_in(dana).get("/wallet").text
    for session in earlier:
        stripe.deliver(*stripe.pay(session))
    assert (history(dana), ProviderEvent.objects.unfinished().count()) == ([], 2)
    mark_tester(dana.wallet, True)
    buy(stripe, dana)
    assert (standing(dana), Purchase.objects.get().is_sandbox) == ((100, 0), True)


def test_checkout_works_on_an_account_with_managed_payments(dana, stripe):
    stripe.api.manages_payments = True
    buy(stripe, dana)
    assert standing(dana) == (100, 0)


@pytest.mark.parametrize("is_lost", [False, True])
def test_a_pass_whose_first_bank_debit_fails_ends_and_can_be_bought_again(dana, stripe, is_lost):
    stripe.deliver(*stripe.pay(check_out(stripe, dana, "pass_monthly"), delayed=True))
    assert pass_of(dana) == ("pending", True)
    events = stripe.void_invoice(last(stripe, "invoice"))
    reconcile() if is_lost else stripe.deliver(*events)
    assert (pass_of(dana), Order.objects.get().status) == (None, "failed")
    assert last(stripe, "subscription")["status"] == "canceled"
    stripe.deliver(*stripe.pay(check_out(stripe, dana, "pass_monthly"), delayed=True))
    stripe.deliver(stripe.pay_invoice(last(stripe, "invoice")))
    assert (pass_of(dana), standing(dana)) == (("active", True), (600, 0))


def test_going_live_closes_test_orders_and_passes(dana, stripe, subscription, settings):
    stripe.deliver(*stripe.pay(check_out(stripe, dana), delayed=True))
    settings.STRIPE_SECRET_KEY = stripe.go_live()
    reconcile()
    assert (pass_of(dana), Order.objects.filter(status="pending").count()) == (None, 0)
    buy(stripe, dana, "pass_monthly")
    assert Purchase.objects.filter(is_sandbox=False).count() == 1


def test_a_real_pass_outlives_a_wrong_key(dana, stripe, settings, clock):
    test_key, settings.STRIPE_SECRET_KEY = settings.STRIPE_SECRET_KEY, stripe.go_live()
    buy(stripe, dana, "pass_monthly")
    settings.STRIPE_SECRET_KEY, stripe.is_live = test_key, False
    clock.advance(days=31)
    with pytest.raises(CommandError, match="No such object"):
        reconcile()
    assert pass_of(dana) == ("active", True)


@pytest.mark.parametrize(("ending", "balance"), [("paid", 600), ("failed", 0), ("silence", 0)])
def test_credits_last_while_a_renewal_is_being_charged(
    dana, stripe, subscription, clock, ending, balance
):
    pay(dana, 100)
    clock.advance(days=30)
    stripe.deliver(*stripe.renew(subscription["id"], succeeds=None))
    clock.advance(days=4)
    assert standing(dana) == (500, 0)
    if ending == "paid":
        stripe.deliver(stripe.pay_invoice(last(stripe, "invoice")))
    elif ending == "failed":
        stripe.deliver(stripe.change(subscription["id"], status="past_due"))
    else:
        clock.advance(days=10)
    assert standing(dana) == (balance, 0)


def test_reconciling_leaves_no_gap_at_the_end_of_a_period(dana, stripe, subscription, clock):
    clock.advance(days=30, minutes=-59)
    reconcile()
    clock.advance(hours=1)
    assert standing(dana) == (600, 0)


def test_whoever_pays_an_overdue_invoice_has_its_credits_for_a_whole_period(
    dana, stripe, subscription, clock
):
    clock.advance(days=30)
    stripe.deliver(*stripe.renew(subscription["id"], succeeds=False))
    clock.advance(days=35)
    stripe.deliver(stripe.pay_invoice(last(stripe, "invoice")))
    stripe.deliver(stripe.change(subscription["id"], status="active"))
    clock.advance(days=29)
    assert standing(dana) == (600, 0)
    clock.advance(days=1)
    assert standing(dana) == (0, 0)


def test_a_passes_receipt_is_fetched_afresh(api, client, dana, stripe, subscription, clock):
    Purchase.objects.update(receipt_url=last(stripe, "invoice")["hosted_invoice_url"])
    clock.advance(days=40)
    link = api(dana).get("/wallet/purchases").json()["purchases"][0]["receiptUrl"]
    assert client.get(link).url == stripe.invoice_address(last(stripe, "invoice"))


@pytest.mark.parametrize(
    ("what", "status"),
    [
        (lambda s, intent: [*s.dispute(intent), *s.close_dispute("lost")], "canceled"),
        (lambda s, intent: [*s.dispute(intent), *s.close_dispute("won")], "active"),
        (lambda s, intent: s.refund(intent, 499), "canceled"),
        (lambda s, intent: s.refund(intent, 100), "active"),
    ],
    ids=["lost", "won", "refunded", "partly refunded"],
)
def test_a_pass_whose_payment_went_back_is_not_charged_again(stripe, subscription, what, status):
    stripe.deliver(*what(stripe, last(stripe, "payment_intent")["id"]))
    errands.run_errands()
    assert subscription["status"] == status


def test_staff_can_still_refund_a_period_and_keep_the_pass(dana, stripe, subscription):
    asked = ask_for_refund(dana, Purchase.objects.get().pk, "")
    approve(asked, 499, staff=None, note="", cancel_pass=False)
    errands.carry_out(asked)
    stripe.deliver(*stripe.events[::-1])
    errands.run_errands()
    assert (subscription["status"], last_event().status) == ("active", "done")


def test_a_slow_debit_for_a_pass_that_was_cancelled_is_found(dana, stripe, clock):
    session = check_out(stripe, dana, "pass_monthly")
    stripe.deliver(*stripe.pay(session, delayed=True))
    stripe.deliver(stripe.change(session["subscription"], status="canceled"))
    reconcile()
    clock.advance(days=10)
    stripe.pay_invoice(stripe.all("invoice")[0])
    reconcile()
    assert standing(dana) == (600, 0)
