"""What the courier makes of a reply, and what the log then shows."""

import json
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from accounts.models import Agent, Notice
from common.db.locks import Busy
from gateway import deliveries, presence
from gateway.courier.claims import claim_due
from gateway.courier.parcels import TooSoon, pack
from gateway.courier.sending import _headers
from gateway.lifecycle import export_deliveries
from gateway.models import Delivery, Verdict
from matches.models import Game
from tests.support.api import refusal
from tests.support.clock import Clock
from tests.support.games import CLASSIC, challenge, do_due_work, practice, standard
from tests.support.pushes import answer, next_parcel, pass_time
from tests.support.races import locked_elsewhere

FREE, TAKEN = json.dumps(standard(1)), json.dumps(standard(0))


@pytest.fixture
def game(pushed):
    """Cell 0 is taken, and seat 1's push is due."""
    game = practice(pushed, "self", options=CLASSIC, turn_seconds=60)
    game.play(0, standard(0))
    return game


def log(api, agent, **query):
    return api(agent).get("/agents/me/deliveries", **query).json()["deliveries"]


def fail(parcel, **fields):
    return answer(parcel, b"down", 503, verdict=Verdict.HTTP_ERROR, **fields)


def seconds_to_next_try(game):
    due_at = game.row.seats.get(number=1).push_due_at
    return due_at and (due_at - timezone.now()).total_seconds()


@pytest.mark.parametrize(
    "reply", [FREE, f"\ufeff{FREE}", f"Not {TAKEN}, but\n```json\n{FREE}\n```"]
)
def test_the_move_in_a_reply_is_played(game, reply):
    assert answer(next_parcel(), reply.encode()).verdict == "played"
    assert game.row.actions.last().move == standard(1)


@pytest.mark.parametrize("again", [FREE, '{"nonce": 1, "cell": 1,\n"type": "standard"}'])
def test_the_same_move_in_two_fences_is_played(game, again):
    reply = f"```json\n{FREE}\n```\nSo, my answer:\n```\n{again}\n```"

    assert answer(next_parcel(), reply.encode()).verdict == "played"
    assert game.row.actions.last().move == standard(1)


def test_two_different_moves_are_a_fault_and_are_asked_for_again(game, api, pushed):
    answer(next_parcel(), f"```\n{FREE}\n``` or ```\n{TAKEN}\n```".encode())

    assert [line["verdict"] for line in log(api, pushed, verdict="faults")] == ["illegal"]
    assert json.loads(next_parcel().body)["error"]["code"] == "several_moves"
    assert game.row.action_count == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_reply_is_decoded_as_a_request_is(game, api, pushed, encoding):
    reply = f"\ufeffWith {pushed.api_key}:\n```{FREE}```".encode(encoding)
    assert answer(next_parcel(), reply).verdict == "played"
    assert log(api, pushed)[0]["reply"].startswith("With [hidden]:")

    body = f"\ufeff{json.dumps(game.turn(0)['validMoves'][0])}".encode(encoding)
    assert api(pushed).post(f"{game.path}/preview?seat=0", body).status_code == 200


def test_the_move_in_the_prose_is_never_played_for_an_illegal_one(game):
    reply = f"{FREE} looks good. No, wait:\n```json\n{TAKEN}\n```"

    assert answer(next_parcel(), reply.encode()).verdict == "illegal"
    assert game.row.action_count == 1


@pytest.mark.parametrize(
    "reply",
    [
        *(b"", b"{}", b'{"ok": true}', b"null", b"[]", b"<h1>Hi</h1>", b"\x00\xff\x1b[2J"),
        b'{"type": "\\ud800", "cell": NaN}',
        b'{"a":' * 500 + b"1" + b"}" * 500,
        b"```" + b"a" * 65_000,
    ],
    ids=lambda reply: repr(reply[:12]),
)
def test_a_reply_with_no_move_leaves_the_turn_to_the_api(game, reply):
    assert answer(next_parcel(), reply).verdict == "no_move"
    assert seconds_to_next_try(game) is None
    game.play(1)


