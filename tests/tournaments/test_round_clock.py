from datetime import timedelta

import pytest
from django.core import mail
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from accounts.models import Notice
from common.background import heartbeats
from matches.models import Game
from matches.play.moves import resign
from matches.play.outages import account_for_outages
from matches.replay.audit import games_that_do_not_rebuild
from matches.setup.time_limit import decide_by_score
from tests.support.api import Api
from tests.support.clock import Clock
from tests.support.events import Event, do_event_work, people, players_in
from tournaments.models import Entry, Tournament
from tournaments.news.entrants import news_for
from tournaments.rules import timetable
from tournaments.running import controls

pytestmark = pytest.mark.django_db


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


def both_move(event):
    for pairing in event.pairings():
        if pairing.b:
            game = event.game_of(pairing.a.player)
            game.play(0)
            game.play(1)


def let_every_turn_run_out(event, pairings):
    for pairing in pairings:
        game = event.game_of(pairing.a.player)
        while game.turn(None)["toMove"]:
            game.time_out()
        do_event_work()


def statuses(event):
    return set(event.row.entries.values_list("status", flat=True))


def test_a_game_still_going_is_decided_by_its_score_and_ends_its_match(clock):
    event = Event(people(2), minutes=10, rounds_wanted=1, best_of=3).next_round()
    first, second = players_in(event.pairings()[0])
    game = event.game_of(first)
    while not any(engine.load(Game.objects.get().state).scores):
        game.play(game.turn(None)["toMove"][0])
    scores = engine.load(Game.objects.get().state).scores
    deadline = clock.now + timedelta(minutes=10)
    assert game.turn(0)["series"]["endsAt"] == news_for(second)[0]["endsAt"] == deadline
    assert "The round ends at" in engine.text(game.turn(0))
    clock.go_to(deadline - timedelta(seconds=1))
    assert not game.turn(0)["result"]
    clock.go_to(deadline)
    turn = game.turn(0)
    assert (turn["result"]["reason"], turn["result"]["scores"]) == ("time_up", scores)
    assert [(e["type"], e["cause"], e["by"]) for e in turn["endings"]] == [
        ("stop", "time_up", "clock")
    ]
    assert event.places() == ([first, second] if scores[0] > scores[1] else [second, first])
    assert Game.objects.count() == 1
    assert event.places()[0].ratings.get().value > event.places()[1].ratings.get().value
    assert Api(first).get(f"/games/{game.id}/replay").json()["result"] == turn["result"]
    assert not list(games_that_do_not_rebuild())


def test_time_that_runs_out_between_two_games_starts_no_other(clock):
    event = Event(people(2), minutes=10, rounds_wanted=1, best_of=3).next_round()
    (pairing,) = event.pairings()
    resign(pairing.a.player, event.game_of(pairing.a.player).id)
    for _twice in range(2):
        decide_by_score(pairing.series_id, clock.now)
    clock.wait(seconds=1)
    assert [each["type"] for each in Game.objects.get().endings] == ["resign", "cut_off"]
    assert event.pairings()[0].result == "0-1"


@pytest.mark.parametrize("name", ["swiss", "round_robin", "knockout"])
def test_an_event_whose_games_never_end_still_ends_on_time(clock, name):
    event = Event(people(4), format=name, minutes=20).next_round()
    end = clock.now + timedelta(minutes=20)
    while not (row := event.row).is_over:
        if row.round_ends_at:
            both_move(event)
        clock.go_to(row.round_ends_at or row.next_round_at)
    assert (row.status, row.note) == ("finished", "")
    assert end - timedelta(seconds=1) < row.ended_at < end + timedelta(seconds=1)
    if name == "knockout":
        assert row.entries.get(place=1).seed == 1


def test_a_round_that_cannot_fit_does_not_start(clock):
    event = Event(people(4), format="round_robin", minutes=4).next_round()
    both_move(event)
    assert event.row.round_ends_at == event.row.ends_at
    clock.wait(minutes=4)
    assert (event.row.rounds_paired, event.row.status) == (1, "finished")
    assert event.row.note == "There was no time for another round."


def test_a_playoff_with_no_time_is_left_out_whole(clock):
    event = Event(people(4), minutes=4, rounds_wanted=1, playoff_size=4).next_round()
    both_move(event)
    clock.wait(minutes=4)
    assert "no time for the playoff" in event.row.note
    assert len(event.places()) == 4


def test_whoever_never_moved_earns_no_draw_when_time_is_up(clock):
    event = Event(people(2), minutes=2, turn_seconds=600, rounds_wanted=1).next_round()
    first, second = players_in(event.pairings()[0])
    event.game_of(first).play(0)
    clock.wait(minutes=2)
    assert (event.pairings()[0].result, event.entry(second).status) == ("1-0", "no_show")


