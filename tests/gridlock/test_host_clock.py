"""The host's clock may jump either way. A turn, a break and a wait last their length."""

from datetime import timedelta

import pytest
from celery.utils.imports import symbol_by_name
from django.utils import timezone

from accounts.models import Notice
from accounts.notices import notify
from common.background import heartbeats
from gridlock.celery import app
from matches import tasks
from matches.bots.shares import next_turns
from matches.models import Seat
from ratings.ladder.sweep import sweep as sweep_ladder
from ratings.models import Ticket
from tests.support.cast import register
from tests.support.events import Event
from tests.support.games import challenge, practice
from tournaments.running.steps import due_tournaments

HOUR = 3600


class Host:
    """Its clock stands still until a test moves it."""

    def __init__(self):
        self.now = timezone.now()

    def jump(self, seconds):
        self.now += timedelta(seconds=seconds)

    def run(self, seconds=0, *, web=True):
        """The web beats and the sweep runs, at once and then every two seconds."""
        for step in [0] + [2] * (seconds // 2):
            self.jump(step)
            if web:
                heartbeats.beat(heartbeats.WEB)
            tasks.sweep()

    def seconds_left(self, game):
        return (game.row.deadline - self.now).total_seconds()


@pytest.fixture
def host(db, monkeypatch):
    def only_timeouts(name, *args):
        if name == tasks.record_timeout.name:
            tasks.record_timeout(*args)

    host = Host()
    monkeypatch.setattr(timezone, "now", lambda: host.now)
    monkeypatch.setattr(tasks, "nudge", only_timeouts)
    host.run()
    return host


@pytest.fixture
def start(alice, bob):
    def under_way(turn_seconds):
        game = challenge(alice, bob, turn_seconds=turn_seconds)
        game.play_on(2)
        return game

    return under_way


@pytest.mark.parametrize("jump", [-HOUR, -10, 10, HOUR])
def test_a_turn_under_way_keeps_the_time_that_it_had(host, start, jump):
    game = start(20)
    host.run(14)

    host.jump(jump)
    host.run(4)

    assert (host.seconds_left(game), game.row.action_count) == (2, 2)
    host.run(2)
    assert game.row.action_count == 3


@pytest.mark.parametrize("jump", [-HOUR, -10, 10, HOUR])
@pytest.mark.parametrize("sweeps_first", [True, False])
def test_a_turn_begun_after_the_jump_lasts_its_length(host, start, jump, sweeps_first):
    host.jump(jump)
    if sweeps_first:
        host.run()
    game = start(20)

    host.run(18)
    assert game.row.action_count == 2
    host.run(2)
    assert game.row.action_count == 3


def test_workers_that_restart_before_the_web_time_nobody_out(host, start):
    host.jump(-HOUR)
    game = start(4)
    host.run(8, web=False)
    assert game.row.action_count == 2


def test_a_timeout_queued_before_the_clock_went_back_spares_the_next_turn(host, start):
    as_of = host.now
    host.jump(-HOUR)
    game = start(600)
    tasks.record_timeout(game.id, as_of.isoformat())
    assert game.row.action_count == 2


def test_bots_and_pushes_stay_due_when_the_clock_goes_back(host, alice):
    agent = register("Pushed", callbackUrl="https://agent.example/turns")
    Notice.objects.all().delete()
    notify([agent], "ping")
    practice(alice).play(0)
    practice(agent)

    host.jump(-HOUR)
    host.run()

    assert len(next_turns()) == 1
    seat = Seat.objects.get(player=agent)
    assert (seat.push_due_at, seat.push_owed_since) == (host.now, host.now)
    assert Notice.objects.get().push_due_at == host.now


def test_a_break_lasts_its_length_and_a_start_keeps_its_date(host, alice, bob, charlie):
    running = Event([alice, bob, charlie], break_seconds=60).next_round()
    running.finish_round([alice, bob, charlie])
    planned = Event()
    starts_at = planned.row.starts_at
    host.run(10)

    host.jump(-HOUR)
    host.run()

    assert running.row.next_round_at == host.now + timedelta(seconds=50)
    assert planned.row.next_round_at == starts_at
    host.jump(50)
    assert running.id in due_tournaments()


def test_a_person_who_left_the_ladder_is_not_paired_an_hour_later(host, api, alice, bob):
    api(alice).post("/ladder/join", {"game": "ultimate"})
    host.jump(-HOUR)
    host.run(20)

    api(bob).post("/ladder/join", {"game": "ultimate"})

    assert sweep_ladder() == 0


def test_an_agent_keeps_its_place_on_the_ladder_when_the_clock_leaps_ahead(host, api):
    api(register("Poller")).post("/ladder/join", {"game": "ultimate"})
    host.jump(HOUR)
    sweep_ladder()
    host.run()
    sweep_ladder()
    assert Ticket.objects.count() == 1


def test_a_process_that_died_before_the_clock_went_back_is_not_alive(host):
    heartbeats.beat(heartbeats.COURIER)
    host.jump(-HOUR)
    assert not heartbeats.is_alive(heartbeats.COURIER)


def test_beat_goes_on_when_the_clock_goes_back(monkeypatch):
    host, sent = Host(), []
    monkeypatch.setattr(app, "now", lambda: host.now)
    beat = symbol_by_name(app.conf.beat_scheduler)(app, max_interval=1)
    beat.producer = None
    monkeypatch.setattr(beat, "apply_entry", lambda entry, producer: sent.append(entry.name))
    beat.tick()

    host.jump(-HOUR)
    for _tick in range(30):
        beat.tick()
        host.jump(0.1)

    assert "sweep" in sent


def test_beat_sleeps_until_a_task_is_due(monkeypatch):
    host, sent = Host(), []
    monkeypatch.setattr(app, "now", lambda: host.now)
    beat = symbol_by_name(app.conf.beat_scheduler)(app, max_interval=1)
    beat.producer = None
    monkeypatch.setattr(beat, "apply_entry", lambda entry, producer: sent.append(entry.name))

    for _tick in range(30):
        host.jump(max(beat.tick(), 0) + 0.0001)

    assert sent.count("sweep") >= 3
