import time
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Block, Player
from matches.models import Challenge, Game
from matches.play.snapshots import read_snapshot
from matches.setup.challenges import issue_challenge
from matches.setup.terms import Entrant, Proposal
from ratings import slow_games
from ratings.models import Ticket
from ratings.pools import POOLS
from tests.support.api import refusal
from tests.support.cast import register
from tests.support.clock import Clock
from tests.support.events import people
from tests.support.games import CLASSIC
from tests.support.pages import browsing_as
from tests.support.races import race
from tests.support.rated import beat

A_DAY = 24 * 3600


@pytest.fixture
def seek(api):
    def ask(player, game="classic", **picks):
        return api(player).post("/challenges/slow", {"game": game, **picks}).json()

    return ask


def table_of(host, listed=True, **terms):
    usual = {"game": "ultimate", "options": CLASSIC, "turn_seconds": A_DAY, "rated": True}
    return issue_challenge(Entrant(host), [], Proposal(**usual | terms), listed=listed).pk


def test_the_search_outlasts_its_player_and_ends_in_a_rated_game(seek, alice, bob, monkeypatch):
    clock = Clock(monkeypatch)
    table = seek(alice, "tactics", commander="defensive")
    assert (table["status"], table["listed"]) == ("open", True)
    again = seek(alice, "tactics", commander="economist")
    assert again["challengeId"] == table["challengeId"]

    clock.now += timedelta(days=6)
    game = read_snapshot(seek(bob, "tactics")["gameId"])
    assert (game.series.rated, game.series.turn_seconds) == (True, A_DAY)
    commanders = game.position.setup.options["commanders"]
    assert {s.player: commanders[s.number] for s in game.seats} == {alice: "economist", bob: None}


def test_the_host_nearest_in_rating_is_joined(seek, db):
    weak, strong, new, seeker = people(4)
    for winner in (strong, seeker):
        beat(winner, weak, options=CLASSIC)
    tables = [table_of(host) for host in (weak, strong, new)]
    assert seek(seeker)["challengeId"] == tables[1]


def test_no_table_on_other_terms_or_of_the_wrong_host_is_joined(seek, alice, bob, charlie, guest):
    for terms in ({"listed": False}, {"best_of": 3}, {"options": {}}, {"turn_seconds": 60}):
        table_of(bob, **terms)
    table_of(register("Helper", owner=alice))
    table_of(charlie)
    Block.objects.create(player=charlie, other=alice)
    assert seek(guest)["rated"] is False
    assert seek(alice)["challenger"]["name"] == "Alice"
    assert not Game.objects.exists()


def test_a_suspended_player_is_told_so(api, alice):
    Player.objects.update(suspended_until=timezone.now() + timedelta(days=1))
    assert refusal(api(alice).post("/challenges/slow")) == (403, "suspended")


def test_the_page_seeks_at_once_or_in_place_of_the_wait(alice, bob):
    page = browsing_as(alice).post("/ladder/slow-game", {"game": "classic"}, follow=True)
    assert "You can close this page" in page.text

    waiting = browsing_as(bob)
    waiting.post("/ladder", {"game": "classic"})
    page = waiting.post("/ladder/instead", {"game": "classic", "choice": "slow"}, follow=True)
    assert page.redirect_chain[-1][0] == Game.objects.get().get_absolute_url()
    assert not Ticket.objects.exists()


def test_the_link_offered_on_the_ladder_is_unlisted_and_waits_for_everyone(alice):
    waiting = browsing_as(alice)
    waiting.post("/ladder", {"game": "classic"})
    waiting.post("/ladder/instead", {"game": "classic", "choice": "link"})
    link = Challenge.objects.get()
    assert (link.is_listed, link.wait_for_all) == (False, True)


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_two_who_ask_at_once_meet(alice, bob, monkeypatch):
    def issue_late(*arguments, **keywords):
        time.sleep(0.2)  # Both have found no table by now, unless one was made to wait.
        return issue_challenge(*arguments, **keywords)

    monkeypatch.setattr(slow_games, "issue_challenge", issue_late)
    race(*(lambda p=p: slow_games.find_slow_game(p, POOLS["classic"], {}) for p in (alice, bob)))
    assert Challenge.objects.get().status == "started"
