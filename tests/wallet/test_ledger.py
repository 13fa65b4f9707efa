import pytest
from django.db import transaction

from accounts.models import Player
from accounts.players import house_bot
from common.errors import Refusal
from tests.support.ledger import history
from tests.wallet.doing import give, pay, remaining
from wallet import tasks
from wallet.ledger.balances import balance_of, buckets_of
from wallet.ledger.posting import KeyReused
from wallet.ledger.spending import return_spending
from wallet.ledger.wallets import has_wallet
from wallet.models import Entry, Transfer

S, E, P = "subscription", "earned", "purchased"

SPENDS = {
    # rule: (lots as (amount, bucket, days to live), days that pass, spend, what the lots keep)
    "subscription first": ([(9, P, None), (9, E, 1), (9, S, 30)], 0, 5, [9, 9, 4]),
    "then earned": ([(9, P, None), (9, E, 1), (9, S, 30)], 0, 10, [9, 8, 0]),
    "purchased last": ([(9, P, None), (9, E, 1), (9, S, 30)], 0, 20, [7, 0, 0]),
    "soonest to expire first": ([(9, E, 9), (9, E, 2), (9, E, 5)], 0, 10, [9, 0, 8]),
    "oldest first on a tie": ([(9, P, None), (9, P, None)], 0, 10, [0, 8]),
    "the very last credit": ([(2, S, 1), (3, P, None)], 0, 5, [0, 0]),
    "a lapsed lot is passed over": ([(9, S, 1), (9, E, 2)], 1, 5, [9, 4]),
    "many small lots": ([(1, E, 1)] * 12, 0, 11, [0] * 11 + [1]),
}


@pytest.mark.parametrize(("lots", "days", "amount", "left"), SPENDS.values(), ids=SPENDS)
def test_spending_order(dana, clock, lots, days, amount, left):
    for lot in lots:
        give(dana, *lot)
    clock.advance(days=days)
    pay(dana, amount)
    assert remaining(dana) == left


def test_a_spend_is_one_transfer_with_an_entry_for_each_lot_and_one_for_the_house(dana):
    give(dana, 3, E)
    give(dana, 9, P)
    pay(dana, 5, label="Nuke", link="/games/abc")
    spent = Transfer.objects.get(kind="spend")
    entries = spent.entries.order_by("id").values_list("account", "lot__bucket", "amount")
    assert list(entries) == [("lot", E, -3), ("lot", P, -2), ("spent", None, 5)]
    assert (spent.amount, spent.label, spent.link, spent.actor) == (-5, "Nuke", "/games/abc", dana)


def test_a_spend_that_cannot_be_paid_names_both_figures_and_costs_nothing(dana):
    give(dana, 4)
    with pytest.raises(Refusal, match=r"costs 5 credits, and you have 4\.") as refused:
        pay(dana, 5, key="k")
    assert (refused.value.status, refused.value.code) == (402, "insufficient_credits")
    assert history(dana) == [("adjustment", 4)]
    give(dana, 1)
    pay(dana, 5, key="k")
    assert balance_of(dana) == 0


def test_a_spend_falls_with_its_callers_transaction(alice):
    with transaction.atomic():
        pay(alice, 5)
        transaction.set_rollback(True)
    assert balance_of(alice) == 50


@pytest.mark.parametrize("amount", [0, -5, 1.5, True, "5", 10**20])
def test_a_price_is_a_positive_whole_number(alice, amount):
    with pytest.raises(ValueError, match="Credits are whole"):
        pay(alice, amount)


def test_only_people_have_wallets(alice, guest, django_assert_num_queries):
    bot = house_bot("random")
    with django_assert_num_queries(0):
        assert [has_wallet(player) for player in (alice, guest, bot)] == [True, False, False]
    with pytest.raises(Refusal) as refused:
        pay(guest, 5)
    assert (refused.value.status, refused.value.code) == (403, "account_required")


def test_a_person_inserted_in_bulk_gets_a_wallet_on_first_use():
    [player] = Player.objects.bulk_create([Player(username="Dana", name_key="dana")])
    assert balance_of(player) == 0
    give(player, 5)
    assert balance_of(player) == 5


def test_the_same_key_again_does_nothing_even_with_no_credits_left(dana, clock):
    for label in ("Nuke", "Bombe"):
        give(dana, 5, E, key="in")
        pay(dana, 5, key="out", label=label)
        clock.advance(hours=1)
    assert history(dana) == [("adjustment", 5), ("spend", -5)]


