import time
from functools import partial

import pytest

from common.errors import Refusal
from tests.support.ledger import history
from tests.support.races import race
from tests.wallet.doing import give, pay
from wallet.ledger import posting
from wallet.ledger.audit import audit_wallets
from wallet.ledger.balances import balance_of
from wallet.ledger.expiry import expire_lots
from wallet.ledger.spending import return_spending
from wallet.rewards.daily import claim_daily

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def duel(monkeypatch):
    """Races calls that each pause between their checks and their first write, so that with no
    lock they would all pass the checks. Gives the outcomes, sorted."""
    insert = posting._insert_transfer

    def pause_then_insert(*args):
        time.sleep(0.08)
        return insert(*args)

    def run(*calls):
        with monkeypatch.context() as patch:
            patch.setattr(posting, "_insert_transfer", pause_then_insert)
            results = race(*calls)
        return sorted(result.code if isinstance(result, Refusal) else "done" for result in results)

    return run


def test_two_spends_of_the_last_credits_have_one_winner(dana, duel):
    give(dana, 5)
    spend = partial(pay, dana, 5)
    assert duel(spend, spend) == ["done", "insufficient_credits"]
    assert history(dana) == [("adjustment", 5), ("spend", -5)]


def test_two_daily_claims_pay_once(dana, duel):
    claim = partial(claim_daily, dana)
    assert duel(claim, claim) == ["already_claimed", "done"]
    assert history(dana) == [("daily", 10)]


def test_one_key_twice_at_once_is_one_spend_and_no_error(alice, duel):
    spend = partial(pay, alice, 5, key="k")
    assert duel(spend, spend) == ["done", "done"]
    assert balance_of(alice) == 45


def test_one_key_in_two_wallets_at_once_is_an_error_for_one(alice, bob, duel):
    spends = [partial(pay, player, 5, key="k") for player in (alice, bob)]
    assert duel(*spends) == ["done", "key_reused"]
    assert balance_of(alice) + balance_of(bob) == 95


def test_returns_over_the_same_wallets_neither_deadlock_nor_pay_twice(alice, bob, duel):
    for player, reference in [(alice, "a"), (bob, "a"), (bob, "b"), (alice, "b")]:
        pay(player, 5, reference=reference)
    returns = [partial(return_spending, reference, label="Aborted") for reference in "aab"]
    assert duel(*returns) == ["done"] * 3
    assert (balance_of(alice), balance_of(bob)) == (50, 50)


def test_two_expiry_jobs_record_a_lot_once(alice, clock, duel):
    clock.advance(days=90)
    assert duel(expire_lots, expire_lots) == ["done", "done"]
    assert history(alice) == [("sign_up", 50), ("expiry", -50)]


def test_the_audit_finds_nothing_wrong_while_credits_move(alice):
    def churn():
        for _ in range(10):
            pay(alice, 3)
            return_spending("game:1", label="Aborted")

    race(churn, lambda: [audit_wallets() for _ in range(10)])
    assert balance_of(alice) == 50
