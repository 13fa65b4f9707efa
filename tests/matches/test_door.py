"""The one handler of a move: who gets in, what it counts, and what a wait or a fault costs."""

import asyncio
import json
import threading
from datetime import timedelta

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.db import OperationalError, connection, transaction
from django.urls import Resolver404, resolve
from django.utils import timezone

from common.errors import Refusal
from common.web import backlog, lanes
from matches.api import move
from matches.models import Game, WebProcess
from matches.play import clocks, turn_forms
from matches.play.arrivals import Arrivals
from matches.play.table import Table
from tests.matches.test_paid_moves import ONE_FREE_USE, PAID_EMP, out_of_free_uses
from tests.support.api import refusal, session_token
from tests.support.games import challenge, practice, standard
from tests.support.races import locked_elsewhere
from wallet.ledger.balances import balance_of
from wallet.models import Wallet

FIRST = {**standard(0), "nonce": 1}
CSRF = "a" * 32
committing = pytest.mark.django_db(transaction=True)


@pytest.fixture
def game(alice):
    return practice(alice, "self", turn_seconds=60)


@pytest.mark.parametrize("path", ["/games/{}/move", "/games/{}/buy/", "/sandbox/{}/move"])
def test_every_address_leads_here_and_none_to_a_view(game, alice, api, path):
    assert api(alice).post(path.format(game.id), FIRST).json()["actionCount"] == 1
    with pytest.raises(Resolver404):
        resolve("/api/v1" + path.format(game.id).rstrip("/"))


def test_a_cookie_needs_its_csrf_token_and_our_own_origin(game, alice, api):
    browser, path = api(), f"{game.path}/move"
    browser.client.cookies.load({"sessionid": session_token(alice), "csrftoken": CSRF})
    token = {"X-CSRFToken": CSRF}

    assert refusal(browser.post(path, FIRST)) == (403, "csrf_failed")
    foreign = token | {"Origin": "https://elsewhere.example"}
    assert refusal(browser.post(path, FIRST, headers=foreign)) == (403, "csrf_failed")
    assert browser.post(path, FIRST, headers=token).status_code == 200


@pytest.mark.parametrize(("nonce", "status"), [(1, 200), (7, 409)])
def test_a_guests_cookie_is_renewed_by_any_move(guest, api, nonce, status):
    browser, game, token = api(), practice(guest, "self"), session_token(guest)
    (session := SessionStore(token))["guest_renewed_on"] = "2020-01-01"
    session.save()
    browser.client.cookies.load({"sessionid": token, "csrftoken": CSRF})

    response = browser.post(
        f"{game.path}/move", FIRST | {"nonce": nonce}, headers={"X-CSRFToken": CSRF}
    )

    assert (response.status_code, response.cookies["sessionid"].value) == (status, token)


def test_a_host_that_is_not_ours_is_refused(game, alice, api, settings):
    settings.ALLOWED_HOSTS = ["testserver"]
    response = api(alice).post(f"{game.path}/move", FIRST, headers={"Host": "elsewhere.example"})
    assert (response.status_code, game.row.action_count) == (400, 0)


def test_a_refusal_is_judged_and_counted_once(game, alice, api, monkeypatch):
    steps, play = [], Table.play
    monkeypatch.setattr(move, "count_request", lambda *_: steps.append("counted"))
    monkeypatch.setattr(Table, "play", lambda *given: steps.append("judged") or play(*given))

    response = api(alice).post(f"{game.path}/move", {**standard(999), "nonce": 1})

    assert response.json()["turn"]["nonce"] == 1
    assert steps == ["counted", "judged"]


@committing
def test_a_database_that_fails_after_the_commit_does_not_spoil_the_reply(alice, bob, api):
    game, committed = challenge(alice, bob, best_of=3), []
    caller = api(game.players[0])

    def failing_after_the_commit(execute, sql, *rest):
        if committed:
            raise OperationalError("The database has gone.")
        if 'INSERT INTO "matches_action"' in sql:
            transaction.on_commit(lambda: committed.append(True))
        return execute(sql, *rest)

    with connection.execute_wrapper(failing_after_the_commit):
        response = caller.post(f"{game.path}/move", FIRST)

    assert committed
    assert (response.status_code, game.row.action_count) == (200, 1)


