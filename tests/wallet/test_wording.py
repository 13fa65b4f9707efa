"""What the history says of each transfer, whose stored label can never be changed."""

from tests.wallet.doing import buy, give, pay, signed_in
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
