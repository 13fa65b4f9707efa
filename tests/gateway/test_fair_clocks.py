"""Our delay is never the player's loss, and nobody else's delay is made up for."""

import asyncio
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import connection
from django.utils import timezone

from common.db.locks import Busy
from gateway.courier import claims, courier
from gateway.courier.claims import claim_due
from gateway.courier.parcels import pack
from gateway.models import Delivery, Verdict
from matches.models import Game
from matches.play import clocks
from matches.play.table import Table
from tests.support.callbacks import callback, on_turns
from tests.support.cast import register
from tests.support.games import CLASSIC, practice
from tests.support.pushes import answer, next_parcel, pass_time
from tests.support.races import locked_elsewhere
from tests.support.server import wait_until

MINUTE = timedelta(seconds=60)
A_WHOLE_TURN = pytest.approx(60, abs=5)


@pytest.fixture
def game(pushed):
    return practice(pushed, options=CLASSIC, turn_seconds=60)


def seconds_left(game):
    return (game.row.deadline - timezone.now()).total_seconds()


def sweep(game):
    return clocks.record_timeout(game.id, timezone.now())


def test_a_courier_that_stalls_past_the_deadline_costs_no_strike(game):
    pass_time(2 * MINUTE)

    assert not sweep(game)
    assert (game.turn(0)["players"][0]["strikes"], seconds_left(game)) == (0, A_WHOLE_TURN)
    assert (next_parcel().deadline, seconds_left(game)) == (game.row.deadline, A_WHOLE_TURN)


def test_a_late_push_carries_an_extended_deadline(game):
    pass_time(MINUTE / 2)
    assert (next_parcel().deadline, seconds_left(game)) == (game.row.deadline, A_WHOLE_TURN)


def test_a_courier_that_dies_holding_a_push_costs_no_time_and_no_try(game):
    lost = next_parcel()
    assert claim_due(1) == []
    pass_time(MINUTE / 2)

    again = next_parcel()

    assert (again.webhook_id, again.attempt, seconds_left(game)) == (
        lost.webhook_id,
        1,
        A_WHOLE_TURN,
    )
    assert claims.renew([lost.claim, again.claim]) == {lost.claim}
    assert not claims.release(lost.claim)


def test_a_lease_is_renewed_while_it_is_held(game):
    (claim,) = claim_due(1)
    pass_time(timedelta(seconds=4))
    claims.renew([claim])
    pass_time(timedelta(seconds=2))

    assert claim_due(1) == []


def test_a_push_that_was_sent_on_time_and_not_answered_is_a_strike(game):
    parcel = next_parcel()
    pass_time(MINUTE + timedelta(seconds=10))
    claims.renew([parcel.claim])
    assert not sweep(game)
    assert seconds_left(game) < 0

    answer(parcel, status=None, verdict=Verdict.TIMEOUT)

    assert sweep(game)
    assert game.turn(0)["players"][0]["strikes"] == 1


def test_a_try_that_we_spoiled_is_given_back(game):
    parcel = next_parcel()
    pass_time(MINUTE)

    answer(parcel, status=None, verdict=Verdict.INTERRUPTED, sent_at=timezone.now() - MINUTE)

    assert (next_parcel().attempt, seconds_left(game)) == (1, A_WHOLE_TURN)


def test_a_courier_that_keeps_failing_costs_no_strike_and_pauses_between_tries(game):
    for _try in range(4):
        line = answer(next_parcel(), status=None, verdict=Verdict.INTERRUPTED)
        assert game.row.seats.get(number=0).push_due_at >= line.sent_at + timedelta(seconds=1)
        pass_time(2 * MINUTE)
        assert not sweep(game)

    assert (next_parcel().attempt, seconds_left(game)) == (1, A_WHOLE_TURN)


def test_waiting_behind_the_agents_own_cap_is_not_our_delay(game):
    (claim,) = claim_due(1)
    pass_time(MINUTE / 2)

    pack(claim, queued=MINUTE / 2)

    assert seconds_left(game) == pytest.approx(30, abs=5)


def test_two_seats_that_share_a_clock_are_made_up_for_once(pushed):
    game = practice(pushed, "self", game="tactics", turn_seconds=60)
    game.row.seats.update(push_owed_since=timezone.now() + MINUTE / 2)
    pass_time(MINUTE * 3 / 4)
    game.row.seats.update(push_due_at=timezone.now())

    assert len([pack(claim) for claim in claim_due(2)]) == 2
    assert seconds_left(game) == pytest.approx(30, abs=5)


def test_one_seats_move_leaves_the_other_seats_lease_alone(pushed):
    game = practice(pushed, "self", game="tactics")
    table = Table.lock(game.id)
    second = next(claim for claim in claim_due(2) if claim.pk == table.seats[1].pk)

    table.play(table.seats[0], game.turn(0)["validMoves"][0])
    table.save()

    assert claims.renew([second]) == set()


def test_a_turn_whose_callback_is_gone_runs_out_like_any_other(game, api, pushed):
    api(pushed).patch("/agents/me", {"callbackUrl": None})
    assert next_parcel() is None
    game.time_out()


@pytest.mark.django_db(transaction=True)
def test_past_its_cap_an_agents_turns_wait_and_the_log_says_so(monkeypatch):
    async def run_until(condition):
        async with courier.running():
            await asyncio.to_thread(wait_until, condition)

    monkeypatch.setattr("gateway.limits.MOST_TURNS_OPEN_PER_AGENT", 1)
    with callback(on_turns(lambda push: push.hang())) as hook:
        agent = register("December", callbackUrl=hook.url)
        held, behind = (practice(agent, options=CLASSIC, turn_seconds=s) for s in (60, 1))

        asyncio.run(run_until(lambda: exists(Delivery.objects.filter(verdict="busy"))))

    assert [push.body["gameId"] for push in hook.turns()] == [held.id]
    behind.time_out()
    assert [claim.game_id for claim in claim_due(10) if claim.is_turn] == [held.id]


def exists(rows):
    try:
        return rows.exists()
    finally:
        connection.close()


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_a_late_push_of_a_locked_game_gives_up_its_thread_and_is_made_up_for_later(game):
    pass_time(MINUTE / 2)
    (claim,) = claim_due(1)
    with locked_elsewhere(Game.objects.all()), pytest.raises(Busy):
        pack(claim)
    assert (pack(claim).deadline, seconds_left(game)) == (game.row.deadline, A_WHOLE_TURN)


@pytest.mark.django_db
def test_the_courier_comes_back_to_work_that_found_a_lock_taken():
    async def carry():
        return await courier.Courier(None)._at_pace(Mock(side_effect=[Busy, "packed"]))

    assert asyncio.run(carry()) == "packed"
