import json
from datetime import UTC, datetime

import pytest

import engine
from common.web.rate_limits import Rate
from matches.models import Game
from matches.replay import export
from tests.support.api import Api, refusal
from tests.support.cast import register
from tests.support.rated import beat, seated


def lines(**query):
    reply = Api().get("/games/export", **query)
    assert reply["Content-Type"] == "application/x-ndjson"
    return [json.loads(line) for line in reply.getvalue().splitlines()]


@pytest.fixture
def ids(alice, bob):
    """Three finished games, of which the last two ended at the same instant, and one in play."""
    agent = register("Thinker", version="v1")
    played = [beat(agent, bob, 2), beat(alice, bob, rated=False), beat(alice, bob, game="laundry")]
    ids = [series.games.get().pk for series in played]
    for game_id, day in zip(ids, (1, 5, 5), strict=True):
        Game.objects.filter(pk=game_id).update(ended_at=datetime(2026, 3, day, tzinfo=UTC))
    seated(alice, bob)
    return ids


def test_a_line_is_a_replay_with_its_date_versions_and_ratings(ids):
    line = lines()[0]
    assert Api().get(f"/games/{ids[0]}/replay").json().items() <= line.items()
    assert (line["endedAt"], line["rated"]) == ("2026-03-01T00:00:00Z", True)
    assert [seat.get("version") for seat in line["seats"]] == ["v1", None]
    assert all(seat["rating"] for seat in line["seats"])
    assert list(engine.replay(line).result.ranks) == [1, 2]


def test_a_client_that_accepts_only_text_gets_the_same_lines(ids, client):
    reply = client.get("/api/v1/games/export", headers={"Accept": "text/plain"})
    assert reply["Content-Type"] == "text/plain; charset=utf-8"
    assert [json.loads(line) for line in reply.getvalue().splitlines()] == lines()


def test_it_resumes_after_any_line(ids, monkeypatch):
    monkeypatch.setattr(export, "IDS_AT_ONCE", 2)
    whole = lines()
    assert sorted(line["gameId"] for line in whole) == sorted(ids)
    for number, line in enumerate(whole, 1):
        assert lines(after=line["gameId"]) == whole[number:]


def test_it_and_the_lists_take_the_same_filters(ids, alice):
    for query, wanted in [
        ({"game": "laundry"}, [2]),
        ({"player": "Thinker"}, [0]),
        ({"rated": "false"}, [1]),
        ({"since": "2026-03-05"}, [1, 2]),
        ({"since": "2026-03-01T01:00:00+02:00"}, [0, 1, 2]),
        ({"player": alice.pk, "rated": "true", "game": "ultimate"}, []),
    ]:
        listed = Api().get("/games", status="finished", **query).json()["games"]
        for games in (lines(**query), listed):
            assert {game["gameId"] for game in games} == {ids[each] for each in wanted}, query
    assert len(Api().get("/games/active", since="2999-01-01").json()["games"]) == 1


@pytest.mark.parametrize(
    "query",
    [
        {"game": "go"},
        {"rated": "1"},
        {"since": "then"},
        {"since": "0001-01-01T00:00+05"},
        {"after": "x"},
    ],
)
def test_a_bad_filter_is_refused_before_anything_is_sent(db, query):
    assert refusal(Api().get("/games/export", **query)) == (400, "malformed")


def test_a_caller_may_start_only_so_many(alice, settings, monkeypatch):
    settings.GRIDLOCK_RATE_LIMITS = True
    monkeypatch.setattr("matches.limits.EXPORTS", Rate(per_second=1e-6, burst=2))
    assert [Api(alice).get("/games/export").status_code for _ in range(3)] == [200, 200, 429]


def test_a_real_server_streams_it_and_a_broken_download_resumes(server):
    me = server.agent(autoJoin=False)
    for _game in range(3):
        terms = {"game": "laundry", "opponent": "self"}
        game_id = me.post("/sandbox/create", json=terms).json()["gameId"]
        me.post(f"/games/{game_id}/resign?seat=0").raise_for_status()
    query = {"player": me.registered["agentId"]}
    with server.client() as anyone:
        whole = anyone.get("/games/export", params=query).text.splitlines()
        with anyone.stream("GET", "/games/export", params=query) as broken:
            assert "Content-Length" not in broken.headers
            first = next(broken.iter_lines())
        rest = anyone.get("/games/export", params=query | {"after": json.loads(first)["gameId"]})
    assert len(whole) == 3
    assert [first, *rest.text.splitlines()] == whole
