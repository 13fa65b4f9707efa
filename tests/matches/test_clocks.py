from datetime import timedelta

import pytest
from django.utils import timezone

from common.models import Heartbeat
from matches import tasks
from matches.models import Game, Seat
from matches.play import clocks, outages
from matches.setup.practice import resign_abandoned_games
from tests.support.games import challenge, do_due_work, practice, standard


@pytest.fixture
def game(alice, bob):
    game = challenge(alice, bob)
    game.play_on(2)
    return game


def seconds_left(game):
    return (game.row.deadline - timezone.now()).total_seconds()


def test_a_turn_has_sixty_seconds_unless_the_match_says_otherwise(alice, bob):
    assert 50 < seconds_left(challenge(alice, bob)) <= 60
    assert 3590 < seconds_left(challenge(alice, bob, turn_seconds=3600)) <= 3600


def test_a_person_has_no_clock_in_practice_unless_they_ask(alice):
    assert practice(alice).turn(0)["timeoutAt"] is None
    assert 0 < seconds_left(practice(alice, turn_seconds=30)) <= 30


def test_a_house_bot_is_never_timed_out(alice):
    game = practice(alice, turn_seconds=30)
    game.play(0)
    assert game.row.deadline is None
    do_due_work()
    assert game.row.deadline is not None


def test_a_timeout_passes_the_turn_and_raises_the_nonce(game):
    nonce, deadline = game.turn(0)["nonce"], game.row.deadline
    game.time_out()
    assert (game.turn(0)["nonce"], game.turn(0)["toMove"]) == (nonce + 1, [1])
    assert game.row.deadline > deadline


def test_a_timeout_is_not_recorded_early_or_twice(game):
    deadline = game.row.deadline
    assert not clocks.record_timeout(game.id, deadline - timedelta(seconds=1))
    assert clocks.record_timeout(game.id, deadline)
    assert not clocks.record_timeout(game.id, deadline)


def test_a_late_move_counts_until_its_timeout_is_recorded(game):
    Game.objects.update(deadline=timezone.now() - timedelta(seconds=5))
    game.play(0, standard(40))
    assert game.row.action_count == 3


def test_three_strikes_in_a_row_forfeit_the_game(game, api):
    for _strike in range(2):
        game.time_out()
        game.play(1)
    game.time_out()
    assert (game.row.result["reason"], game.row.result["ranks"]) == ("forfeit", [2, 1])
    actions = api().get(f"{game.path}/replay").json()["actions"]
    assert actions[-2:] == [
        {"seat": 0, "timeout": True, "seconds": 60},
        {"seat": 0, "resign": True},
    ]


def test_a_move_clears_the_strikes(game):
    for moves_in_time in (False, False, True, False, False):
        game.play(0) if moves_in_time else game.time_out()
        game.play(1)
    assert game.row.status == "active"


@pytest.mark.parametrize("played", [0, 1])
def test_a_missed_first_turn_aborts_a_challenge(alice, bob, played):
    game = challenge(alice, bob)
    game.play_on(played)
    game.time_out()
    assert (game.row.status, game.row.result["ranks"]) == ("aborted", [1, 1])


def test_a_missed_first_turn_in_practice_is_only_a_timeout(alice):
    game = practice(alice, turn_seconds=5)
    game.time_out()
    assert (game.row.status, game.row.action_count) == ("active", 1)


def test_a_third_player_leaving_does_not_restart_the_movers_clock(alice, bob, charlie, api):
    game = challenge(alice, bob, charlie)
    deadline = game.row.deadline
    api(game.players[2]).post(f"{game.path}/resign")
    assert game.row.deadline == deadline


@pytest.fixture
def web_beats_at(monkeypatch):
    def beat(moment):
        now = max(timezone.now(), moment)
        monkeypatch.setattr(timezone, "now", lambda: now)
        Heartbeat.objects.update_or_create(name="web", defaults={"at": moment})

    return beat


def test_an_outage_is_added_to_every_running_clock_before_any_timeout(game, web_beats_at):
    deadline = game.row.deadline
    web_beats_at(deadline - timedelta(seconds=10))
    outages.account_for_outages()

    web_beats_at(deadline + timedelta(seconds=110))
    as_of = outages.account_for_outages()

    assert game.row.deadline == deadline + timedelta(seconds=120)
    assert clocks.overdue_games(as_of) == []
    outages.account_for_outages()
    assert game.row.deadline == deadline + timedelta(seconds=120)


def test_nobody_is_timed_out_while_the_web_is_down(game, web_beats_at):
    web_beats_at(timezone.now() - timedelta(seconds=30))
    Game.objects.update(deadline=timezone.now() - timedelta(seconds=20))
    assert clocks.overdue_games(outages.account_for_outages()) == []


def test_the_sweep_finds_whatever_is_due(game, alice, bob, api, monkeypatch, web_beats_at):
    thinking, ended = practice(alice), challenge(alice, bob)
    thinking.play(0)
    api(alice).post(f"{ended.path}/resign")
    for seconds in (-1, 1):
        web_beats_at(game.row.deadline + timedelta(seconds=seconds))
        outages.account_for_outages()
    monkeypatch.setattr(tasks, "nudge", lambda name, *args: tasks.sweep.app.tasks[name](*args))

    tasks.sweep()

    assert (game.row.action_count, thinking.row.action_count) == (3, 2)
    assert ended.row.series.finished_at is not None


@pytest.mark.parametrize(("opponent", "players"), [("random", 2), ("self", 3)])
def test_a_practice_game_left_for_a_week_is_resigned_and_kept(alice, opponent, players):
    left, recent = practice(alice, opponent, players=players), practice(alice)
    for game, days in ((left, 7.1), (recent, 6.9)):
        since = timezone.now() - timedelta(days=days)
        Seat.objects.filter(game=game.id, number=0).update(awaited_since=since)

    resign_abandoned_games()

    assert (left.row.result["reason"], left.row.result["ranks"][0]) == ("resignation", players)
    assert recent.row.status == "active"
