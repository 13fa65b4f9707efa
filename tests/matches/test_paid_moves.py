import pytest

from matches.play.moves import abort_as_staff
from tests.support.api import refusal
from tests.support.games import challenge, practice, standard
from tests.support.ledger import history
from wallet.ledger.balances import balance_of
from wallet.ledger.spending import spend

ONE_FREE_USE = {"uses": {"utility": 1}}
PAID_EMP = {"type": "emp", "cell": 80, "pay": True}


def out_of_free_uses(game):
    game.play(0, {"type": "anchor", "cell": 0})
    game.play(1, standard(1))
    return game


def pay(api, game, move=PAID_EMP):
    return api(game.players[0]).post(f"{game.path}/move", {**move, "nonce": game.turn(0)["nonce"]})


@pytest.fixture
def game(alice):
    return out_of_free_uses(practice(alice, "self", options=ONE_FREE_USE))


def test_a_paid_move_is_listed_with_its_price_and_charged_once(game, alice, api):
    listed = next(move for move in game.turn(0)["validMoves"] if move["type"] == "emp")
    assert (listed["pay"], listed["price"]) == (True, 5)
    body = {**listed, "nonce": game.turn(0)["nonce"]}

    assert api(alice).post(f"{game.path}/move", body).status_code == 200
    assert refusal(api(alice).post(f"{game.path}/move", body)) == (409, "stale_nonce")

    assert balance_of(alice) == 45
    line = api(alice).get("/wallet/history").json()["history"][0]
    assert (line["amount"], line["link"]) == (-5, game.path)
    assert line["label"] == "EMP in Gridlock Ultimate"


def test_the_price_in_the_request_is_not_read(game, alice, api):
    pay(api, game, {**PAID_EMP, "price": 0, "tier": "free"})
    assert balance_of(alice) == 45


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ({"type": "emp", "cell": 80}, "payment_required"),
        ({"type": "placement", "cell": 1, "pay": True}, "occupied"),
    ],
)
def test_a_refused_move_costs_nothing(game, alice, api, move, code):
    assert refusal(pay(api, game, move)) == (422, code)
    assert balance_of(alice) == 50


def test_pay_is_not_read_while_a_free_use_is_left(alice, api):
    assert pay(api, practice(alice)).status_code == 200
    assert balance_of(alice) == 50


def test_a_move_that_cannot_be_paid_for_does_not_happen(game, alice, api):
    spend(alice, 46, key="elsewhere", label="Elsewhere", link="", reference="test")
    before = api(alice).get(f"{game.path}/state").json()
    assert any(move.get("pay") for move in before["validMoves"])

    response = pay(api, game)

    assert refusal(response) == (402, "insufficient_credits")
    assert response.json()["turn"] == before
    assert (balance_of(alice), game.row.action_count) == (4, 2)


def test_a_guest_is_offered_no_paid_move_and_can_make_none(guest, api):
    game = out_of_free_uses(practice(guest, "self", options=ONE_FREE_USE))
    assert not any(move.get("pay") for move in game.turn(0)["validMoves"])
    assert refusal(pay(api, game)) == (403, "account_required")


def test_a_challenge_has_paid_specials_only_if_it_asks(alice, bob, api):
    game = out_of_free_uses(challenge(alice, bob, options=ONE_FREE_USE))
    assert refusal(pay(api, game)) == (422, "no_uses")


def test_a_match_keeps_the_prices_it_began_with(game, alice, api, monkeypatch):
    dearer = {"utility": 40, "tactical": 40, "spectacle": 40}
    monkeypatch.setattr("matches.setup.terms.special_prices", lambda: dearer)
    assert practice(alice).turn(0)["prices"] == dearer
    pay(api, game)
    assert balance_of(alice) == 45


def test_aborting_returns_what_was_spent_and_resigning_does_not(alice, bob, api):
    aborted = out_of_free_uses(challenge(alice, bob, options=ONE_FREE_USE, paid=True))
    payer = aborted.players[0]
    resigned = out_of_free_uses(practice(payer, "self", options=ONE_FREE_USE))
    pay(api, aborted)
    pay(api, resigned)

    abort_as_staff(aborted.id)
    api(payer).post(f"{resigned.path}/resign")

    assert [amount for _kind, amount in history(payer)] == [50, -5, -5, 5]
