"""What Tactics and Cat Laundry ask of the server that Ultimate does not."""

import json
import re
from datetime import timedelta
from functools import partial

import pytest
from django.db import IntegrityError
from django.utils import timezone
from pytest_django.asserts import assertContains

import engine
from matches.models import Game
from matches.play.moves import make_move, resign
from matches.play.table import Table
from matches.play.turn_forms import TurnForm
from matches.setup.challenges import accept_challenge, issue_challenge
from matches.setup.terms import Entrant, Proposal
from matches.streams.frames import read_frame
from tests.matches.test_races import hold_before, refusals, unlock_games
from tests.support.api import refusal
from tests.support.games import Match, challenge, practice
from tests.support.laundry import greediest
from tests.support.pages import browsing_as
from tests.support.races import race
from tests.support.streams import stream

PASS = {"action": "pass"}
STEP = {"piece": "blade-1", "to": "F7"}


def on_turn_two(alice, bob):
    """Seat 1 is to move, with both its actions."""
    game = challenge(alice, bob, game="tactics")
    game.play(0, {"buy": []})
    game.play(1, {"buy": []})
    game.play(0, PASS)
    return game


def buy_at_once(game, monkeypatch):
    hold_before(monkeypatch, Table, "save")
    baskets = zip(game.players, (["mine"], ["scout"]), strict=True)
    return race(*(partial(make_move, who, game.id, {"buy": items}, 1) for who, items in baskets))


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
class TestRaces:
    def test_both_seats_buy_at_the_same_instant(self, alice, bob, monkeypatch):
        game = challenge(alice, bob, game="tactics")
        assert refusals(buy_at_once(game, monkeypatch)) == []
        boards = [game.turn(seat)["board"] for seat in (0, 1)]
        assert [board["yourPurchases"] for board in boards] == [["mine"], ["scout"]]
        assert boards[0]["phase"] == "play"

    def test_without_the_lock_one_purchase_fails(self, alice, bob, monkeypatch):
        game = challenge(alice, bob, game="tactics")
        unlock_games(monkeypatch)
        with pytest.raises(IntegrityError, match="one_action_each"):
            buy_at_once(game, monkeypatch)


def test_a_purchase_leaves_the_other_seats_nonce_good(alice, bob, api):
    game = challenge(alice, bob, game="tactics")
    nonces = [game.turn(seat)["nonce"] for seat in (0, 1)]
    for player, nonce in zip(game.players, nonces, strict=True):
        assert api(player).post(f"{game.path}/buy", {"buy": [], "nonce": nonce}).status_code == 200


def test_the_same_move_twice_applies_once_though_the_seat_has_another_action(alice, bob, api):
    game = challenge(alice, bob, game="tactics")
    game.play(0, {"buy": []})
    game.play(1, {"buy": ["overclock", "mine", "mine"]})
    game.play(0, PASS)
    mover = api(game.players[1])
    move = {"action": "mine", "position": "D6", "nonce": game.turn(1)["nonce"]}
    assert mover.post(f"{game.path}/move", move).status_code == 200
    assert refusal(mover.post(f"{game.path}/move", move)) == (409, "stale_nonce")
    turn = game.turn(1)
    assert (turn["actionsRemaining"], turn["board"]["inventory"]["mine"]) == (1, 1)


def test_both_actions_of_a_turn_share_one_clock(alice, bob):
    game = on_turn_two(alice, bob)
    deadline = game.row.deadline
    game.play(1, STEP)
    assert game.row.deadline == deadline
    game.play(1, {"piece": "blade-2", "to": "C7"})
    assert game.row.deadline > deadline


def test_a_timeout_is_a_strike_only_if_the_seat_made_no_action(alice, bob):
    game = on_turn_two(alice, bob)
    game.play(1, STEP)
    game.time_out()
    game.time_out()
    turn = game.turn(None)
    assert turn["turnNumber"] == 4
    assert [player["strikes"] for player in turn["players"]] == [1, 0]


