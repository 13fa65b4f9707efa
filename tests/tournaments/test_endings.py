"""A game that an event ends logs why, and who did it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from matches.models import Series
from matches.play.moves import abort_as_staff, resign
from portal.account.deletion import delete_account
from tests.matches.test_endings import endings
from tests.support.events import Event, do_event_work, people
from tournaments.entering import entries
from tournaments.running import controls, sanctions

pytestmark = pytest.mark.django_db


def suspend(event, player, _staff):
    Player.objects.filter(pk=player.pk).update(suspended_until=timezone.now() + timedelta(days=1))
    entries.leave(event.id, player)


ACTS = {
    ("withdrawn", "player"): lambda event, player, _staff: entries.leave(event.id, player),
    ("withdrawn", "organiser"): lambda event, player, _staff: controls.withdraw(
        event.entry(player), event.row.organiser, "Asked to"
    ),
    ("disqualified", "staff"): lambda event, player, staff: sanctions.disqualify(
        event.entry(player), staff, "Threw games"
    ),
    ("suspended", "staff"): suspend,
    ("deleted", "player"): lambda _event, player, _staff: delete_account(player),
}


@pytest.mark.parametrize(("cause", "by"), ACTS)
def test_whoever_is_taken_out_loses_their_game_for_that_cause(cause, by, staff):
    players = people(2)
    event = Event(players).next_round()
    game = event.game_of(players[0])

    ACTS[cause, by](event, game.players[0], staff)

    logged = game.row.logged_endings.get()
    assert (logged.seat, logged.cause, logged.by) == (0, cause, by)
    actors = {"disqualified": staff, "withdrawn": event.row.organiser if by != "player" else None}
    assert logged.actor == actors.get(cause)
    assert "suspended" not in str(game.turn(None))
    assert "resign" not in game.turn(None)["recentMoves"][-1]


@pytest.mark.parametrize("playoff_size", [0, 4])
def test_a_match_whose_first_game_staff_stop_is_no_draw_and_starts_again(playoff_size, client):
    players = people(2)
    event = Event(players, playoff_size=playoff_size, prizes=[10]).next_round()
    if playoff_size:
        event.finish_round(players).next_round()
    game = event.game_of(players[0])
    abort_as_staff(game.id)
    assert game.turn(None)["series"]["calledOff"]
    assert entries.may_leave(event.row, event.entry(players[1]))
    do_event_work()

    assert endings(game) == [("abort", None, "stopped", "staff")]
    assert (event.pairing_of(players[0]).result, event.places()) == ("", [])
    again = event.game_of(players[0])
    assert (again.row.status, again.players) == ("active", game.players)
    assert client.get(game.path).status_code == 200
    assert event.finish(players[::-1]).places()[0] == players[1]


def test_a_stopped_match_waits_out_a_pause_and_is_a_walkover_if_one_has_left(staff):
    stays, goes = players = people(2)
    event = Event(players).next_round()
    controls.pause(event.id, staff, "A fault")
    abort_as_staff(event.game_of(stays).id)
    entries.leave(event.id, goes)
    do_event_work()
    assert event.pairing_of(stays).series is None
    controls.resume(event.id, staff)
    do_event_work()
    assert event.table()[stays].points == 3


def test_the_games_already_finished_decide_a_match_that_staff_stop_later():
    leader, other = players = people(2)
    event = Event(players, best_of=3).next_round()
    resign(other, event.game_of(other).id)
    do_event_work()
    game = event.game_of(other)
    abort_as_staff(game.id)
    do_event_work()

    assert not game.turn(None)["series"]["calledOff"]
    assert event.places() == [leader, other]


def test_a_stopped_match_that_was_stored_as_a_draw_is_not_said_to_be_called_off():
    game = Event(players := people(2)).next_round().game_of(players[0])
    abort_as_staff(game.id)
    Series.objects.update(finished_at=timezone.now())
    assert not game.turn(None)["series"]["calledOff"]
