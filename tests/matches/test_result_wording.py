"""What pages and cards say of a result, and where a profile's challenge opens."""

from accounts.models import Agent
from matches.play.moves import resign
from matches.play.snapshots import read_snapshot
from tests.support.cast import register
from tests.support.games import challenge, do_due_work, practice
from tests.support.pages import browsing_as
from watch.previews import game_card


def test_a_series_rating_change_is_named_as_the_matchs_on_a_game_that_its_winner_lost(
    alice, bob, client
):
    game = first = challenge(alice, bob, best_of=3, rated=True)
    for loser in (alice, bob, bob):
        game.play_on(2)
        resign(loser, game.id)
        game = game.next()
    for path in (first.path, f"{first.path}/rating"):
        assert "<bdi>Alice</bdi> won the match." in client.get(path).text


def test_a_shared_first_place_is_no_draw(alice, client):
    game = practice(alice, players=4)
    resign(alice, game.id)
    assert game_card(read_snapshot(game.id), None).eyebrow == "Shared win"
    assert "Drawn" not in client.get("/watch").text


def test_a_game_that_goes_on_without_a_player_is_not_listed_as_theirs_to_wait_for(
    alice, bob, charlie
):
    resign(alice, challenge(alice, bob, charlie).id)
    lobby = browsing_as(alice).get("/play")
    assert (lobby.context["playing"], len(lobby.context["recent"].rows)) == ([], 1)
    assert ">Out<" in lobby.text


def test_a_profiles_challenge_opens_on_a_game_that_the_player_plays(alice, bob, client):
    resign(alice, challenge(alice, bob, game="laundry").id)
    do_due_work()
    assert "/play?opponent=Bob&amp;game=laundry" in client.get("/players/Bob").text

    Agent.objects.filter(player=register("Robo")).update(games=["ultimate"])
    assert "/play?opponent=Robo&amp;game=ultimate" in client.get("/players/Robo").text
