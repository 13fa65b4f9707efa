import json
import re

from django.test import Client

from matches.models import Series
from tests.support.games import challenge, practice

BAIT = {"type": "bait", "cell": 40}


def page_for(player, match):
    client = Client()
    if player:
        client.force_login(player)
    return client.get(match.path)


def embedded(response):
    return json.loads(re.search(r'id="game-data"[^>]*>(.*?)</script>', response.text)[1])


def test_a_player_gets_their_own_turn_and_the_games_own_board(alice, bob):
    match = challenge(alice, bob)
    response = page_for(match.players[0], match)
    data = embedded(response)
    assert (data["ownSeats"], data["turn"]["event"]) == ([0], "your_turn")
    assert data["boardUrl"] == "/static/ultimate/board.js"
    assert "/static/ultimate/board.css" in response.text


def test_a_stranger_gets_no_secret_and_no_controls(alice):
    match = practice(alice)
    match.play(0, BAIT)
    response = page_for(None, match)
    assert embedded(response)["turn"]["board"]["cells"][40] == {"seat": 0, "suspect": True}
    assert 'id="resign"' not in response.text


def test_a_shared_device_gets_the_spectators_view_until_a_seat_asks(alice):
    match = practice(alice, "self")
    match.play(0, BAIT)
    data = embedded(page_for(alice, match))
    assert (data["ownSeats"], data["turn"]["seat"]) == ([0, 1], None)


def test_the_page_is_never_stored_as_it_holds_a_turn_and_the_time(alice):
    assert "no-store" in page_for(alice, practice(alice))["Cache-Control"]


def test_a_demo_game_wears_a_badge(alice):
    match = practice(alice)
    assert ">Demo<" not in page_for(None, match).text
    Series.objects.update(is_demo=True)
    assert ">Demo<" in page_for(None, match).text


def test_an_unknown_game_is_not_found(db):
    assert Client().get("/games/nothing").status_code == 404
