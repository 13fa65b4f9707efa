import threading
import time
from functools import partial

import pytest
from django.db import transaction

from common.errors import Refusal
from portal.account.deletion import delete_account
from tests.support.races import race
from tests.wallet.doing import buy, give, letters_about, pay, refund_form, standing
from tests.wallet.test_returning import come_back
from wallet.models import Fact, Purchase, RefundRequest, Subscription, Transfer
from wallet.store import errands
from wallet.store.passes.held import cancel_own_pass
from wallet.store.purchases import settle
from wallet.store.refund_requests import Seen, approve, ask_for_refund, open_for_staff, usage_of

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


@pytest.mark.parametrize("is_one_form", [True, False])
def test_a_double_click_or_two_of_staff_make_one_refund(dana, stripe, support, dawdle, is_one_form):
    buy(stripe, dana)
    path = f"/admin/wallet/refundrequest/start/{Purchase.objects.get().pk}/"
    forms = [refund_form(support, path, how_much="amount", amount="0.30") for _ in range(2)]
    dawdle(RefundRequest)
    clicks = [partial(support.post, path, forms[0 if is_one_form else n]) for n in range(2)]
    assert {reply.status_code for reply in race(*clicks)} <= {200, 302}
    assert [refund["amount"] for refund in stripe.all("refund")] == [30]
    assert (standing(dana), len(letters_about("refund"))) == ((70, 0), 1)


def test_a_refund_waits_for_a_webhook_that_is_being_applied_and_then_asks_again(
    dana, stripe, monkeypatch
):
    news = stripe.refund(buy(stripe, dana), 30)[0]
    purchase = Purchase.objects.get()
    seen = Seen(usage_of(purchase).state, 0)
    is_applying = threading.Event()

    def settle_and_linger(payment):
        wallet = settle(payment)
        is_applying.set()
        time.sleep(1)
        return wallet

    monkeypatch.setattr("wallet.store.refund_requests.settle", settle_and_linger)

    def click():
        assert is_applying.wait(60)
        with transaction.atomic():
            asked, _is_new = open_for_staff(purchase, "token", None)
            approve(asked, 30, staff=None, note="Yes", cancel_pass=False, seen=seen)

    _delivered, refused = race(partial(stripe.deliver, news), click)
    assert (isinstance(refused, Refusal), RefundRequest.objects.count()) == (True, 0)


def test_a_refunds_answer_and_its_webhook_take_back_and_mail_once(dana, stripe, dawdle):
    intent = buy(stripe, dana)
    asked = ask_for_refund(dana, Purchase.objects.get().pk, "")
    approve(asked, 30, staff=None, note="Yes", cancel_pass=False)
    asked.refresh_from_db()
    news = stripe.refund(intent, 30, {"request": asked.key})[0]
    dawdle(RefundRequest, 0.3)
    assert not any(race(partial(errands.carry_out, asked), partial(stripe.deliver, news)))
    assert (standing(dana), len(letters_about("refund")), Fact.objects.count()) == ((70, 0), 1, 1)


def test_two_workers_mail_of_a_stopped_pass_once(dana, stripe):
    buy(stripe, dana, "pass_monthly")
    cancel_own_pass(dana, str(Subscription.objects.get().pk))
    assert not any(race(*[errands.run_errands] * 3))
    assert len(letters_about("pass")) == 1


def test_a_dispute_is_won_while_the_new_account_pays_its_debt(dana, stripe, dawdle):
    intent = buy(stripe, dana)
    pay(dana, 80)
    stripe.deliver(*stripe.dispute(intent))
    delete_account(dana)
    again, won = come_back(), stripe.close_dispute("won")[0]
    dawdle(Transfer, 0.2)
    delivered, given = race(partial(stripe.deliver, won), partial(give, again, 30))
    assert (delivered, given.amount) == (None, 30)
    assert standing(again) == (30, 0)
