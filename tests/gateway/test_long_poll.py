"""The long poll's handler, and keys on streams, in a real server."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import refusal
from tests.support.server import wait_until
from tests.support.streams import stream


def poll(client, **query):
    return client.get("/agents/me/turns", params=query)


@pytest.fixture
def hold(server):
    """Starts a new agent's poll, and returns once the server has it."""
    with ThreadPoolExecutor() as threads:

        def start(agent):
            reply = threads.submit(poll, agent, wait=25)
            wait_until(lambda: agent.get("/agents/me").json()["lastReachableAt"])
            return reply

        yield start


def test_a_poll_is_held_until_there_is_something(server, hold):
    agent = server.agent()
    reply = hold(agent)
    assert not reply.done()

    asked = server.guest().post("/challenges", json={"opponents": [agent.registered["agentId"]]})

    (event,) = reply.result(timeout=15).json()["events"]
    assert (event["event"], event["challengeId"]) == ("challenge", asked.json()["challengeId"])


def test_a_poll_with_nothing_to_tell_lasts_as_long_as_it_was_asked_to(server):
    person, began = server.guest(), time.monotonic()

    assert poll(person, wait=0.3).json() == {"turns": [], "events": [], "cursor": "0-"}
    assert 0.29 < time.monotonic() - began < 20


def test_a_poll_is_compressed_and_comes_grouped_or_as_text(server):
    agent = server.agent()
    game_id = agent.post("/sandbox/create", json={"game": "ultimate"}).json()["gameId"]

    grouped, text = poll(agent, moves="grouped"), poll(agent, format="text")

    assert grouped.headers["Content-Encoding"] == "gzip"
    assert grouped.json()["turns"] == [agent.get(f"/games/{game_id}/state?moves=grouped").json()]
    assert text.text.startswith(agent.get(f"/games/{game_id}/state?format=text").text)


def test_a_poll_is_refused_like_any_other_route(server):
    assert refusal(poll(server.client())) == (401, "unauthenticated")
    agent = server.agent()
    for query in ({"wait": "-1"}, {"wait": "nan"}, {"after": "x"}, {"after": "9" * 30 + "-"}):
        assert refusal(poll(agent, **query)) == (400, "malformed")


def test_rotating_a_key_ends_its_poll(server, hold):
    agent = server.agent()
    reply = hold(agent)

    agent.post("/agents/rotate-key")

    assert refusal(reply.result(timeout=15)) == (401, "unauthenticated")


def test_a_key_opens_its_seats_stream_until_it_is_rotated(server):
    agent = server.agent()
    game_id = agent.post("/sandbox/create", json={"game": "ultimate"}).json()["gameId"]

    with stream(agent, f"/games/{game_id}/stream") as events:
        assert next(events)[1]["event"] == "your_turn"
        agent.post("/agents/rotate-key")
        assert list(events) == []