@pytest.mark.parametrize("name", ["knockout", "arena"])
def test_a_pause_is_not_charged(clock, staff, name):
    event = Event(people(2), staff, format=name, minutes=10).next_round()
    both_move(event)
    player, end = event.pairings()[0].a.player, event.row.ends_at
    controls.pause(event.id, staff, "Fire drill")
    clock.wait(minutes=30)
    turn = event.game_of(player).turn(0)
    assert turn["result"] is turn["series"].get("endsAt") is news_for(player)[0]["endsAt"] is None
    controls.resume(event.id, staff)
    clock.wait(minutes=9)
    assert news_for(player)[0]["endsAt"] == end + timedelta(minutes=30)
    clock.wait(minutes=1)
    assert event.row.is_over


@pytest.mark.parametrize("name", ["knockout", "arena"])
def test_an_outage_is_not_charged_even_if_the_event_is_looked_at_first(clock, name):
    heartbeats.beat(heartbeats.WEB)
    account_for_outages()
    event = Event(people(2), format=name, minutes=10, turn_seconds=3600).next_round()
    both_move(event)
    clock.wait(minutes=30)
    assert event.row.is_running
    heartbeats.beat(heartbeats.WEB)
    account_for_outages()
    clock.wait(seconds=1)
    assert news_for(event.pairings()[0].a.player)[0]["endsAt"] == clock.now + timedelta(seconds=599)


@pytest.mark.parametrize("name", ["swiss", "round_robin", "knockout"])
def test_a_round_that_nobody_plays_pauses_and_is_played_again(alice, name):
    alice.email = "host@example.com"
    alice.save()
    players = people(4)
    event = Event(players, alice, format=name).next_round()
    boards = [players_in(each) for each in event.pairings()]
    let_every_turn_run_out(event, event.pairings())
    assert (event.row.status, statuses(event)) == ("paused", {"active"})
    assert not any(each.result for each in event.pairings())
    assert news_for(players[0])[0]["message"].startswith("It is paused. Nobody made a move")
    assert Notice.objects.filter(player=alice, event="tournament_idle").count() == 1
    assert [each.to for each in mail.outbox] == [["host@example.com"]]
    controls.resume(event.id, alice)
    do_event_work()
    assert [players_in(each) for each in event.pairings()] == boards
    assert {news_for(each)[0]["state"] for each in players} == {"playing"}
    assert event.finish(players).places()[0] == players[0]


def test_one_move_anywhere_makes_the_others_no_shows():
    event = Event(people(4)).next_round()
    silent, other = event.pairings()
    let_every_turn_run_out(event, [silent])
    assert statuses(event) == {"active"}
    event.lose(other.a.player)
    assert set(Entry.objects.filter(status="no_show")) == {silent.a, silent.b}


def test_removing_one_entrant_does_not_make_an_idle_room_no_shows(staff):
    event = Event(people(4), staff).next_round()
    silent, other = event.pairings()
    controls.withdraw(other.a, staff, "Went home")
    let_every_turn_run_out(event, [silent])
    assert (event.row.status, statuses(event)) == ("paused", {"active", "withdrawn"})
    assert [each.result for each in event.pairings()] == ["", "0-1"]


def test_a_round_that_lapses_in_a_pause_needs_only_one_resuming(staff):
    event = Event(people(2), staff).next_round()
    controls.pause(event.id, staff, "The network is down")
    let_every_turn_run_out(event, event.pairings())
    controls.resume(event.id, staff)
    do_event_work()
    assert event.row.status in Tournament.RUNNING
    assert Game.objects.filter(status="active").count() == 1


def test_an_idle_round_that_the_rounds_clock_ends_gets_a_new_clock(clock, staff):
    event = Event(people(2), staff, format="knockout", minutes=2, turn_seconds=600).next_round()
    clock.wait(minutes=2)
    assert (event.row.status, statuses(event)) == ("paused", {"active"})
    controls.resume(event.id, staff)
    clock.wait(seconds=1)
    assert event.row.round_ends_at == clock.now + timedelta(seconds=89)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(60, 86_400), st.integers(1, 255), st.integers(1, 600), st.integers(0, 7200))
def test_a_timetable_keeps_within_its_time(left, rounds, turn_seconds, break_seconds):
    shortest = timetable.shortest_round(turn_seconds)
    fit, length, pause = timetable.plan(left, rounds, 0, shortest, break_seconds)
    assert 1 <= fit <= rounds
    assert length >= min(shortest, left)
    assert fit * length + (fit - 1) * pause <= left + 1e-6
