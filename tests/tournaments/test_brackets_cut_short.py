"""What everybody reads when a bracket stops before its final."""

import re
from datetime import timedelta

import pytest

from tests.support.clock import Clock
from tests.support.events import Event, people
from tests.tournaments.test_round_clock import both_move
from tournaments.models import Tournament
from tournaments.news.entrants import news_for
from tournaments.planning.overruns import time_warning
from tournaments.running import controls, corrections

pytestmark = pytest.mark.django_db


def after_semi_finals(players, *arguments, **plan):
    """The first two win, and then the time is gone."""
    event = Event(players, *arguments, **{"format": "knockout", "minutes": 30} | plan)
    while not event.row.playoff_has_started:
        event.finish_round(players).next_round()
    event.run_out_of_time()
    for pairing in event.pairings():
        event.lose(pairing.b.player)
    assert event.row.status == "finished"
    return event


def test_the_finalists_stand_in_the_bracket_and_the_room_is_told_why(client):
    event = after_semi_finals(people(4))
    page = client.get(f"/tournaments/{event.id}").text
    final = re.search(r">Final</h3>(.*?)</section>", page, re.DOTALL)[1]
    assert all(each.a.player.name in final for each in event.pairings())
    assert "Not played" in final
    assert "Joint champions" in page
    assert "share first place" in client.get(f"/tournaments/{event.id}/screen").text


def test_prizes_are_shared_and_follow_a_correction(staff):
    staff.is_superuser = True
    event = after_semi_finals(people(4), staff, prizes=[100, 50, 30])
    match = event.pairings()[0]

    def prizes():
        paid = event.row.awards.exclude(status="taken_back")
        return dict(paid.values_list("entry", "amount"))

    assert (prizes()[match.a_id], prizes()[match.b_id]) == (75, 15)
    corrections.correct_result(match, "0-1", staff, "Mistake")
    assert (prizes()[match.a_id], prizes()[match.b_id]) == (15, 75)


def test_a_playoff_says_that_the_table_parted_its_finalists():
    event = after_semi_finals(people(4), format="swiss", rounds_wanted=1, playoff_size=4)
    assert "those still in are placed by the table" in event.row.note


def test_a_lone_finalist_is_not_said_to_share(staff):
    event = Event(people(4), staff, format="knockout", minutes=30).next_round()
    first, second = event.pairings()
    event.lose(first.b.player)
    controls.withdraw(first.a, staff, "")
    event.run_out_of_time()
    event.lose(second.b.player)
    assert event.row.note == "There was no time for another round."


def test_no_final_is_promised_that_may_not_fit(monkeypatch):
    clock = Clock(monkeypatch)
    event = Event(people(8), format="knockout", minutes=4).next_round()
    both_move(event)
    clock.go_to(event.row.round_ends_at)
    clock.go_to(event.row.next_round_at)
    match = event.pairings()[0]
    event.lose(match.b.player)
    for entry in (match.a, match.b):
        assert "only if there is time" in news_for(entry.player)[0]["message"]


def test_no_round_starts_that_its_map_bans_would_use_up(monkeypatch):
    clock = Clock(monkeypatch)
    plan = {"game_name": "tactics", "options": {}, "map_bans": True, "turn_seconds": 5}
    event = Event(people(4), format="knockout", minutes=30, **plan).next_round()
    clock.wait(seconds=31)
    Tournament.objects.update(ends_at=clock.now + timedelta(seconds=35))
    for pairing in event.pairings():
        event.lose(pairing.b.player)
    assert event.row.status == "finished"


def test_the_minutes_that_a_warning_asks_for_are_enough():
    plan = Tournament(game_name="ultimate", format="knockout", minutes=1)
    plan.minutes = int(re.search(r"allow (\d+)", time_warning(plan, 8))[1])
    assert not time_warning(plan, 8)
