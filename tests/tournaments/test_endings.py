"""A game that an event ends logs why, and who did it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from matches.play.moves import abort_as_staff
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


def test_a_match_that_staff_stop_is_scored_and_so_is_not_said_to_be_called_off(client):
    players = people(2)
    event = Event(players).next_round()
    game = event.game_of(players[0])
    abort_as_staff(game.id)
    do_event_work()

    assert endings(game) == [("abort", None, "stopped", "staff")]
    assert event.pairing_of(players[0]).result == "draw"
    assert not game.turn(None)["series"]["calledOff"]
    assert "counts as a draw" in client.get(game.path).text
