import codecs
import json

import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from matches.models import Action
from tests.support.api import refusal
from tests.support.games import CLASSIC, challenge, practice, standard


@pytest.fixture
def game(alice, bob):
    return challenge(alice, bob)


@pytest.fixture
def first(game, api):
    return api(game.players[0])


@pytest.fixture
def second(game, api):
    return api(game.players[1])


def test_a_move_is_answered_with_the_turn_after_it(game, first, second):
    before = first.get(f"{game.path}/state").json()
    assert before["event"] == "your_turn"

    after = first.post(f"{game.path}/move", {**standard(40), "nonce": before["nonce"]}).json()

    assert after == first.get(f"{game.path}/state/").json()
    assert (after["event"], after["nonce"]) == ("waiting", before["nonce"] + 1)
    assert "validMoves" not in after
    assert after["board"]["cells"][40] == {"seat": 0}
    assert second.get(f"{game.path}/state").json()["event"] == "your_turn"


def test_a_waiting_turn_has_the_nonce_for_the_next_move(game, second):
    nonce = second.get(f"{game.path}/state").json()["nonce"]
    game.play(0, standard(40))
    assert second.post(f"{game.path}/move", {**standard(0), "nonce": nonce}).status_code == 200


def test_anyone_else_gets_the_spectators_turn(game, api, charlie):
    for watcher in (api(), api(charlie)):
        turn = watcher.get(f"{game.path}/state").json()
        assert (turn["event"], turn["seat"], turn["nonce"]) == ("waiting", None, None)
        assert "validMoves" not in turn


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (b"{not json", (400, "malformed")),
        (b"[]", (400, "malformed")),
        (b"null", (400, "malformed")),
        (b"\xff\x00\xfe", (400, "malformed")),
        (b'{"type": "standard", "cell": NaN, "nonce": 2}', (400, "malformed")),
        (b'{"a":' * 50 + b"1" + b"}" * 50, (400, "malformed")),
        (b"[" * 5000, (400, "malformed")),
        (standard(5), (400, "malformed")),
        ({**standard(5), "nonce": "2"}, (400, "malformed")),
        ({**standard(True), "nonce": 2}, (400, "malformed")),
        ({**standard(10**30), "nonce": 2}, (400, "malformed")),
        ({**standard(5), "nonce": 1}, (409, "stale_nonce")),
        ({**standard(5), "nonce": 3}, (409, "stale_nonce")),
        ({**standard(40), "nonce": 2}, (422, "occupied")),
        ({**standard(5), "nonce": 2, "note": "x" * 65_536}, (413, "too_large")),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_refusal_changes_nothing_and_carries_the_stored_turn(game, first, body, expected):
    game.play(0, standard(40))
    game.play(1, standard(41))
    before = first.get(f"{game.path}/state").json()

    response = first.post(f"{game.path}/move", body)

    assert refusal(response) == expected
    assert response.json()["turn"] == before == first.get(f"{game.path}/state").json()


def test_the_checks_come_in_order_game_over_then_nonce_then_turn(game, first, second):
    illegal = {"type": "nonsense"}
    assert refusal(second.post(f"{game.path}/move", {**illegal, "nonce": 9}))[1] == "stale_nonce"
    assert refusal(second.post(f"{game.path}/move", {**illegal, "nonce": 1})) == (
        409,
        "not_your_turn",
    )
    first.post(f"{game.path}/resign")
    assert refusal(second.post(f"{game.path}/move", {**illegal, "nonce": 9})) == (409, "game_over")


@pytest.mark.parametrize("action", ["move", "buy", "preview", "resign", "abort"])
def test_only_a_seats_own_player_may_act_for_it(game, api, second, charlie, action):
    path = f"{game.path}/{action}"
    move = {} if action in ("resign", "abort") else {**standard(0), "nonce": 1}

    assert refusal(api().post(path, move)) == (401, "unauthenticated")
    assert refusal(api(charlie).post(path, move)) == (403, "not_your_seat")
    stolen = second.post(f"{path}?seat=0", move)
    assert refusal(stolen) == (403, "not_your_seat")
    assert stolen.json()["turn"]["seat"] == 1
    assert refusal(second.post(f"/games/nosuchgame/{action}", move)) == (404, "not_found")
    assert (game.row.action_count, game.row.status) == (0, "active")


@pytest.mark.parametrize(
    "query", ["seat=2", "seat=-1", "seat=x", "format=xml", "moves=few", "at=9"]
)
def test_a_bad_query_is_named(game, first, query):
    response = first.client.get(f"/api/v1{game.path}/state?{query}")
    assert refusal(response) == (400, "malformed")
    assert response.json()["error"]["message"].startswith(query.partition("=")[0])


@pytest.mark.parametrize(
    "content_type", ["application/x-www-form-urlencoded", "text/plain", "multipart/form-data", ""]
)
def test_the_body_is_json_whatever_it_is_labelled(game, first, content_type):
    response = first.post(f"{game.path}/move", {**standard(0), "nonce": 1}, content_type)
    assert response.status_code == 200


