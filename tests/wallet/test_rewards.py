from datetime import timedelta

import pytest
from allauth.account.signals import user_signed_up

from accounts.models import Player
from common.errors import Refusal
from tests.support.cast import PASSWORD, sign_up
from tests.support.ledger import history
from tests.wallet.doing import pay
from wallet.demo import fill_demo_wallet
from wallet.ledger.balances import balance_of, buckets_of
from wallet.models import Lot, Tariff, Wallet
from wallet.prices import special_prices
from wallet.rewards.daily import claim_daily


def test_signing_up_earns_fifty_credits_for_ninety_days(client, clock):
    details = {"username": "Dana", "email": "dana@example.com", "password": PASSWORD}
    response = client.post("/_allauth/app/v1/auth/signup", details, "application/json")
    assert response.status_code == 200
    lot = Lot.objects.get(wallet__player__username="Dana")
    assert (lot.bucket, lot.remaining) == ("earned", 50)
    assert lot.expires_at == clock.now + timedelta(days=90)


def test_the_bonus_is_paid_once_even_if_its_amount_has_changed(alice):
    Tariff.objects.create(sign_up_bonus=70)
    user_signed_up.send(sender=Player, request=None, user=alice)
    assert history(alice) == [("sign_up", 50)]


def test_a_bonus_of_zero_is_off():
    Tariff.objects.create(sign_up_bonus=0)
    assert history(sign_up("Dana")) == []


def test_a_superuser_has_a_working_empty_wallet_and_a_guest_has_none(staff, guest):
    assert [wallet.player for wallet in Wallet.objects.all()] == [staff]
    assert balance_of(staff) == 0
    assert claim_daily(staff) == 10


STREAKS = {
    # rule: (hours before each claim, starting at noon; what each pays)
    "grows by two up to twenty": ([0] + [24] * 7, [10, 12, 14, 16, 18, 20, 20, 20]),
    "a missed day starts it again": ([0, 24, 48, 24], [10, 12, 10, 12]),
    "a day is a UTC date": ([11.99, 0.02], [10, 12]),
    "early one day and late the next": ([-12, 47.99], [10, 12]),
}


@pytest.mark.parametrize(("waits", "amounts"), STREAKS.values(), ids=STREAKS)
def test_the_daily_streak(dana, clock, waits, amounts):
    for hours in waits:
        clock.advance(hours=hours)
        claim_daily(dana)
    assert history(dana) == [("daily", amount) for amount in amounts]


@pytest.mark.parametrize("hours", [11.99, -13], ids=["later that day", "on a slow clock"])
def test_a_second_claim_is_refused(dana, clock, hours):
    claim_daily(dana)
    clock.advance(hours=hours)
    with pytest.raises(Refusal, match="have claimed"):
        claim_daily(dana)
    assert balance_of(dana) == 10


def test_rewards_and_prices_follow_the_tariff(dana, clock):
    assert special_prices() == {"utility": 5, "tactical": 10, "spectacle": 20}
    Tariff.objects.create(
        tactical_price=7, daily_base=3, daily_step=5, daily_most=6, earned_lifetime_days=1
    )
    assert special_prices()["tactical"] == 7
    assert claim_daily(dana) == 3
    clock.advance(days=1)
    assert claim_daily(dana) == balance_of(dana) == 6


def test_the_demo_wallet_has_all_three_buckets_and_a_second_start_adds_nothing(dana):
    fill_demo_wallet(dana)
    lines = history(dana)
    fill_demo_wallet(dana)
    assert history(dana) == lines
    assert {kind for kind, _ in lines} == {"sign_up", "adjustment", "spend", "return"}
    assert buckets_of(dana) == {"subscription": 580, "earned": 50, "purchased": 100}


def test_a_later_start_refills_the_demos_empty_buckets(dana, clock):
    fill_demo_wallet(dana)
    clock.advance(days=100)
    pay(dana, 1)
    fill_demo_wallet(dana)
    assert buckets_of(dana) == {"subscription": 600, "earned": 50, "purchased": 99}
