"""An event's games start by themselves, before anybody's phone has opened them."""

from datetime import timedelta

import pytest

from gateway.agents import register_agent
from tests.support.clock import Clock
from tests.support.events import Event, people

pytestmark = pytest.mark.django_db


def test_each_person_has_longer_for_their_first_turn_only(monkeypatch):
    clock, players = Clock(monkeypatch), people(2)
    game = Event(players, turn_seconds=20).next_round().game_of(players[0])
    for turn, seconds in enumerate([30, 30, 20, 20]):
        assert game.row.deadline == clock.now + timedelta(seconds=seconds)
        game.play(turn % 2)


def test_a_missed_first_turn_earns_no_second_grace(monkeypatch):
    clock, players = Clock(monkeypatch), people(2)
    game = Event(players, turn_seconds=20).next_round().game_of(players[0])
    game.time_out()
    game.play(1)
    assert game.row.deadline == clock.now + timedelta(seconds=20)


def test_an_agent_has_its_usual_time(monkeypatch):
    clock = Clock(monkeypatch)
    agents = [register_agent(name, {}).agent.player for name in ("One", "Two")]
    game = Event(agents, turn_seconds=20).next_round().game_of(agents[0])
    assert game.row.deadline == clock.now + timedelta(seconds=20)


def test_a_no_show_earns_no_draw_by_the_grace(monkeypatch):
    clock, players = Clock(monkeypatch), people(2)
    event = Event(players, turn_seconds=20, minutes=1, rounds_wanted=1).next_round()
    game = event.game_of(players[0])
    clock.wait(seconds=35)
    game.play(0)
    clock.go_to(event.row.round_ends_at)
    assert event.places() == [game.players[0]]