@pytest.mark.parametrize(
    ("mark", "encoding"), [(codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le")]
)
def test_a_body_saved_on_windows_reads_the_same(game, first, mark, encoding):
    body = mark + (json.dumps({**standard(0), "nonce": 1}) + "\r\n").encode(encoding)
    assert first.post(f"{game.path}/move", body).status_code == 200


def test_the_log_keeps_only_the_keys_that_the_rules_read(game, first):
    move = {**standard(0), "nonce": 1, "thought": "\u0000", "pay": True}
    assert first.post(f"{game.path}/move", move).status_code == 200
    assert Action.objects.get().move == standard(0)


def test_the_log_cannot_be_rewritten(game):
    game.play(0)
    with pytest.raises(IntegrityError), transaction.atomic():
        Action.objects.update(seat=1)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=6,
)
KEYS = "type cell macro direction sentences pay game options players opponent opponents bestOf"


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(body=st.dictionaries(st.sampled_from(KEYS.split()), JSON, max_size=3))
def test_no_body_gives_a_500(game, first, body):
    for path in (f"{game.path}/move", f"{game.path}/preview", "/sandbox/create", "/challenges"):
        assert first.post(path, {"nonce": 1, "type": "dictator", **body}).status_code < 500


def test_a_preview_shows_the_outcome_and_changes_nothing(game, first):
    board = first.post(f"{game.path}/preview", {"type": "mirror", "cell": 0}).json()["board"]
    assert board["cells"][0] == board["cells"][80] == {"seat": 0}
    assert game.row.action_count == 0
    push = {"type": "push", "cell": 0, "direction": "up"}
    assert refusal(first.post(f"{game.path}/preview", push)) == (422, "empty_origin")


@pytest.mark.parametrize("played", [0, 40, "all but one"])
def test_an_unpaid_move_takes_at_most_seven_statements(alice, bob, api, played):
    game = challenge(alice, bob, options=CLASSIC, best_of=3)
    if played == "all but one":
        rehearsal = challenge(alice, bob, options=CLASSIC)
        rehearsal.play_on()
        played = rehearsal.row.action_count - 1
    game.play_on(played)
    seat = played % 2
    turn, caller = game.turn(seat), api(game.players[seat])
    with CaptureQueriesContext(connection) as authentication:
        caller.get("/me")

    with CaptureQueriesContext(connection) as queries:
        moved = caller.post(f"{game.path}/move", {**turn["validMoves"][0], "nonce": turn["nonce"]})

    assert moved.status_code == 200
    statements = [query for query in queries if "SAVEPOINT" not in str(query["sql"])]
    assert len(statements) - len(authentication) <= 7


def test_moves_are_paced_after_a_burst_of_twenty(game, api, rate_limits, monkeypatch):
    monkeypatch.setattr("matches.limits.MOVES", type("Slow", (), {"per_second": 0.01, "burst": 20}))
    game.play_on(40)
    turn = game.turn(0)

    response = api(game.players[0]).post(
        f"{game.path}/move", {**turn["validMoves"][0], "nonce": turn["nonce"]}
    )

    assert refusal(response) == (429, "rate_limited")
    assert int(response["Retry-After"]) >= 1
    assert game.row.action_count == 40


def test_refused_moves_do_not_use_up_the_pace(game, first, rate_limits):
    for _attempt in range(25):
        assert first.post(f"{game.path}/move", {"type": "?", "nonce": 1}).status_code == 400
    assert first.post(f"{game.path}/move", {**standard(0), "nonce": 1}).status_code == 200


def test_in_pass_and_play_a_repeated_move_is_not_taken_for_the_next_seats(alice, api):
    game, caller = practice(alice, "self"), api(alice)
    move = {"type": "gravity", "direction": "up"}
    game.play(0, standard(40))
    game.play(1, standard(50))
    body = {**move, "nonce": game.turn(0)["nonce"]}

    after = caller.post(f"{game.path}/move", body).json()

    assert (after["seat"], after["event"]) == (1, "your_turn")
    assert refusal(caller.post(f"{game.path}/move", body)) == (409, "stale_nonce")
    assert caller.get(f"{game.path}/state", seat=0).json()["event"] == "waiting"


def test_resigning_ends_a_game_of_two(game, second):
    turn = second.post(f"{game.path}/resign").json()
    assert turn["event"] == "game_over"
    assert turn["result"] == {"ranks": [1, 2], "scores": [0, 0], "reason": "resignation"}
    assert turn["timeoutAt"] is None
    assert refusal(second.post(f"{game.path}/resign")) == (409, "game_over")


def test_a_game_of_three_goes_on_after_one_resigns(alice, bob, charlie, api):
    game = challenge(alice, bob, charlie)
    leaver = api(game.players[0])
    turn = leaver.post(f"{game.path}/resign").json()
    assert (turn["event"], turn["toMove"]) == ("waiting", [1])
    assert refusal(leaver.post(f"{game.path}/resign")) == (409, "not_your_turn")


def test_a_challenge_can_be_aborted_until_every_seat_has_acted(alice, bob, api):
    early, late = challenge(alice, bob), challenge(alice, bob)
    early.play_on(1)
    late.play_on(2)

    turn = api(alice).post(f"{early.path}/abort").json()

    assert (turn["result"]["reason"], turn["result"]["ranks"]) == ("aborted", [1, 1])
    assert "validMoves" not in early.turn(1)
    assert refusal(api(alice).post(f"{late.path}/abort")) == (409, "cannot_abort")


def test_a_practice_game_cannot_be_aborted(alice, api):
    assert refusal(api(alice).post(f"{practice(alice).path}/abort")) == (409, "cannot_abort")
