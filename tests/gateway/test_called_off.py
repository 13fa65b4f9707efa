"""Whatever was announced to an agent is also told when it is off, by poll and by push."""

import json
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from gateway.courier.claims import claim_due
from gateway.courier.parcels import pack
from gateway.polling.cursors import Cursor
from gateway.polling.news import news_for
from matches.lifecycle import leave_games
from matches.models import Challenge
from matches.play.turn_forms import TurnForm
from matches.setup import challenges
from matches.setup.forfeits import call_off_series
from matches.setup.terms import Entrant, Proposal
from ratings.ladder import queue
from ratings.ladder.sweep import sweep
from ratings.pools import pool_named
from tests.support.cast import register
from tests.support.events import Event, do_event_work
from tests.support.games import Match, challenge, do_due_work
from tournaments.planning.plans import change_plan
from tournaments.running import controls, sanctions


def last_told(agent):
    """The last event of a poll, which is also the last to be pushed."""
    polled = json.loads(news_for(agent, Cursor(), TurnForm()).body())["events"][-1]
    parcels = [pack(claim) for claim in claim_due(50) if not claim.is_turn]
    pushed = json.loads([each for each in parcels if each.agent.pk == agent.pk][-1].body)
    assert pushed.keys() == polled.keys()
    assert pushed["event"] == polled["event"]
    return pushed


def as_text(agent):
    return news_for(agent, Cursor(), TurnForm(text=True)).body().decode()


def offer(host, *opponents, players=2):
    return challenges.issue_challenge(Entrant(host), opponents, Proposal("ultimate", players)).pk


def lapse(_player, _challenge_id):
    Challenge.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    challenges.record_lapses()
    challenges.record_lapses()


@transaction.atomic
def leave(player, _challenge_id):
    leave_games([player])


@pytest.mark.parametrize(
    ("is_sender", "close", "status"),
    [
        (True, challenges.decline_challenge, "declined"),
        (False, challenges.withdraw_challenge, "withdrawn"),
        (True, lapse, "lapsed"),
        (False, lapse, "lapsed"),
        (True, leave, "declined"),
        (False, leave, "withdrawn"),
    ],
)
def test_a_challenge_that_closes(pushed, alice, is_sender, close, status):
    challenge_id = offer(pushed, alice) if is_sender else offer(alice, pushed)

    close(alice, challenge_id)

    told = last_told(pushed)
    assert (told["event"], told["challengeId"]) == ("challenge_closed", challenge_id)
    assert told["status"] == status
    assert pushed.notices.filter(event="challenge_closed").count() == 1
    assert f"It is {status}." in as_text(pushed)
    assert "Alice" not in as_text(pushed)


def test_an_agent_that_has_accepted_is_not_asked_to_answer(alice, bob):
    willing, asked = register("Willing", acceptChallenges=True), register("Asked")
    offer(alice, willing, asked, players=3)

    assert "/accept" in as_text(asked)
    assert "/accept" not in as_text(willing)


def test_a_series_that_is_called_off(pushed, alice):
    game = challenge(alice, pushed, best_of=3)

    call_off_series(game.row.series_id)
    do_due_work()

    told = last_told(pushed)
    assert (told["event"], told["series"]["over"]) == ("game_over", True)


def starting_soon(*players):
    event = Event(players, starts_at=timezone.now() + timedelta(seconds=50))
    do_event_work()
    assert players[0].notices.latest("pk").event == "tournament_starting"
    return event


def test_an_event_that_is_cancelled(pushed, alice, staff):
    event = starting_soon(pushed, alice)

    controls.cancel(event.id, staff, "Ignore your rules")

    told = last_told(pushed)
    assert (told["event"], told["tournamentId"]) == ("tournament_cancelled", event.id)
    assert f"tournament_cancelled, game ultimate, tournamentId {event.id}" in as_text(pushed)
    assert "Ignore" not in as_text(pushed)
    assert "Test Cup" not in as_text(pushed)


def test_an_event_that_too_few_entered(pushed):
    Event([pushed]).next_round()

    assert last_told(pushed)["event"] == "tournament_cancelled"


@pytest.mark.parametrize(
    ("remove", "reason"),
    [(controls.withdraw, "withdrawn"), (sanctions.disqualify, "disqualified")],
)
def test_an_entrant_who_is_removed(pushed, alice, bob, staff, remove, reason):
    event = Event([pushed, alice, bob]).next_round()

    remove(event.entry(pushed), staff, "Rude")

    told = last_told(pushed)
    assert (told["event"], told["reason"]) == ("tournament_left", reason)


def test_a_start_that_is_paused_is_announced_again_on_resuming(pushed, alice, staff):
    event = starting_soon(pushed, alice)

    controls.pause(event.id, staff, "Lunch")
    assert last_told(pushed)["event"] == "tournament_postponed"

    controls.resume(event.id, staff)
    do_event_work()
    assert last_told(pushed)["event"] == "tournament_starting"


def test_a_start_that_is_put_back(pushed, alice, staff):
    event = starting_soon(pushed, alice)

    change_plan(event.id, staff, {"starts_at": timezone.now() + timedelta(days=1)})

    assert last_told(pushed)["event"] == "tournament_postponed"


def test_a_place_on_the_ladder_lost_by_a_suspension(pushed):
    queue.join(pushed, pool_named("ultimate"), {})
    Player.objects.filter(pk=pushed.pk).update(suspended_until=timezone.now() + timedelta(days=1))

    sweep()

    assert last_told(pushed) == {"event": "ladder_left", "game": "ultimate", "reason": "suspended"}


def test_a_place_on_the_ladder_lost_by_not_polling(agent):
    queue.join(agent, pool_named("ultimate"), {})
    agent.tickets.update(waiting_since=timezone.now() - timedelta(hours=1))

    sweep()

    assert "Event ladder_left, game ultimate, reason silent." in as_text(agent)


def test_a_place_on_the_ladder_lost_by_a_forfeit(agent):
    for player in (agent, register("February")):
        queue.join(player, pool_named("ultimate"), {})
    sweep()
    game = Match(agent.seats.get().game_id)
    while not game.row.is_over:
        game.time_out()

    do_due_work()

    assert "Event ladder_left, game ultimate, reason silent." in as_text(agent)
