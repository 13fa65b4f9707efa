import pytest

from tests.support.ledger import history
from tests.wallet.doing import give, pay, remaining, standing
from wallet.ledger.expiry import expire_lots, move_expiry
from wallet.ledger.spending import return_spending
from wallet.ledger.taking_back import take_back
from wallet.ledger.wallets import lock_wallet
from wallet.rewards.daily import claim_daily


def withdraw(player, grant, total):
    take_back(lock_wallet(player), grant.lots.get(), total, label="Refunded")


def test_what_is_unspent_goes_first_and_the_same_total_again_changes_nothing(dana):
    pack = give(dana, 100)
    pay(dana, 30)
    for _ in range(2):
        withdraw(dana, pack, 70)
    assert standing(dana) == (0, 0)
    assert history(dana)[2:] == [("take_back", -70)]


def test_other_credits_pay_for_what_was_spent_and_get_it_back_lot_by_lot(dana):
    pack = give(dana, 100)
    pay(dana, 30)
    give(dana, 20, "earned")
    give(dana, 5, "subscription", days=9)
    withdraw(dana, pack, 100)
    assert standing(dana) == (0, 5)
    claim_daily(dana)
    assert (standing(dana), remaining(dana)) == ((5, 0), [0, 0, 0, 5])
    withdraw(dana, pack, 90)
    assert remaining(dana) == [0, 5, 0, 10]
    withdraw(dana, pack, 0)
    assert (standing(dana), remaining(dana)) == ((105, 0), [70, 20, 5, 10])


def test_a_returned_spend_pays_the_debt_that_it_made(dana):
    pack = give(dana, 100)
    pay(dana, 30)
    withdraw(dana, pack, 100)
    return_spending("game:1", label="Aborted")
    assert standing(dana) == (0, 0)
    withdraw(dana, pack, 0)
    assert remaining(dana) == [100]


@pytest.mark.parametrize("job_has_run", [True, False])
def test_what_expired_unspent_is_not_owed_and_is_not_restored(dana, clock, job_has_run):
    period = give(dana, 600, "subscription", days=30)
    pay(dana, 100)
    clock.advance(days=30)
    if job_has_run:
        expire_lots()
    withdraw(dana, period, 500)
    assert standing(dana) == (0, 0)
    withdraw(dana, period, 600)
    assert standing(dana) == (0, 100)
    withdraw(dana, period, 0)
    assert standing(dana) == (0, 0)


def test_a_share_restored_to_a_lot_that_has_expired_stays_expired(dana, clock):
    pack = give(dana, 10)
    pay(dana, 10)
    give(dana, 10, "earned", days=1)
    withdraw(dana, pack, 10)
    clock.advance(days=1)
    withdraw(dana, pack, 0)
    assert history(dana)[-2:] == [("restoration", 10), ("expiry", -10)]


def test_a_longer_period_revives_what_expired_but_not_what_was_refunded(dana, clock):
    period = give(dana, 600, "subscription", days=1)
    clock.advance(days=2)
    withdraw(dana, period, 200)
    move_expiry(lock_wallet(dana), period.lots.get(), clock.now.replace(year=2031))
    assert standing(dana) == (400, 0)
    withdraw(dana, period, 0)
    assert standing(dana) == (600, 0)


def test_undoing_one_take_back_pays_the_debt_of_another(dana):
    first, second = give(dana, 50), give(dana, 100)
    pay(dana, 50)
    withdraw(dana, second, 100)
    withdraw(dana, first, 50)
    assert standing(dana) == (0, 50)
    withdraw(dana, second, 0)
    assert standing(dana) == (50, 0)


def test_no_more_than_was_granted_can_be_taken(dana):
    with pytest.raises(ValueError, match="can't have 11"):
        withdraw(dana, give(dana, 10), 11)
