"""Turns in their other forms, replays and lists."""

import gzip
import json

import pytest

import engine
from matches.play.moves import resign
from tests.support.api import refusal
from tests.support.games import challenge, practice
from toolkit.turn_forms import grouped_moves


def test_a_turn_is_enough_to_play_on(alice, bob, api):
    game = challenge(alice, bob)
    game.play_on(2)
    turn = api(game.players[0]).get(f"{game.path}/state").json()
    assert (turn["gameId"], turn["game"], turn["seat"]) == (game.id, "ultimate", 0)
    assert (turn["turnNumber"], turn["actionsRemaining"], turn["result"]) == (3, 1, None)
    assert turn["timeoutAt"].endswith("Z")
    assert len(turn["recentMoves"]) == 2
    assert [player["playerId"] for player in turn["players"]] == [p.pk for p in game.players]
    assert turn["rulesUrl"].endswith("/rules/ultimate.md")


@pytest.mark.parametrize("name", engine.games)
def test_the_grouped_menu_holds_exactly_the_valid_moves(alice, name):
    game = practice(alice, "self", game=name)
    for _stage in range(2):
        moves = game.turn(game.turn(None)["toMove"][0])["validMoves"]
        unfolded = [
            {**group["move"], group["choose"]: value}
            for groups in grouped_moves(moves).values()
            for group in groups
            for value in group["from"]
        ]
        assert len(unfolded) == len(moves)
        assert all(move in unfolded for move in moves)
        game.play_on(4)


def test_a_big_menu_is_small_when_grouped_and_is_sent_compressed(alice, api):
    path, client = f"/api/v1{practice(alice, players=4).path}/state", api(alice).client
    whole = client.get(path, headers={"Accept-Encoding": "gzip"}).content
    assert len(json.loads(gzip.decompress(whole))["validMoves"]) > 4000
    assert len(client.get(f"{path}?moves=grouped").content) < len(gzip.decompress(whole)) / 3


@pytest.mark.parametrize("name", engine.games)
def test_the_text_turn_names_nobody(alice, bob, api, name):
    game = challenge(alice, bob, game=name)
    text = api(game.players[0]).get(f"{game.path}/state", format="text").text
    assert '"nonce": 1' in text
    resign(bob, game.id)
    text += api(alice).get(f"{game.path}/state", format="text").text
    assert "You placed 1 of 2" in text
    assert "Alice" not in text
    assert "Bob" not in text


def test_nothing_that_others_can_read_tells_a_bait_from_its_decoys(alice, bob, api):
    game = challenge(alice, bob)
    game.play(0, {"type": "bait", "cell": 40})
    game.play(1, {"type": "emp", "cell": 0})
    for reader in (api(), api(game.players[1])):
        for query in ({}, {"at": 1}):
            turn = reader.get(f"{game.path}/state", **query).json()
            assert turn["board"]["cells"][40] == {"seat": 0, "suspect": True}
            assert game.row.state["seed"] not in json.dumps(turn)
        assert refusal(reader.get(f"{game.path}/replay")) == (409, "game_in_progress")
    assert api(game.players[0]).get(f"{game.path}/state").json()["board"]["cells"][40]["bait"]


def test_a_past_turn_offers_no_move(alice, api):
    game = practice(alice, "self")
    board = game.turn(0)["board"]
    game.play_on(14)
    past = api(alice).get(f"{game.path}/state", at=0, seat=0).json()
    assert (past["board"], past["actionCount"], past["event"]) == (board, 0, "waiting")
    assert len(api().get(f"{game.path}/history").json()["history"]) == 14


@pytest.mark.parametrize("name", engine.games)
def test_a_replay_is_all_that_the_engine_needs(alice, bob, api, name):
    game = challenge(alice, bob, game=name)
    game.play_on(2)
    game.time_out()
    game.play_on()

    replay = api().get(f"{game.path}/replay").json()

    assert engine.replay(replay).dump() == game.row.state
    assert engine.replay(replay).result.as_json() == replay["result"]
    assert replay["actions"][2] == {"seat": 0, "timeout": True, "seconds": 60}


def test_games_are_listed_by_player_and_status(alice, bob, api):
    over, going, bobs = practice(alice), practice(alice, "self"), practice(bob)
    resign(alice, over.id)

    def listed(path, **query):
        return [game["gameId"] for game in api().get(path, **query).json()["games"]]

    assert listed("/games/active") == [bobs.id, going.id]
    assert listed("/games", player=alice.pk) == [going.id, over.id]
    assert listed("/games", player=alice.pk, status="finished") == [over.id]
    assert refusal(api().get("/games", status="lost")) == (400, "malformed")
    assert refusal(api().get("/games", player="nobody")) == (404, "not_found")


def test_pages_of_games_miss_none_and_take_two_queries(alice, api, django_assert_num_queries):
    made = [practice(alice, options={"variant": "classic"}).id for _ in range(52)]
    with django_assert_num_queries(2):
        first = api().get("/games").json()
    second = api().get("/games", cursor=first["next"]).json()
    assert [game["gameId"] for game in first["games"] + second["games"]] == made[::-1]
    assert second["next"] is None


@pytest.mark.parametrize("cursor", ["x", "W10", "WzEsMl0", "WyJhIiwiYiJd", "é", "e30"])
def test_a_made_up_cursor_is_a_400(api, cursor):
    assert refusal(api().get("/games", cursor=cursor)) == (400, "malformed")
