import time
from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from accounts.models import Player
from common.errors import Refusal
from portal.account.deletion import delete_account
from portal.account.merge import merge_accounts
from tests.support.api import refusal
from tests.support.forms import Form, browser
from tests.support.races import race
from tests.wallet.doing import standing
from tests.wallet.test_returning import come_back
from wallet.models import Code, Lot, Redemption, Shop
from wallet.rewards.codes import redeem


def make_code(**terms):
    return Code.objects.create(
        **{"text": "SPRINGCUP", "credits": 25, "most_uses": 2, "starts_at": timezone.now()} | terms
    )


def people(count):
    return [Player.objects.create_user(f"Person{number}") for number in range(count)]


@pytest.fixture
def send(api):
    return lambda player, code="SPRINGCUP": api(player).post("/wallet/redeem", {"code": code})


def test_a_code_gives_earned_credits_once_to_each_until_it_is_used_up(dana, send):
    make_code()
    answer = send(dana, " spring-cup ")
    assert answer.status_code == 201
    assert (answer.json()["amount"], answer.json()["buckets"]["earned"]) == (25, 25)
    assert Lot.objects.get().expires_at == timezone.now() + timedelta(days=90)
    assert refusal(send(dana)) == (409, "already_redeemed")
    second, third = people(2)
    assert send(second).status_code == 201
    assert refusal(send(third)) == (409, "code_used_up")
    assert standing(third) == (0, 0)


def test_a_code_is_unknown_before_its_start_and_expired_at_its_end(dana, send, clock):
    make_code(starts_at=clock.now + timedelta(days=1), ends_at=clock.now + timedelta(days=2))
    assert refusal(send(dana)) == (404, "unknown_code")
    clock.advance(days=2)
    assert refusal(send(dana)) == (409, "code_expired")


def test_staff_can_turn_off_one_code_or_all(dana, send):
    make_code(is_on=False)
    make_code(text="AUTUMNCUP")
    assert refusal(send(dana)) == (404, "unknown_code")
    Shop.objects.create(takes_codes=False)
    assert refusal(send(dana, "AUTUMNCUP")) == (404, "unknown_code")
    assert "Have a code?" not in browser(dana).get("/wallet").text


def test_a_merged_account_cannot_redeem_again(dana, send):
    make_code()
    (other,) = people(1)
    send(other)
    merge_accounts(source=other, target=dana)
    assert refusal(send(dana)) == (409, "already_redeemed")
    assert standing(dana) == (25, 0)


def test_deleting_and_signing_up_again_does_not_redeem_again(dana, send):
    make_code()
    make_code(text="AUTUMNCUP")
    (other,) = people(1)
    send(other)
    merge_accounts(source=other, target=dana)
    delete_account(dana)
    again = come_back()
    assert refusal(send(again)) == (409, "already_redeemed")
    assert send(again, "AUTUMNCUP").status_code == 201


def test_guessing_is_limited_by_player_and_by_address(dana, rate_limits):
    make_code()

    def answer(player, text, address):
        with pytest.raises(Refusal) as refused:
            redeem(player, text, address)
        return refused.value.code

    for player in people(6):
        assert {answer(player, "WRONG1", "192.0.2.1") for _ in range(10)} == {"unknown_code"}
        assert answer(player, "SPRINGCUP", "192.0.2.2") == "rate_limited"
    assert answer(dana, "SPRINGCUP", "192.0.2.1") == "rate_limited"
    assert redeem(dana, "SPRINGCUP", "192.0.2.2") == 25


def test_staff_make_a_code_and_a_player_types_it_into_the_wallet(dana, client):
    admin = browser(Player.objects.create_superuser("Root"))
    made = {"text": "spring cup", "credits": 25, "starts_at": "2030-01-01T00:00"}
    assert Form(admin, "/admin/wallet/code/add/", "text").send(**made).status_code == 302
    again = Form(admin, "/admin/wallet/code/add/", "text").send(**made | {"text": "Spring-Cup"})
    assert "already exists" in again.text
    client.force_login(dana)
    for typed, news in [("a\0b", "know that code"), ("Spring Cup", "The code gave 25 credits")]:
        assert news in client.post("/wallet/redeem", {"code": typed}, follow=True).text


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_a_race_cannot_overspend_a_code(monkeypatch):
    save = Redemption.save

    def slow_save(row, *args, **options):
        time.sleep(0.1)
        save(row, *args, **options)

    monkeypatch.setattr(Redemption, "save", slow_save)
    make_code(most_uses=3)
    players = people(10)
    race(*[partial(redeem, player, "SPRINGCUP", "") for player in players * 2])
    assert sorted(standing(player)[0] for player in players) == [0] * 7 + [25] * 3
    assert Code.objects.get().uses == 3