def test_the_log_shows_status_type_and_first_bytes_escaped(game, api, pushed):
    answer(next_parcel(), b"<b>\x00\xff\x1b" + b"x" * 9000, content_type="text/html\udcff\x00")

    (line,) = log(api, pushed)

    assert (line["status"], line["contentType"]) == (200, "text/html?\\x00")
    assert line["reply"].startswith("<b>\\x00\\xff\\x1bxx")
    assert len(line["reply"]) < 2100
    assert line["sent"] == api(pushed).get(f"{game.path}/state").json()


def test_an_unknown_move_is_logged_with_the_rules_reason(game):
    line = answer(next_parcel(), {"type": "tele\0port", "cell": 3})

    assert line.verdict in ("illegal", "no_move")
    assert "type" in line.detail
    assert game.row.action_count == 1


def test_illegal_replies_get_three_tries_with_new_ids_on_the_same_clock(game, monkeypatch):
    deadline, parcels = game.row.deadline, []
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)  # We are never late.
    game.row.seats.update(push_owed_since=now)
    while claims := claim_due(1):
        parcels.append(pack(claims[0]))
        answer(parcels[-1], standard(0))

    bodies = [json.loads(parcel.body) for parcel in parcels]
    assert len({parcel.webhook_id for parcel in parcels}) == len(parcels) == 3
    assert ["error" in body for body in bodies] == [False, True, True]
    assert bodies[1]["error"].keys() == {"code", "message"}
    assert game.row.deadline == deadline
    game.time_out()


def test_failures_get_three_tries_under_one_id_spread_over_the_time_left(game):
    ids, waits = set(), []
    for _try in range(3):
        ids.add(fail(next_parcel()).webhook_id)
        waits.append(seconds_to_next_try(game))
        pass_time(timedelta(seconds=waits[-1] or 0))

    assert len(ids) == 1
    assert waits == [pytest.approx(5, abs=2), pytest.approx(27, abs=4), None]


def test_tries_are_spread_over_the_seats_own_bank_while_both_seats_move(alice, pushed, monkeypatch):
    clock = Clock(monkeypatch)
    game = challenge(alice, pushed, game="tactics", bank_seconds=100)
    Notice.objects.all().delete()
    clock.now += timedelta(seconds=80)  # The push is late, so only the agent gets this back.

    fail(next_parcel(), retry_after=3600)

    due = game.row.seats.get(player=pushed).push_due_at
    assert (due - timezone.now()).total_seconds() == pytest.approx(75)


@pytest.mark.parametrize(("asked", "waited"), [(20, 20), (3600, 45)])
def test_retry_after_is_honoured_while_it_leaves_time_to_move(game, asked, waited):
    fail(next_parcel(), retry_after=asked)
    assert seconds_to_next_try(game) == pytest.approx(waited, abs=4)


def test_a_410_removes_the_callback(game):
    answer(next_parcel(), status=410, verdict=Verdict.GONE)
    assert (Agent.objects.get().callback_url, seconds_to_next_try(game)) == ("", None)


def test_of_a_reply_and_a_post_one_is_applied_though_the_seat_has_a_second_action(pushed):
    game = practice(pushed, game="tactics")
    while game.turn(0)["event"] != "your_turn" or game.turn(0)["actionsRemaining"] < 2:
        game.play(game.turn(None)["toMove"][0])
    parcel, nonce = next_parcel(), game.turn(0)["nonce"]
    game.play(0)

    assert answer(parcel, game.turn(0)["validMoves"][0]).verdict == "overtaken"
    assert game.turn(0)["nonce"] == next_parcel().nonce == nonce + 1


def test_a_push_is_read_when_it_is_sent_so_a_turn_already_played_is_not(game):
    (claim,) = claim_due(1)
    game.play(1)
    assert pack(claim) is None


def test_pushes_keep_the_pace_of_other_moves(pushed, rate_limits, monkeypatch):
    monkeypatch.setattr(
        "matches.limits.PRACTICE_MOVES", type("Slow", (), {"per_second": 0.1, "burst": 1})
    )
    practice(pushed, "self").play(0)
    with pytest.raises(TooSoon):
        next_parcel()


def test_a_push_can_have_its_moves_grouped(game, api, pushed):
    api(pushed).patch("/agents/me", {"pushFormat": "grouped"})
    grouped = api(pushed).get(f"{game.path}/state", moves="grouped").json()
    assert json.loads(next_parcel().body)["validMoves"] == grouped["validMoves"]


