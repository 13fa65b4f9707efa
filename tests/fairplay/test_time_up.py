"""A round's clock ends games that nobody chose to lose."""

import pytest

import engine
from fairplay.models import Flag, Showing
from matches.models import Game
from tests.support.clock import Clock
from tests.support.events import Event, people, players_in

pytestmark = pytest.mark.django_db


def timed_game(players):
    event = Event(players, minutes=2, turn_seconds=600, rounds_wanted=1).next_round()
    return event.game_of(players[0]), players_in(event.pairings()[0])


def test_a_loss_by_the_score_is_not_giving_up(monkeypatch):
    clock = Clock(monkeypatch)
    game, _sides = timed_game(people(2))
    while not any(engine.load(Game.objects.get().state).scores):
        game.play(game.turn(None)["toMove"][0])
    clock.wait(minutes=2)
    assert game.turn(None)["result"]["reason"] == "time_up"
    shown = Showing.objects.order_by("rank").values_list("rank", "gave_up_early", "silent_from")
    assert list(shown) == [(1, False, None), (2, False, None)]


def test_absence_that_the_rounds_clock_finds_is_not_throwing(monkeypatch):
    clock, (there, away) = Clock(monkeypatch), people(2)
    for _event in range(6):
        game, sides = timed_game([there, away])
        if sides[0] == there:
            game.play(0)
        clock.wait(minutes=2)
    assert not Flag.objects.exists()
    assert Showing.objects.filter(player=away, answered_nobody=True).count() == 6
