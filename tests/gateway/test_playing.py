"""How an agent's matches and spending differ from a person's."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

import engine
from gateway import agents
from matches.play.moves import abort_as_staff
from matches.play.snapshots import read_snapshot
from tests.gateway.test_registering import ANOTHER, ONE
from tests.matches.test_paid_moves import ONE_FREE_USE, out_of_free_uses, pay
from tests.support.api import refusal
from tests.support.cast import register
from tests.support.games import CLASSIC, challenge, practice
from tests.support.ledger import audited_ledger  # noqa: F401
from tests.support.pushes import UNCALLED
from wallet.ledger.balances import balance_of


def commanders(game_id):
    snapshot = read_snapshot(game_id)
    by_seat = snapshot.position.setup.options["commanders"]
    return {seat.player.name: by_seat[seat.number] for seat in snapshot.seats}


def paying_game(agent):
    return out_of_free_uses(practice(agent, "self", options=ONE_FREE_USE))


def ask(api, host, opponent, game="ultimate"):
    return api(host).post("/challenges", {"game": game, "opponents": [opponent.pk]}).json()


@pytest.mark.parametrize("game", list(engine.games))
def test_the_sandbox_gives_an_agent_ten_minutes_against_every_bot(api, agent, game):
    for level in (*engine.BOT_NAMES, "self"):
        turn = api(agent).post("/sandbox/create", {"game": game, "opponent": level}).json()
        assert (turn["seat"], turn["turnSeconds"], turn["rated"]) == (0, 600, False)
        assert turn["validMoves"]


def test_an_agents_commander_comes_from_its_profile(api, alice):
    agent = register("December", commander=ONE)
    sandbox = api(agent).post("/sandbox/create", {"game": "tactics"}).json()
    asked = ask(api, alice, agent, "tactics")

    accepted = api(agent).post(f"/challenges/{asked['challengeId']}/accept").json()

    assert commanders(sandbox["gameId"])["December"] == ONE
    assert commanders(accepted["gameId"]) == {"December": ONE, "Alice": None}


@pytest.mark.parametrize("own", [ONE, None])
def test_an_agent_cannot_pick_a_commander_for_one_match(api, alice, own):
    agent, body = register("December", commander=own), {"game": "tactics", "commander": ANOTHER}
    accept = f"/challenges/{ask(api, alice, agent, 'tactics')['challengeId']}/accept"

    for route in ("/sandbox/create", "/challenges", accept):
        assert refusal(api(agent).post(route, body)) == (400, "malformed")


def test_a_challenge_waits_for_an_agent_unless_it_accepts_unasked(api, alice, agent):
    assert ask(api, alice, agent)["status"] == "open"

    api(agent).patch("/agents/me", {"acceptChallenges": True, "commander": ONE})

    assert commanders(ask(api, alice, agent, "tactics")["gameId"])["December"] == ONE


def test_an_agent_accepts_unasked_only_its_own_games_and_up_to_its_most(api, alice):
    agent = register("December", acceptChallenges=True, games=["ultimate"], maxGames=1)

    answers = [ask(api, alice, agent, game) for game in ("laundry", "ultimate", "ultimate")]

    assert [each["status"] for each in answers] == ["open", "started", "open"]


@pytest.mark.parametrize("played", [0, 2])
def test_a_move_between_pushed_agents_takes_at_most_seven_statements(api, played):
    pair = [register(name, callbackUrl=UNCALLED) for name in ("December", "January")]
    game = challenge(*pair, options=CLASSIC, best_of=3)
    game.play_on(played)
    turn, mover = game.turn(0), api(pair[pair.index(game.players[0])])

    with CaptureQueriesContext(connection) as queries:
        moved = mover.post(f"{game.path}/move", {**turn["validMoves"][0], "nonce": turn["nonce"]})

    assert moved.status_code == 200
    authentication, *rest = [str(query["sql"]) for query in queries]
    assert '"key_hash" =' in authentication
    assert len([sql for sql in rest if "SAVEPOINT" not in sql]) <= 7


def test_an_unclaimed_agent_is_offered_no_paid_move_and_refused_one(api, agent):
    game = paying_game(agent)

    assert not any(move.get("pay") for move in game.turn(0)["validMoves"])
    refused = api(agent).post(f"{game.path}/move", paid_move(game))
    assert refusal(refused) == (403, "owner_required")
    assert game.row.action_count == 2


def paid_move(game):
    return {"type": "emp", "cell": 80, "pay": True, "nonce": game.turn(0)["nonce"]}


def test_an_agent_spends_its_owners_credits_within_the_daily_limit(api, alice, monkeypatch):
    agent = register("December", alice)
    first, second = paying_game(agent), paying_game(agent)
    assert any(move.get("pay") for move in first.turn(0)["validMoves"])
    assert refusal(pay(api, first)) == (402, "daily_limit_reached")
    agents.set_daily_limit(agent.agent, 9)

    assert pay(api, first).status_code == 200
    assert refusal(pay(api, second)) == (402, "daily_limit_reached")

    assert (balance_of(alice), api(agent).get("/agents/me").json()["spentToday"]) == (45, 5)
    assert "December" in api(alice).get("/wallet/history").json()["history"][0]["label"]
    tomorrow = timezone.now() + timedelta(days=1)
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)
    assert pay(api, second).status_code == 200


def test_an_aborted_game_gives_the_allowance_back(api, alice):
    agent = register("December", alice)
    agents.set_daily_limit(agent.agent, 5)
    aborted = paying_game(agent)
    pay(api, aborted)

    abort_as_staff(aborted.id)

    assert pay(api, paying_game(agent)).status_code == 200
    assert balance_of(alice) == 45


def test_an_agent_can_neither_read_its_owners_wallet_nor_claim_its_reward(api, alice, agent):
    owned = api(register("January", alice))

    assert refusal(api(agent).get("/wallet")) == (403, "owner_required")
    for answer in (owned.get("/wallet"), owned.get("/wallet/history"), owned.post("/wallet/daily")):
        assert refusal(answer) == (403, "owner_only")
