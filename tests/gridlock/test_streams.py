"""Streams, bots and clocks, through a real server and its real Celery."""

import pytest

from tests.support.api import refusal
from tests.support.server import wait_until
from tests.support.streams import stream


def create(player, **body):
    turn = player.post("/sandbox/create", json={"game": "ultimate", **body}).json()
    return f"/games/{turn['gameId']}"


def move(player, game, chosen=None):
    turn = player.get(f"{game}/state").json()
    body = {**(chosen or turn["validMoves"][0]), "nonce": turn["nonce"]}
    assert player.post(f"{game}/move", json=body).status_code == 200


@pytest.fixture
def player(server):
    with server.guest() as client:
        yield client


def test_a_game_against_a_bot_is_played_from_its_stream_alone(player):
    game, ids = create(player, opponent="casual", options={"variant": "classic"}), []
    with stream(player, f"{game}/stream") as events:
        for event_id, turn in events:
            ids.append(int(event_id))
            if turn["event"] == "your_turn":
                player.post(f"{game}/move", json={**turn["validMoves"][0], "nonce": turn["nonce"]})
    assert turn["event"] == "game_over"
    assert ids == list(range(len(player.get(f"{game}/replay").json()["actions"]) + 1))
    assert player.get(f"{game}/stream", headers={"Last-Event-ID": event_id}).status_code == 204


def test_a_stream_resumes_missing_nothing_and_offers_no_turn_already_played(player):
    game = create(player, opponent="self")
    for _action in range(4):
        move(player, game)
    with stream(player, f"{game}/stream?seat=0", last_event_id=1) as events:
        missed = [next(events) for _ in range(3)]
    assert [event_id for event_id, _turn in missed] == ["2", "3", "4"]
    assert [turn["event"] for _id, turn in missed] == ["waiting", "waiting", "your_turn"]
    assert [turn["turnNumber"] for _id, turn in missed] == [3, 4, 5]
    assert all(turn["events"] for _id, turn in missed)


def test_each_reader_gets_their_own_view(server, player):
    game = create(player, opponent="self")
    with (
        server.client() as stranger,
        stream(player, f"{game}/stream?seat=0") as own,
        stream(stranger, f"{game}/stream/") as public,
    ):
        next(own), next(public)
        move(player, game, {"type": "bait", "cell": 40})
        assert next(own)[1]["board"]["cells"][40] == {"seat": 0, "bait": True}
        assert next(public)[1]["board"]["cells"][40] == {"seat": 0, "suspect": True}


def test_one_stream_follows_several_games_and_resumes_them_all(player):
    games = [create(player, opponent="self") for _ in range(2)]
    ids = [game.removeprefix("/games/") for game in games]
    path = f"/games/stream?ids={','.join(ids)}"
    with stream(player, path) as events:
        assert [next(events)[1]["gameId"] for _ in ids] == ids
        move(player, games[1])
        last_id, turn = next(events)
    assert (last_id, turn["gameId"]) == ("0,1", ids[1])
    move(player, games[0])
    with stream(player, path, last_id) as events:
        assert next(events)[0] == "1,1"


def test_a_stream_leads_on_to_the_next_game_of_its_series(player):
    game = create(player, bestOf=3)
    with stream(player, f"{game}/stream") as events:
        player.post(f"{game}/resign")
        *_earlier, (_id, last) = events
    assert player.get(f"/games/{last['series']['nextGameId']}/state").json()["seat"] == 1


def test_a_change_made_by_another_process_arrives(server, player):
    game = create(player, opponent="self")
    abort = f"from matches.play.moves import abort_as_staff; abort_as_staff('{game[7:]}')"
    with stream(player, f"{game}/stream") as events:
        next(events)
        server.manage("shell", "--no-imports", "-c", abort)
        assert next(events)[1]["result"]["reason"] == "aborted"


def test_celery_runs_the_clock_to_a_forfeit(player):
    game = create(player, turnSeconds=1)
    assert wait_until(lambda: player.get(f"{game}/state").json()["result"])["reason"] == "forfeit"


def test_a_stream_is_refused_like_any_other_route(server, player):
    game = create(player)
    assert refusal(player.get("/games/nosuchgame/stream")) == (404, "not_found")
    assert refusal(player.get("/games/a%00/stream")) == (404, "not_found")
    assert refusal(player.get("/games/stream")) == (400, "malformed")
    assert refusal(player.get(f"{game}/stream?seat=1")) == (403, "not_your_seat")
    assert refusal(player.post(f"{game}/stream")) == (405, "method_not_allowed")
    with server.client("nosuchtoken") as stale:
        assert refusal(stale.get(f"{game}/stream")) == (401, "unauthenticated")


def test_a_private_games_stream_is_refused_as_if_there_were_no_game(server, player):
    game = create(player, visibility="private")
    with stream(player, f"{game}/stream") as events:
        assert next(events)[1]["seat"] == 0
        with server.guest() as other:
            replies = [other.get(f"{each}/stream?seat=0") for each in (game, "/games/nosuchgame")]
    assert refusal(replies[0]) == (404, "not_found")
    assert replies[0].content == replies[1].content


def test_the_router_reads_a_chunked_body_and_caps_it(player):
    chunks = [b'{"game": "ult', b'imate", "players": 3}']
    assert len(player.post("/sandbox/create", content=iter(chunks)).json()["players"]) == 3
    oversized = player.post("/sandbox/create", content=iter([b" " * 40_000] * 2))
    assert refusal(oversized) == (413, "too_large")


def test_a_move_is_answered_with_the_turn_that_a_read_gives(player):
    game = create(player, opponent="self", players=3)
    body = {"type": "standard", "cell": 0, "nonce": 1}

    accepted = player.post(f"{game}/move", json=body)

    assert accepted.headers["Content-Encoding"] == "gzip"
    assert accepted.json() == player.get(f"{game}/state").json()
    repeated = player.post(f"{game}/move", json=body)
    assert (refusal(repeated), repeated.json()["turn"]) == ((409, "stale_nonce"), accepted.json())