def test_gold_purchases_and_commanders_follow_their_players_through_a_series(alice, bob):
    host = Entrant(alice, {"commander": "economist"})
    issued = issue_challenge(host, [bob], Proposal("tactics", best_of=3))
    game = Match(accept_challenge(bob, issued.pk, {"commander": "defensive"}).first_game_id)

    def play_out(game, baskets, loser):
        for seat, player in enumerate(game.players):
            game.play(seat, {"buy": baskets[player]})
        resign(loser, game.id)
        return game.next()

    def by_player(game, key):
        return dict(zip(game.players, game.turn(None)["board"][key], strict=True))

    game = play_out(game, {alice: ["mine"], bob: ["mine", "mine", "mine"]}, loser=bob)
    assert by_player(game, "gold") == {alice: 10 + 3 + 4, bob: 10 + 1 + 2}
    game = play_out(game, {alice: [], bob: ["extra_blade", "fortify:phantom"]}, loser=alice)
    assert by_player(game, "gold") == {alice: 10 + 3 + 2 + 4, bob: 10 + 3}
    assert by_player(game, "commanders") == {alice: "economist", bob: "defensive"}
    assert by_player(game, "earlierPurchases") == {
        alice: [["mine"], []],
        bob: [["mine", "mine", "mine"], ["extra_blade", "fortify:phantom"]],
    }


def all_that_is_told(server, reader, path):
    """Every answer that a reader can get about a game of three actions, by route."""
    told = {}
    for query in ("", "?format=text", "?seat=0", *(f"?at={count}" for count in range(4))):
        told[f"state{query}"] = reader.get(f"{path}/state{query}").text
    for route in ("history", "history?seat=0", "replay"):
        told[route] = reader.get(f"{path}/{route}").text
    shared = f"/games/stream?ids={path.removeprefix('/games/')}"
    for name, address in (("stream", f"{path}/stream"), ("shared stream", shared)):
        with stream(reader, address, last_event_id=0) as events:
            told[name] = str([next(events) for _ in range(3)])
    told["picture"] = reader.get(f"{server.url}{path}/picture.svg").text
    nonce = reader.get(f"{path}/state").json()["nonce"]
    for square in ("C3", "B3", "G3", "Z9"):
        for move in ({"piece": "blade-2", "to": square}, {"action": "mine", "position": square}):
            told[f"preview {move}"] = reader.post(f"{path}/preview", json=move).text
            told[f"move {move}"] = reader.post(f"{path}/move", json={**move, "nonce": nonce}).text
    return told


def test_neither_opponent_nor_spectator_can_tell_where_a_mine_is_or_read_the_seed(server):
    """Two games differ only in their mine, and so must read the same to everyone else."""
    with server.guest() as one, server.guest() as other, server.guest() as spectator:

        def game_with_mine_on(square):
            body = {"game": "tactics", "turnSeconds": 600}
            offer = one.post("/challenges", json=body).json()["challengeId"]
            path = f"/games/{other.post(f'/challenges/{offer}/accept').json()['gameId']}"
            layer, enemy = sorted((one, other), key=lambda p: p.get(f"{path}/state").json()["seat"])
            mine = {"action": "mine", "position": square}
            for player, move in ((layer, {"buy": ["mine"]}), (enemy, {"buy": []}), (layer, mine)):
                nonce = player.get(f"{path}/state").json()["nonce"]
                laid = player.post(f"{path}/move", json={**move, "nonce": nonce}).json()
            assert laid["board"]["yourMines"] == [square]
            told = [all_that_is_told(server, reader, path) for reader in (enemy, spectator)]
            cookie = {"Cookie": f"sessionid={enemy.headers['X-Session-Token']}"}
            page = spectator.get(f"{server.url}{path}", headers=cookie).text
            assert "yourMines" in page
            assert not re.search(rf"\b{square}\b", re.search(r'id="game-data".*', page)[0])
            layer.post(f"{path}/resign")
            assert spectator.get(f"{path}/replay").json()["seed"] not in str(told) + page
            # Seats are by lot, so who has which differs from game to game.
            own_words = [path.removeprefix("/games/")]
            for seat in laid["players"]:
                own_words += [seat["playerId"], seat["name"], *seat["colours"]]
            varying = "|".join([*map(re.escape, own_words), r"\d{4}-\d\d-\d\d[T ][\d:.+Z]+"])
            return [{k: re.sub(varying, "…", text) for k, text in each.items()} for each in told]

        first, second = game_with_mine_on("B3"), game_with_mine_on("G3")
    assert "hidden action" in first[0]["history"]
    for one_game, other_game in zip(first, second, strict=True):
        for route, text in one_game.items():
            assert text == other_game[route], route


