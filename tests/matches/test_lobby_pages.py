import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

import engine
from accounts.models import Player
from matches import limits
from matches.models import Challenge, Game
from matches.pages.choices import offered_options
from matches.pages.lobby import RECENT_GAMES
from matches.play.moves import resign
from matches.play.snapshots import read_snapshot
from matches.setup.challenges import issue_challenge
from matches.setup.terms import Entrant, Proposal
from tests.support.games import challenge, practice
from tests.support.pages import browsing_as, queries_for

pytestmark = pytest.mark.django_db


def started(client, **fields):
    response = client.post("/play", fields)
    assert response.status_code == 302, response.context["form"].errors
    return read_snapshot(response.url.removeprefix("/games/"))


def challenged(client, **fields):
    response = client.post("/play", {"mode": "friend", **fields})
    assert response.status_code == 302, response.context["form"].errors
    return Challenge.objects.get(pk=response.url.removeprefix("/challenges/"))


@pytest.mark.parametrize("game", engine.games)
def test_a_games_name_alone_starts_a_stranger_against_a_bot_as_a_guest(client, game):
    snapshot = started(client, game=game)
    assert sorted(seat.player.kind for seat in snapshot.seats) == ["bot", "guest"]
    series = snapshot.series
    assert (series.game_name, series.turn_seconds, series.best_of) == (game, None, 1)


@pytest.mark.parametrize("rules", engine.games.values(), ids=engine.games)
def test_the_lobby_offers_each_choice_that_a_game_declares_and_starts_with_it(client, rules):
    page = client.get("/play", {"game": rules.name})
    assertContains(page, 'name="rated"')
    for option in offered_options(rules):
        offers = page.context["form"].fields[f"option_{option.name}"].offers
        for choice in option.choices:
            assertContains(page, choice.label)
            key = next(offer.key for offer in offers if offer.label == choice.label)
            snapshot = started(client, game=rules.name, **{f"option_{option.name}": key})
            assert snapshot.position.setup.options[option.name] == choice.value(2)


def test_looking_or_sending_nonsense_makes_no_guest(client):
    assert client.get("/play?game=tactics&mode=friend").status_code == 200
    for field in ("mode", "players", "bot_2", "best_of", "practice_clock", "option_walls"):
        response = client.post("/play", {"game": "ultimate", field: "99"})
        assertContains(response, "Select a valid choice", status_code=400)
    assert client.post("/play", {"game": "chess"}).status_code == 404
    assert Client(enforce_csrf_checks=True).post("/play", {"game": "ultimate"}).status_code == 403
    assert not Player.objects.filter(kind="guest").exists()


def test_each_seat_gets_its_own_bot_and_the_host_may_start(alice):
    bots = {"bot_2": "random", "bot_3": "casual", "bot_4": "random"}
    terms = {"players": "4", "order": "host", "practice_clock": "quick", "best_of": "3"}
    snapshot = started(browsing_as(alice), game="ultimate", **bots, **terms)
    assert snapshot.seats[0].player == alice
    assert [seat.player.bot_level for seat in snapshot.seats[1:]] == list(bots.values())
    assert (snapshot.series.bank_seconds, snapshot.series.best_of) == (180, 3)


def test_seats_against_a_bot_are_drawn_by_lot(alice, monkeypatch):
    monkeypatch.setattr("secrets.SystemRandom.sample", lambda _self, items, _count: items[::-1])
    assert started(browsing_as(alice), game="ultimate").seats[1].player == alice


def test_an_untouched_option_leaves_the_first_game_short(alice, bob):
    def target(player, **fields):
        snapshot = started(browsing_as(player), game="laundry", **fields)
        return snapshot.position.setup.options["target"]

    assert [target(alice, option_target=""), target(alice, option_target="")] == [60, 100]
    assert target(bob, option_target="100") == 100


def test_a_bot_gets_a_commander_only_when_the_person_takes_one(alice):
    def commanders(**fields):
        snapshot = started(browsing_as(alice), game="tactics", order="host", **fields)
        return snapshot.position.setup.options["commanders"]

    assert commanders() == [None, None]
    own, bots = commanders(pick_commander="economist")
    assert own == "economist"
    assert bots is not None


