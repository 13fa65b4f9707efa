from datetime import timedelta

import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

import engine
from matches.models import Seat, Series
from matches.play.moves import resign
from matches.play.snapshots import read_snapshot
from tests.support.games import challenge, practice
from tests.support.pages import browsing_as
from watch.pages import wall

pytestmark = pytest.mark.django_db


def ids(page):
    return [row.game.pk for row in page.rows]


def test_a_picture_shows_the_spectators_view_even_to_a_player(alice):
    game = practice(alice)
    game.play(0, {"type": "bait", "cell": 40})
    position = read_snapshot(game.id).position
    response = browsing_as(alice).get(f"{game.path}/picture.svg")
    assert response["Content-Type"].startswith("image/svg+xml")
    assert response.text == position.rules.picture(position.view(None))
    assert response.text != position.rules.picture(position.view(0))


def test_a_picture_may_be_kept_only_under_its_own_revision(alice, client):
    game = practice(alice)
    url, revision = f"{game.path}/picture.svg", game.row.revision
    assert "max-age=60" in client.get(url, {"revision": revision})["Cache-Control"]
    assert "max-age=0" in client.get(url, {"revision": revision + 1})["Cache-Control"]
    assert "max-age=0" in client.get(url)["Cache-Control"]
    assert client.get("/games/nothing/picture.svg").status_code == 404


@pytest.mark.parametrize("game", engine.games)
def test_every_game_has_a_cover(client, game):
    assertContains(client.get(f"/covers/{game}.svg"), "<svg")


def test_watch_leaves_out_practice_that_somebody_walked_away_from(alice, bob, client):
    slow, _left = challenge(alice, bob, turn_seconds=86_400), practice(alice)
    an_hour_ago = timezone.now() - timedelta(hours=1)
    Seat.objects.exclude(awaited_since=None).update(awaited_since=an_hour_ago)
    attended, ended = practice(alice), practice(bob)
    resign(bob, ended.id)
    context = client.get("/watch").context
    assert (ids(context["live"]), ids(context["finished"])) == ([attended.id, slow.id], [ended.id])


def test_live_and_finished_games_are_paged_apart(alice, client, monkeypatch):
    monkeypatch.setattr(wall, "LIVE_GAMES", 1)
    monkeypatch.setattr(wall, "FINISHED_GAMES", 1)
    games = [practice(alice).id for _ in range(4)]
    for game_id in games[2:]:
        resign(alice, game_id)
    first = client.get("/watch").context
    for query, shown in [
        ({"live": first["live"].next}, [games[0], games[3]]),
        ({"cursor": first["finished"].next}, [games[1], games[2]]),
    ]:
        context = client.get("/watch", query).context
        assert ids(context["live"]) + ids(context["finished"]) == shown


def test_the_front_page_features_a_challenge_before_a_demo_before_practice(alice, bob, client):
    assertContains(client.get("/"), "Nothing is live just now")
    demo, practised = practice(bob), practice(alice)
    practised.play(0)
    Series.objects.filter(games=demo.id).update(is_demo=True, bot_pause_seconds=1)
    page = client.get("/")
    assertContains(page, f'data-live-game="{demo.id}"')
    assertContains(page, ">Demo<")
    contest = challenge(alice, bob)
    card = client.get("/watch/featured")
    assertContains(card, f'data-live-game="{contest.id}"')
    assertNotContains(card, ">Demo<")


@pytest.mark.parametrize("name", engine.games)
def test_a_picture_of_an_earlier_move_is_what_a_spectator_saw_then(
    alice, client, name, monkeypatch
):
    monkeypatch.setattr("matches.replay.positions.RUN_LENGTH", 4)
    game, draw = practice(alice, "self", game=name), engine.games[name].picture
    seen = []
    for _ in range(7):
        seen.append(draw(read_snapshot(game.id).position.view(None)))
        game.play_on(1)
    assert [client.get(f"{game.path}/picture.svg?at={at}").text for at in range(7)] == seen
    assert client.get(f"{game.path}/picture.svg?at=2&view=all").status_code == 409
