"""What the history says of each transfer, whose stored label can never be changed."""

import pytest

from accounts.models import Agent, Player
from tests.support.api import Api
from tests.wallet.doing import buy, give, pay, signed_in
from wallet.ledger import pots
from wallet.ledger.expiry import expire_lots, move_expiry
from wallet.ledger.taking_back import take_back
from wallet.ledger.wallets import lock_wallet
from wallet.models import Purchase


def lines(api, player):
    history = api(player).get("/wallet/history").json()["history"]
    return [(line["label"], line["amount"]) for line in reversed(history)]


def test_a_partial_refund_and_its_undoing_say_how_much_of_what(api, dana, stripe, support):
    stripe.deliver(*stripe.refund(buy(stripe, dana, "credits_100"), 59))
    take_back(lock_wallet(dana), Purchase.objects.get().lot, 0, label="")
    expected = [
        ("Refunded: took back 60 of the 100 credits bought", -60),
        ("Refund or dispute undone: gave back 60 of the 100 credits bought", 60),
    ]
    assert lines(api, dana)[-2:] == expected
    for page in (
        signed_in(dana).get("/wallet"),
        support.get(f"/admin/wallet/wallet/{dana.pk}/change/"),
    ):
        assert all(label in page.text for label, _amount in expected)


def test_a_whole_refund_still_says_what_was_spent(api, dana, stripe):
    payment = buy(stripe, dana, "credits_100")
    pay(dana, 30)
    stripe.deliver(*stripe.refund(payment, 99))
    said = "Refunded: took back the 100 credits bought (30 already spent)"
    assert lines(api, dana)[-1] == (said, -100)


def test_a_pass_that_expires_or_is_extended_is_named_once(api, dana, stripe, clock):
    buy(stripe, dana, "pass_monthly")
    purchase = Purchase.objects.get()
    clock.advance(days=40)
    expire_lots()
    move_expiry(lock_wallet(dana), purchase.lot, purchase.lot.expires_at.replace(year=2999))
    said = [label for label, _amount in lines(api, dana)[-2:]]
    assert said == [f"Expired: {purchase}", f"Extended: {purchase}"]


def test_a_debt_is_not_blamed_on_a_payment_that_was_never_made(dana):
    prize = give(dana, 20, "earned")
    pay(dana, 20)
    take_back(lock_wallet(dana), prize.lots.get(), 20, label="Taken back: First prize")
    page = signed_in(dana).get("/wallet").text
    assert ("You owe 20 credits" in page, "A payment was refunded" in page) == (True, False)
    assert "Taken back: First prize (20 already spent)" in page


def in_spanish(player):
    return [label for label, _amount in lines(lambda who: Api(who, language="es"), player)]


@pytest.mark.parametrize(
    "name", ["Cup, by night", "Cup, won by night", "Cup (3 already spent)", "Cup: Bought: x"]
)
def test_an_events_name_stays_as_it_was_written(dana, clock, name):
    pots.pay_out(dana, 30, key="prize", label=f"Prize 1 in {name}", link="", pot="cup")
    pay(dana, 10, label=f"Entry to {name}")
    clock.advance(days=91)
    expire_lots()
    said = [f"Premio 1 de {name}", f"Inscripción en {name}", f"Caducado: Premio 1 de {name}"]
    assert in_spanish(dana)[-3:] == said


def test_our_own_endings_are_translated_after_such_a_name(dana):
    agent = Player.objects.create_user("Bot7", kind=Player.Kind.AGENT, owner=dana)
    Agent.objects.create(player=agent, daily_limit=2000)
    prize = "Prize 2 in Cup, by night, won by Bot7"
    pots.pay_out(dana, 1200, key="prize", label=prize, link="", pot="cup")
    pay(agent, 1005, label="Entry to Cup, by night")
    pots.take_back("prize", label=f"Taken back: {prize}")
    won, entered, taken = in_spanish(dana)[-3:]
    assert won == "Premio 2 de Cup, by night, ganado por Bot7"
    assert entered == "Inscripción en Cup, by night, por Bot7"
    assert taken.endswith(f": {won} (ya gastados: 1005)")
