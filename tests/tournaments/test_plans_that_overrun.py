"""A plan that its minutes can't hold is refused, or its host is warned, or it is made to fit."""

from datetime import timedelta

import pytest

from tests.support.api import Api, refusal
from tests.support.clock import Clock
from tests.support.events import Event, people
from tests.support.hosting import PLAN, Hosted
from tests.tournaments.test_hosting import browser_of
from tests.tournaments.test_round_clock import both_move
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
    [("knockout", "about 4 minutes, not 2"), ("round_robin", "only 1 of its 3 rounds")],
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


@pytest.mark.parametrize(("name", "entrants", "minutes"), [("swiss", 2, 1), ("knockout", 8, 5)])
def test_a_tight_plan_ends_on_time(monkeypatch, name, entrants, minutes):
    clock = Clock(monkeypatch)
    event = Event(people(entrants), format=name, minutes=minutes).next_round()
    end = clock.now + timedelta(minutes=minutes)
    while not (row := event.row).is_over:
        if row.round_ends_at:
            both_move(event)
        clock.go_to(row.round_ends_at or row.next_round_at)
    assert row.status == "finished"
    assert row.ended_at < end + timedelta(seconds=1)