def test_a_push_can_be_text_with_its_refusal_and_the_log_keeps_it(game, api, pushed):
    api(pushed).patch("/agents/me", {"pushFormat": "text"})
    text = api(pushed).get(f"{game.path}/state", format="text").text

    answer(next_parcel(), b'{"type": "standard", "cell": "A1"}')
    again = next_parcel()

    assert log(api, pushed)[0]["sent"] == text
    assert b"Your last reply was refused (occupied)" in again.body
    assert _headers(again)["Content-Type"] == "text/plain; charset=utf-8"
    assert answer(again, b'{"type": "standard", "cell": "B1"}').verdict == "played"
    assert game.row.actions.last().move == standard(1)


def test_news_is_pushed_as_text_too(api, pushed):
    api(pushed).patch("/agents/me", {"pushFormat": "text"})
    api(pushed).post("/agents/me/ping")
    assert next_parcel().body.startswith(b"Event ping")


def test_a_ping_is_tried_once_and_brings_back_a_turn_that_was_given_up(game, api, pushed):
    answer(next_parcel())

    queued = api(pushed).post("/agents/me/ping")

    turn, ping = map(pack, claim_due(10))
    assert (turn.game_id, ping.webhook_id) == (game.id, queued.json()["webhookId"])
    fail(ping)
    assert Notice.objects.get().push_due_at is None


def test_there_is_nothing_to_ping_without_a_callback(api, agent):
    assert refusal(api(agent).post("/agents/me/ping")) == (409, "no_callback")


def test_an_idle_callback_is_pinged_now_and_then_to_keep_it_reachable(pushed):
    Agent.objects.update(last_reachable_at=timezone.now() - timedelta(hours=7))
    presence.ping_idle_agents()
    presence.ping_idle_agents()

    assert answer(next_parcel()).verdict == "delivered"
    assert timezone.now() - Agent.objects.get().last_reachable_at < timedelta(minutes=1)


def test_the_log_hides_secrets_that_a_reply_repeats(game, api, pushed):
    Agent.objects.update(callback_token="open-sesame")
    secrets = ["open-sesame", pushed.api_key, pushed.agent.webhook_secret]

    answer(next_parcel(), " ".join(secrets).encode(), content_type="open-sesame")

    (line,) = log(api, pushed)
    assert (line["reply"], line["contentType"]) == ("[hidden] [hidden] [hidden]", "[hidden]")


def test_the_log_is_bounded_and_good_moves_do_not_push_a_fault_out(game, api, pushed, monkeypatch):
    monkeypatch.setattr("gateway.limits.DELIVERIES_KEPT", 2)
    answer(next_parcel(), standard(0))
    for _move in range(3):
        parcel = next_parcel()
        answer(parcel, json.loads(parcel.body)["validMoves"][0])

    assert [line["verdict"] for line in log(api, pushed)] == ["played", "played", "illegal"]
    assert len(log(api, pushed, verdict="faults")) == 1
    Delivery.objects.filter(is_fault=True).update(sent_at=timezone.now() - timedelta(days=8))
    deliveries.clear_old_rows()
    assert len(log(api, pushed)) == 2


def test_the_log_is_only_the_agents_own(game, api, agent):
    answer(next_parcel())
    assert log(api, agent) == []
    assert refusal(api(agent).get("/agents/me/deliveries", verdict="x")) == (400, "malformed")


def test_the_end_of_a_game_is_pushed_as_its_last_turn(game, api, pushed):
    api(pushed).post(f"{game.path}/resign")
    do_due_work()
    assert json.loads(next_parcel().body) == api(pushed).get(f"{game.path}/state").json()


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_a_reply_to_a_locked_game_gives_up_its_thread_and_is_played_later(game):
    parcel = next_parcel()
    with locked_elsewhere(Game.objects.all()), pytest.raises(Busy):
        answer(parcel, standard(1))
    assert answer(parcel, standard(1)).verdict == "played"


@pytest.mark.postgres
def test_an_export_of_the_log_keeps_no_cursor_open_between_its_pieces(game, pushed):
    fail(next_parcel())
    lines = export_deliveries(pushed)
    assert next(lines)["verdict"] == "http_error"
    with connection.cursor() as cursor:
        cursor.execute("SELECT name FROM pg_cursors")
        assert cursor.fetchall() == []