def test_spin_cycle_is_announced_for_three_seconds(alice, bob, monkeypatch):
    game = challenge(alice, bob, game="laundry")
    while not (turn := game.turn(None))["board"]["finalPhase"]:
        assert "finalPhaseAnnouncing" not in turn["board"]
        game.play(turn["toMove"][0], greediest(game.turn(turn["toMove"][0])))
    began = game.row.actions.latest("number").at
    game.play_on(1)
    kept_for_late_arrivals = read_frame(game.id, -1)
    for seconds, is_announcing in ((0, True), (2.99, True), (3.01, False)):
        monkeypatch.setattr(timezone, "now", partial(began.__add__, timedelta(seconds=seconds)))
        for seat in (0, 1, None):
            board = game.turn(seat)["board"]
            assert (board["finalPhase"], board["finalPhaseAnnouncing"]) == (True, is_announcing)
        streamed = json.loads(kept_for_late_arrivals.data(None, TurnForm()).removeprefix(b"data:"))
        assert streamed["board"]["finalPhaseAnnouncing"] == is_announcing


def test_a_persons_first_laundry_game_against_a_bot_is_the_short_one(alice, bob):
    def target(game):
        return game.turn(0)["board"]["target"]

    assert target(challenge(alice, bob, game="laundry")) == 100
    assert target(practice(alice, "self", game="laundry")) == 100
    practice(alice, game="tactics")
    assert [target(practice(alice, game="laundry")) for _ in range(2)] == [60, 100]
    assert target(practice(bob, game="laundry", options={"target": 100})) == 100


@pytest.mark.parametrize("route", ["/sandbox/create", "/challenges"])
@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({"game": "tactics", "options": {"map": "moon"}}, "map"),
        ({"game": "tactics", "options": {"gold": [99, 0]}}, "gold"),
        ({"game": "tactics", "options": {"target": 60}}, "target"),
        ({"game": "tactics", "commander": "pirate"}, "commander"),
        ({"game": "tactics", "players": 3}, "players"),
        ({"game": "laundry", "options": {"target": 70}}, "target"),
    ],
)
def test_a_bad_option_is_a_400_that_names_it(alice, api, route, body, named):
    response = api(alice).post(route, body)
    assert refusal(response) == (400, "malformed")
    assert named in response.json()["error"]["message"]
    assert not Game.objects.exists()


def test_the_sandbox_plays_tactics_unless_told_otherwise(alice, api):
    turn = api(alice).post("/sandbox/create").json()
    assert (turn["game"], turn["event"]) == ("tactics", "buy_phase")


@pytest.mark.django_db
@pytest.mark.parametrize("rules", engine.games.values(), ids=engine.games)
def test_each_game_starts_from_the_lobby_and_has_its_board_and_its_rules(client, rules):
    assertContains(client.get("/play"), rules.title)
    page = client.post("/play", {"game": rules.name}, follow=True)
    for file in ("board.js", "board.css"):
        assertContains(page, f"/static/{rules.name}/{file}")
        assert client.get(f"/static/{rules.name}/{file}").status_code == 200
    assertContains(page, f'href="/rules/{rules.name}"')
    assertContains(client.get(f"/rules/{rules.name}"), rules.title)


def test_the_lobby_gives_a_newcomer_the_short_game_too(alice):
    page = browsing_as(alice).post("/play", {"game": "laundry"}, follow=True)
    assert page.context["data"]["turn"]["board"]["target"] == 60