def test_in_pass_and_play_one_player_holds_every_seat_and_picks_for_each(alice):
    picks = {"pick_commander": "economist", "pick2_commander": "defensive"}
    snapshot = started(browsing_as(alice), game="tactics", mode="device", **picks)
    assert [seat.player for seat in snapshot.seats] == [alice, alice]
    assert snapshot.position.setup.options["commanders"] == list(picks.values())


def test_a_challenge_mixes_a_name_a_bot_and_a_link(alice, bob):
    seats = {"name_2": " bOB ", "holder_3": "casual", "name_3": "ignored", "name_4": ""}
    made = challenged(browsing_as(alice), game="ultimate", players="4", paid="on", **seats)
    holders = [place.player and place.player.name for place in made.places.all()]
    assert holders == ["Alice", "Bob", "CasualBot", None]
    assert (made.bank_seconds, made.rated, made.prices["utility"]) == (600, False, 5)


def test_paid_specials_are_off_unless_asked_for_and_offered_only_where_they_exist(client):
    assert challenged(client, game="ultimate").prices is None
    assertContains(client.get("/play?game=ultimate"), "utility 5 credits")
    assertNotContains(client.get("/play?game=tactics"), "paid specials")


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        ({"name_2": "<b>Nobody"}, "There is no player “&lt;b&gt;Nobody”."),
        ({"name_2": "Alice"}, "That is your own name."),
        ({"rated": True, "paid": True}, ">A rated game never has paid specials."),
        ({"rated": True, "option_walls": "pinwheel"}, "A rated game can&#x27;t change “Walls”."),
        ({"players": "3", "option_variant": "classic"}, "Classic is for 2 players."),
    ],
)
def test_a_refusal_is_a_form_error_and_the_input_is_kept(alice, fields, sentence):
    sent = {"game": "ultimate", "mode": "friend", "best_of": "5", **fields}
    response = browsing_as(alice).post("/play", sent)
    assertContains(response, sentence, status_code=400)
    assertContains(response, 'value="friend" checked', status_code=400)
    assertContains(response, 'value="5" selected', status_code=400)
    assert {name: response.context["form"][name].value() for name in fields} == fields
    assert not Challenge.objects.exists()


def test_too_many_games_is_said_in_the_form(alice, rate_limits, monkeypatch):
    monkeypatch.setattr(limits, "MOST_OPEN_GAMES", 1)
    practice(alice)
    response = browsing_as(alice).post("/play", {"game": "ultimate"})
    assertContains(response, "Finish or resign one first.", status_code=429)
    assert Game.objects.count() == 1


def test_a_link_from_a_profile_fills_the_form_in(client):
    form = client.get("/play", {"opponent": "Bob"}).context["form"]
    assert (form["mode"].value(), form["name_2"].value()) == ("friend", "Bob")
    assert client.get("/play", {"bot": "random"}).context["form"]["bot_2"].value() == "random"


def test_games_that_await_your_move_come_first(alice, bob):
    mine, theirs = practice(alice), practice(alice)
    theirs.play(0)
    practice(bob)
    rows = browsing_as(alice).get("/play").context["playing"]
    assert [(row.game.pk, row.awaits_player) for row in rows] == [
        (mine.id, True),
        (theirs.id, False),
    ]


def test_recent_games_are_paged(alice):
    games = [practice(alice) for _ in range(RECENT_GAMES + 1)]
    for game in games:
        resign(alice, game.id)
    client = browsing_as(alice)
    first = client.get("/play").context["recent"]
    second = client.get("/play", {"cursor": first.next}).context["recent"]
    assert [row.game.pk for row in first.rows + second.rows] == [game.id for game in games[::-1]]
    assert second.next is None
    assert client.get("/play", {"cursor": "nonsense"}).status_code == 400


@pytest.mark.parametrize("path", ["/", "/play", "/watch", "/players/Alice"])
def test_a_busy_page_takes_a_fixed_number_of_queries(alice, bob, path):
    def get_busier():
        challenge(alice, bob)
        resign(alice, practice(alice, players=3).id)
        resign(alice, practice(alice).id)
        issue_challenge(Entrant(alice), [], Proposal("laundry"))
        issue_challenge(Entrant(bob), [alice], Proposal("tactics"))
        issue_challenge(Entrant(bob), [], Proposal("tactics", rated=True), listed=True)

    client = browsing_as(alice)
    get_busier()
    at_first = queries_for(client, path)
    for _ in range(3):
        get_busier()
    assert queries_for(client, path) == at_first <= 12