REUSES = {
    "amount": lambda alice, bob: pay(alice, 6, key="out"),
    "wallet": lambda alice, bob: pay(bob, 5, key="out"),
    "reference": lambda alice, bob: pay(alice, 5, key="out", reference="game:2"),
    "link": lambda alice, bob: pay(alice, 5, key="out", link="/games/2"),
    "kind": lambda alice, bob: give(alice, -5, E, key="out"),
    "sign": lambda alice, bob: give(alice, -5, E, key="in"),
    "bucket": lambda alice, bob: give(alice, 5, P, key="in"),
    "expiry": lambda alice, bob: give(alice, 5, E, days=3, key="in"),
}


@pytest.mark.parametrize("reuse", REUSES.values(), ids=REUSES)
def test_the_same_key_with_other_arguments_is_an_error(alice, bob, reuse):
    give(alice, 5, E, key="in")
    pay(alice, 5, key="out")
    with pytest.raises(KeyReused):
        reuse(alice, bob)
    assert (balance_of(alice), balance_of(bob)) == (50, 50)


def test_a_lot_is_unspendable_from_the_instant_its_time_is_up(alice, clock):
    clock.advance(days=90, microseconds=-1)
    assert balance_of(alice) == 50
    clock.advance(microseconds=1)
    assert balance_of(alice) == 0
    with pytest.raises(Refusal, match="you have 0"):
        pay(alice, 1)
    assert history(alice) == [("sign_up", 50)]


def test_the_expiry_job_records_what_was_left_once(alice, bob, clock):
    pay(alice, 20)
    pay(bob, 50)
    give(alice, 7, P)
    give(alice, 8, S, days=91)
    clock.advance(days=90)
    tasks.expire_lots()
    tasks.expire_lots()
    expiries = Transfer.objects.filter(kind="expiry").values_list("wallet", "amount", "label")
    assert list(expiries) == [(alice.pk, -30, "Expired: Sign-up bonus")]
    assert buckets_of(alice) == {S: 8, E: 0, P: 7}


def test_a_return_refills_the_same_lots_for_every_wallet_once(alice, bob):
    give(alice, 4, S, days=3)
    pay(alice, 10)
    pay(alice, 5)
    pay(bob, 20)
    pay(bob, 1, reference="game:10")
    for _ in range(2):
        return_spending("game:1", label="Aborted")
    assert (remaining(alice), remaining(bob)) == ([50, 4], [49])
    assert history(alice)[-3:] == [("spend", -5), ("return", 10), ("return", 5)]
    returns = Transfer.objects.filter(kind="return").values_list("label", "link")
    assert set(returns) == {("Aborted", "/games/1")}


def test_a_later_spend_under_a_returned_reference_can_be_returned_too(alice):
    for _ in range(2):
        pay(alice, 5)
        return_spending("game:1", label="Left")
    assert history(alice)[1:] == [("spend", -5), ("return", 5)] * 2


@pytest.mark.parametrize(
    ("job_ran", "lines"),
    [
        (False, [("return", 3), ("expiry", -6), ("return", 4), ("expiry", -4)]),
        (True, [("expiry", -3), ("return", 3), ("expiry", -3), ("return", 4), ("expiry", -4)]),
    ],
)
def test_an_expired_lots_share_stays_expired(dana, clock, job_ran, lines):
    give(dana, 10, S, days=1)
    pay(dana, 3)
    pay(dana, 4)
    clock.advance(days=1)
    if job_ran:
        tasks.expire_lots()
    return_spending("game:1", label="Aborted")
    assert history(dana)[3:] == lines
    assert balance_of(dana) == 0


def test_the_live_share_of_a_partly_expired_spend_comes_back(dana, clock):
    give(dana, 3, S, days=1)
    give(dana, 10, P)
    pay(dana, 5)
    clock.advance(days=2)
    return_spending("game:1", label="Aborted")
    assert buckets_of(dana) == {S: 0, E: 0, P: 10}


def test_returning_nothing_writes_nothing():
    return_spending("game:none", label="Aborted")
    assert not Entry.objects.exists()


def test_a_minus_adjustment_draws_on_its_own_bucket_alone(alice):
    give(alice, 9, P)
    give(alice, -4, P)
    with pytest.raises(Refusal, match="take 6 from a bucket that holds 5"):
        give(alice, -6, P)
    assert buckets_of(alice) == {S: 0, E: 50, P: 5}
