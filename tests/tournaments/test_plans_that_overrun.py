"""A plan that its minutes can't hold is refused, or its host is warned, or it is made to fit."""

from datetime import timedelta

import pytest

from tests.support.api import Api, refusal
from tests.support.clock import Clock
from tests.support.events import Event, people
from tests.support.hosting import PLAN, Hosted
from tests.tournaments.test_hosting import browser_of
from tests.tournaments.test_round_clock import both_move
from tournaments.admin.estimate import estimate_in_words
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("plan", "words"),
    [
        ({"format": "round_robin", "entrants": 24, "minutes": 30}, "Round robin for 24 takes"),
        ({"format": "arena", "turnSeconds": 600, "minutes": 5}, "One turn may take 600 s"),
    ],
)
def test_the_api_refuses_a_plan_that_cannot_fit(alice, plan, words):
    reply = Api(alice).post("/tournaments", PLAN | plan)
    assert refusal(reply) == (400, "impossible_plan")
    assert words in reply.text
    assert not Tournament.objects.exists()
    assert Hosted(alice, **plan | {"entrants": 2, "minutes": 240}).read()["warning"] is None


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("knockout", "To be sure of a final, allow 4 minutes"),
        ("round_robin", "only 1 of its 3 rounds"),
    ],
)
def test_a_host_is_warned_once_too_many_have_come(alice, name, words):
    event = Hosted(alice, format=name, minutes=2)
    for nickname in ("Ann", "Ben"):
        event.guest(nickname)
    assert event.read()["warning"] is None
    event.guest("Cat")
    page = browser_of(alice).get(f"/tournaments/{event.id}/host").text
    assert words in page
    assert "still end on time" not in page
    assert words in event.act("start").json()["warning"]


def play_slowly(event, clock, late=timedelta(0)):
    """Every round takes all its time, and the worker comes `late` to each step."""
    while not (row := event.row).is_over:
        if row.round_ends_at:
            both_move(event)
        clock.go_to((row.round_ends_at or row.next_round_at) + late)
    assert row.status == "finished"
    return row


@pytest.mark.parametrize(
    ("name", "entrants", "minutes", "rounds", "firsts"),
    [("swiss", 2, 1, 1, 2), ("knockout", 8, 5, 3, 1), ("knockout", 8, 3, 2, 2)],
)
def test_a_tight_plan_ends_on_time(monkeypatch, name, entrants, minutes, rounds, firsts):
    clock = Clock(monkeypatch)
    event = Event(people(entrants), format=name, minutes=minutes).next_round()
    end = clock.now + timedelta(minutes=minutes)
    row = play_slowly(event, clock)
    assert row.ended_at < end + timedelta(seconds=1)
    assert (row.rounds_paired, row.entries.filter(place=1).count()) == (rounds, firsts)
    assert ("share first place" in row.note) == (name == "knockout" and firsts > 1)


def test_slow_seconds_shorten_the_final_and_never_cost_it(monkeypatch):
    clock, late = Clock(monkeypatch), timedelta(seconds=2)
    event = Event(people(8), format="knockout", minutes=5, turn_seconds=30).next_round()
    end = clock.now + timedelta(minutes=5)
    row = play_slowly(event, clock, late * 2)
    assert row.rounds_paired == 3
    assert row.ended_at < end + 3 * late


def test_a_warned_host_allows_more_minutes(alice):
    event = Hosted(alice, format="knockout", minutes=2)
    for nickname in ("Ann", "Ben", "Cat"):
        event.guest(nickname)
    page, url = browser_of(alice), f"/tournaments/{event.id}/host"
    assert page.post(url, {"act": "minutes", "minutes": "0"}).status_code == 400
    assert page.post(url, {"act": "minutes", "minutes": "4"}).status_code == 302
    assert (event.row.minutes, event.read()["warning"]) == (4, None)
    event.next_round()
    assert page.post(url, {"act": "minutes", "minutes": "9"}).status_code == 409


def test_staff_are_warned_in_the_estimate():
    plan = Tournament(game_name="laundry", format="knockout", minutes=2, capacity=8)
    assert "only 1 of its 3 rounds" in estimate_in_words(plan)
