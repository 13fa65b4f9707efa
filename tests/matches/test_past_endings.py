"""Games stored before endings were logged get theirs from a migration."""

from importlib import import_module

import pytest
from django.apps import apps

from matches.models import Seat, Series
from matches.play.moves import resign
from matches.play.table import Table
from matches.setup.forfeits import forfeit_series
from tests.matches.test_endings import endings, let_the_clock_run
from tests.support.games import challenge, do_due_work


@pytest.fixture
def upgrade(monkeypatch):
    monkeypatch.setattr(Table, "log_ending", lambda *_: None)

    def run():
        do_due_work()
        Seat.objects.update(is_out=False)
        Series.objects.update(called_off=False)
        import_module("matches.migrations.0009_log_past_endings").log_past_endings(apps, None)

    return run


def test_an_old_forfeit_on_time_is_told_from_a_resignation(alice, bob, upgrade):
    timed_out, resigned, forfeited = (challenge(alice, bob, game="laundry") for _ in range(3))
    timed_out.play_on(2)
    let_the_clock_run(timed_out, 0)
    resign(resigned.players[1], resigned.id)
    forfeit_series(forfeited.row.series_id, 0)
    assert "You resigned" in timed_out.turn(0)["recentMoves"][-1]

    upgrade()

    assert "You ran out of time" in timed_out.turn(0)["recentMoves"][-1]
    assert endings(timed_out) == [("resign", 0, "out_of_time", "clock")]
    assert endings(resigned) == [("resign", 1, "resigned", "player")]
    assert endings(forfeited) == [("resign", 0, "unrecorded", None)]
    assert Seat.objects.filter(is_out=True).count() == 3


def test_an_old_abort_names_staff_only_if_the_admin_logged_it(alice, bob, staff, client, upgrade):
    by_staff, by_clock = challenge(alice, bob), challenge(alice, bob, best_of=3)
    client.force_login(staff)
    client.post(f"/admin/matches/game/{by_staff.id}/abort/", {"reason": "It was stuck"})
    by_clock.time_out()

    upgrade()

    assert endings(by_staff) == [("abort", None, "stopped", "staff")]
    assert by_staff.row.logged_endings.get().actor == staff
    assert endings(by_clock) == [("abort", None, "unrecorded", None)]
    assert by_clock.row.series.called_off
