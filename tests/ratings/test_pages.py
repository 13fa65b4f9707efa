import pytest
from django.test import Client

import engine
from matches.models import Challenge, Series
from matches.setup.terms import profile_options
from ratings import demo, seasons
from ratings.ladder import queue
from ratings.ladder.sweep import sweep
from ratings.models import Ticket
from ratings.pools import POOLS
from ratings.scoring.corrections import void_match, void_matches
from tests.support.cast import register
from tests.support.games import Match, do_due_work, practice
from tests.support.pages import browsing_as, queries_for
from tests.support.rated import beat, rating, seated

[COMMANDER] = profile_options(engine.games["tactics"])


def game_page(series):
    return Client().get(series.games.first().get_absolute_url()).text


def test_a_game_page_shows_the_change_or_why_there_is_none(alice, bob):
    series = beat(alice, bob)
    assert ">+20<" in game_page(series)
    void_match(series, "Both lost")
    assert "An organiser struck out its result" in game_page(series)
    seasons.close_season(1)
    void_matches([series.pk], "Thrown", by="staff")
    assert "Staff have voided it, and it no longer counts" in game_page(series)
    assert "friendly match" in game_page(beat(alice, bob, rated=False))
    assert "Practice never" in game_page(practice(alice).row.series)
    assert "one owner" in game_page(seated(alice, register("Hers", owner=alice)).row.series)
    assert 'data-verdict="/games/' in Client().get(f"{seated(alice, bob).path}/rating").text


def test_the_lobby_makes_rated_challenges(alice, bob):
    sent = {"game": "ultimate", "mode": "friend", "name_2": "Bob", "rated": "on"}
    assert browsing_as(alice).post("/play", sent).status_code == 302
    assert Challenge.objects.get().rated


def test_a_person_queues_with_a_commander_and_is_taken_to_the_game(alice, bob):
    client, pick = browsing_as(alice), COMMANDER.choices[0]
    assert 'action="/ladder"' in client.get("/play").text
    waiting = client.post("/ladder", {"game": "tactics", "pick_commander": pick.key}).url
    assert "Looking for an opponent" in client.get(waiting).text
    browsing_as(bob).post("/ladder", {"game": "tactics"})
    sweep()
    game = Series.objects.get().games.get()
    assert pick.value(2) in engine.load(game.state).setup.options[COMMANDER.name]
    assert client.get(waiting).url == client.post("/ladder/leave").url == game.get_absolute_url()


def test_cancelling_leaves_the_queue(alice):
    client = browsing_as(alice)
    client.post("/ladder", {"game": "laundry"})
    assert "Find an opponent" in client.post("/ladder/leave", follow=True).text
    assert not Ticket.objects.exists()


def test_pages_take_as_many_queries_however_many_are_rated(alice, bob):
    client = browsing_as(alice)
    paths = ["/leaderboard?game=ultimate", "/ladder?game=ultimate"]
    beat(alice, bob)
    few = [queries_for(client, path) for path in paths]
    for number in range(5):
        beat(alice, register(f"Agent{number}"), kind=Series.Kind.LADDER)
    assert [queries_for(client, path) for path in paths] == few
    assert "points to Platinum" in client.get(paths[1]).text
    assert "You are number 1" in client.get(paths[0]).text


def test_a_profile_has_a_graph_an_owner_and_a_commander(alice, bob, staff):
    pick = COMMANDER.choices[0]
    agent = register("December", owner=alice, commander=pick.key)
    beat(agent, bob)
    page = Client().get("/players/December").text
    for shown in ('<polyline points="0.0,50.0 100.0,30.0"', "/players/Alice", pick.label, "1520"):
        assert shown in page
    ledger = browsing_as(staff).get(f"/admin/ratings/rating/{rating(agent).pk}/change/")
    assert "+20.0" in ledger.text


def test_the_demo_fills_every_leaderboard_once(api, monkeypatch):
    monkeypatch.setattr(demo, "NAMES", demo.NAMES[:2])
    for _start in range(2):
        demo.fill_demo_leaderboards()
    do_due_work()
    for game in POOLS:
        rows = api().get("/leaderboard", game=game).json()["players"]
        assert [row["matches"] for row in rows] == [1, 1]


@pytest.mark.parametrize("path", ["/ladder?waiting=1", "/ladder?game=laundry"])
@pytest.mark.parametrize("step", ["keep_waiting", "ladder_game_of"])
@pytest.mark.parametrize("is_before", [True, False])
def test_whoever_is_paired_while_the_page_loads_is_taken_to_the_game(
    alice, bob, monkeypatch, path, step, is_before
):
    for player in (alice, bob):
        queue.join(player, POOLS["ultimate"], {})
    read = getattr(queue, step)

    def read_beside_a_sweep(player):
        if is_before:
            sweep()
        found = read(player)
        sweep()
        return found

    monkeypatch.setattr(queue, step, read_beside_a_sweep)
    page, game = browsing_as(alice).get(path), Series.objects.get().games.get()
    assert page.get("Location") == game.get_absolute_url() or "ratings/waiting.js" in page.text


def test_whoever_has_moved_in_their_match_may_look_at_the_ladder(alice, bob):
    for player in (alice, bob):
        queue.join(player, POOLS["ultimate"], {})
    sweep()
    Match(Series.objects.get().games.get().pk).play_on(2)
    assert "Back to your match" in browsing_as(alice).get("/ladder").text


def test_an_empty_leaderboard_promises_nobody_the_top(alice, bob):
    beat(alice, bob)
    page = Client().get("/leaderboard?game=ultimate&kind=agents").text
    assert "Nobody is rated here yet" in page
    assert "on top" not in page


def test_the_notice_of_a_lost_place_does_not_follow_to_other_games(alice):
    page = browsing_as(alice).get("/ladder?dropped=1").text
    assert "no longer in the queue" in page
    assert "dropped=1&amp;game" not in page