def test_a_move_whose_reply_cannot_be_made_is_not_stored(game, alice, api, monkeypatch):
    def failing(*_given):
        raise OperationalError("The database has gone.")

    monkeypatch.setattr(turn_forms, "turn_for", failing)
    response = api(alice).post(f"{game.path}/move", FIRST)
    assert (response.status_code, game.row.action_count) == (503, 0)


async def status_of(game, token, body=FIRST):
    headers = [(b"host", b"testserver"), (b"x-session-token", token.encode())]
    scope = {"method": "POST", "path": f"/api/v1{game.path}/move", "headers": headers}
    sent = asyncio.Queue()
    await move.take_move(scope, json.dumps(body).encode(), sent.put, game.id)
    return sent.get_nowait()["status"]


def test_a_callers_waiting_moves_are_bounded(game, monkeypatch):
    async def never(*_given):
        await asyncio.Event().wait()

    monkeypatch.setattr(lanes.moves, "run", never)
    monkeypatch.setattr(backlog, "MOST_HELD_BYTES", 1)

    async def send_two():
        first = asyncio.create_task(status_of(game, ""))
        await asyncio.sleep(0)
        try:
            await asyncio.wait_for(status_of(game, ""), 5)
        finally:
            first.cancel()

    with pytest.raises(Refusal, match="waiting"):
        asyncio.run(send_two())


@committing
@pytest.mark.postgres
def test_moves_that_wait_for_locks_hold_up_no_other(game, alice):
    stuck, token = [practice(alice, "self") for _ in range(12)], session_token(alice)
    paying = [out_of_free_uses(practice(alice, "self", options=ONE_FREE_USE)) for _ in range(2)]
    games = Game.objects.filter(pk__in=[each.id for each in stuck])

    async def play():
        with locked_elsewhere(games), locked_elsewhere(Wallet.objects.all()):
            moves = [status_of(each, token) for each in stuck]
            moves += [status_of(each, token, {**PAID_EMP, "nonce": 2}) for each in paying]
            waiting = asyncio.gather(*moves)
            # The same caller's moves are taken in order, so this one comes after all of those.
            assert await asyncio.wait_for(asyncio.create_task(status_of(game, token)), 30) == 200
            assert not waiting.done()
        return await waiting

    assert asyncio.run(play()) == [200] * 14
    assert balance_of(alice) == 40


@committing
@pytest.mark.postgres
@pytest.mark.parametrize("came_in_time", [True, False])
def test_a_waiting_move_holds_off_the_timeout_if_it_came_in_time(
    game, alice, monkeypatch, came_in_time
):
    """The sweep learns of the move only from the database, as it would in another process."""
    token, lane, free = session_token(alice), lanes.Lane("t", threads=1, share=1), threading.Event()
    monkeypatch.setattr(lanes, "moves", lane)
    monkeypatch.setattr(move, "arrivals", arrivals := Arrivals())

    async def run_out():
        await lanes.shared.run("", lambda: Game.objects.update(deadline=timezone.now()))
        await arrivals.report()

    async def play():
        blocking = asyncio.create_task(lane.run("", free.wait, 30))
        if not came_in_time:
            await run_out()
        moving = asyncio.create_task(status_of(game, token))
        await (run_out() if came_in_time else arrivals.report())
        timed_out = await lanes.shared.run("", clocks.record_timeout, game.id, timezone.now())
        free.set()
        await blocking
        return timed_out, await moving

    assert asyncio.run(play()) == ((False, 200) if came_in_time else (True, 409))


@pytest.mark.parametrize(("silent_seconds", "timed_out"), [(2, False), (60, True)])
def test_a_timeout_waits_for_a_stalled_process_but_not_a_dead_one(game, silent_seconds, timed_out):
    now = timezone.now()
    Game.objects.update(deadline=now)
    WebProcess.objects.create(heard_until=now - timedelta(seconds=silent_seconds), waiting={})
    assert clocks.record_timeout(game.id, now) == timed_out
