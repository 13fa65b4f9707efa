import time
from functools import partial

import pytest

from common.errors import Refusal
from portal.account.merge import merge_accounts
from tests.support.ledger import history
from tests.support.races import race
from tests.wallet.doing import buy, check_out, pay, standing
from wallet import tasks
from wallet.models import AdSlot, Payment, Purchase, RefundRequest, Transfer
from wallet.rewards.ads import reserve_slot
from wallet.store import errands
from wallet.store.purchases import settle
from wallet.store.refund_requests import approve, ask_for_refund

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def test_fifty_threads_get_exactly_six_ad_slots(dana, dawdle, admob):
    dawdle(AdSlot, 0.05)
    results = race(*[partial(reserve_slot, dana)] * 50)
    assert [result.code for result in results if isinstance(result, Refusal)] == [
        "ad_cap_reached"
    ] * 44


@pytest.mark.parametrize("name", ["stripe", "revenuecat", "admob"])
def test_fifty_copies_of_one_event_grant_once_and_are_all_answered_200(dana, dawdle, request, name):
    provider = request.getfixturevalue(name)
    event = {
        "stripe": lambda: provider.pay(check_out(provider, dana))[0],
        "revenuecat": lambda: provider.event("NON_RENEWING_PURCHASE", dana),
        "admob": lambda: provider.callback(reserve_slot(dana).token),
    }[name]()
    # With its row still to insert, the payment's unique key would queue them, lock or no lock.
    intent = name == "stripe" and event["data"]["object"]["payment_intent"]
    Payment.objects.create(reference=intent or "APP_STORE:PRODUCTION:t1")
    tasks.keep_providers_ready()
    dawdle(Transfer)
    assert {response.status_code for response in race(*[partial(provider.send, event)] * 50)} == {
        200
    }
    assert len(history(dana)) == 1


def test_two_callbacks_for_one_slot_pay_once(dana, admob, dawdle):
    token = reserve_slot(dana).token
    dawdle(Transfer)
    race(*(partial(admob.deliver, admob.callback(token)) for _ in range(2)))
    assert history(dana) == [("ad", 5)]


def test_a_purchase_and_its_refund_at_one_instant_net_to_zero(dana, revenuecat, monkeypatch):
    def settle_and_linger(payment):
        wallet = settle(payment)
        time.sleep(0.5)  # With no lock, each would look before the other had committed.
        return wallet

    monkeypatch.setattr("wallet.providers.revenuecat.changes.settle", settle_and_linger)
    Payment.objects.create(reference="APP_STORE:PRODUCTION:t1")
    events = [revenuecat.event(kind, dana) for kind in ("NON_RENEWING_PURCHASE", "CANCELLATION")]
    race(*(partial(revenuecat.deliver, event) for event in events))
    assert history(dana) == [("purchase", 100), ("take_back", -100)]


def test_two_approvals_at_once_make_one_refund(dana, stripe, dawdle):
    buy(stripe, dana)
    asked = ask_for_refund(dana, Purchase.objects.get().pk, "")
    dawdle(RefundRequest)

    def click(cents):
        approve(asked, cents, staff=None, note="Yes", cancel_pass=False)
        errands.carry_out(RefundRequest.objects.get())

    refused = [result.code for result in race(partial(click, 40), partial(click, 50)) if result]
    (refund,) = stripe.all("refund")
    assert (refused, standing(dana)) == (
        ["already_decided"],
        ({40: 60, 50: 49}[refund["amount"]], 0),
    )


def test_a_grant_and_a_spend_during_a_merge_land_in_the_kept_wallet(
    dana, alice, revenuecat, dawdle
):
    revenuecat.deliver(revenuecat.event("NON_RENEWING_PURCHASE", dana, "t0"))
    dawdle(Transfer)
    bought = partial(revenuecat.deliver, revenuecat.event("NON_RENEWING_PURCHASE", dana))
    assert not any(race(partial(merge_accounts, dana, alice), bought, partial(pay, dana, 5)))
    assert (standing(dana), standing(alice)) == ((0, 0), (245, 0))
