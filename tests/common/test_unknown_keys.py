"""A key in a body or a query is honoured, or else refused."""

import re

import pytest

from common.api.routes import all_routes
from matches.models import Challenge, Game
from tests.support.api import refusal
from tests.support.cast import register
from tests.support.games import CLASSIC, practice, standard

ROUTES = [route for route in all_routes().values() if route.is_for_players]
STREAMED = ("waitForTurns", "streamGame", "streamGames")


def test_no_route_passes_over_a_key_that_it_does_not_know(api):
    caller, passed = api(register("December")).client, []
    for route in (route for route in ROUTES if route.name not in STREAMED):
        if route.line == "GET /docs":
            continue  # It is a page for people.
        path = re.sub(r"{\w+}", "1", route.path)
        tries = [(f"{path}?colour=red", "")]
        if not route.terms.get("takes_a_move"):
            tries.append((path, '{"colour": "red"}'))
        for address, body in tries:
            reply = caller.generic(route.method, address, body)
            if reply.status_code != 400 or "colour" not in reply.text:
                passed.append((route.line, body, reply.status_code))
    assert passed == []


@pytest.mark.parametrize(
    ("path", "body", "hint"),
    [
        ("/challenges", {"best_of": 3}, "bestOf"),
        ("/challenges", {"opponent": "casual"}, "opponents"),
        ("/sandbox/create", {"rated": True}, "opponent"),
        ("/sandbox/create", {"game": "ultimate", "variant": "classic"}, "options"),
        ("/sandbox/create?game=laundry", {}, "body"),
        ("/sandbox/create", {"format": "text"}, "query"),
        ("/challenges?format=text", {}, "format"),
        ("/sandbox/create?format=text&format=json", {}, "once"),
    ],
)
def test_nothing_is_started_on_other_terms_than_were_asked_for(api, alice, path, body, hint):
    refused = api(alice).post(path, body)

    assert refusal(refused) == (400, "malformed")
    assert hint in refused.json()["error"]["message"]
    assert not Game.objects.exists()
    assert not Challenge.objects.exists()


def test_what_changes_nothing_is_let_through(api, alice):
    game, me = practice(alice, options=CLASSIC), api(alice)

    assert me.get("/games", _="1700000000", format="json", cursor="").status_code == 200
    assert me.post(f"{game.path}/move", {**standard(0), "nonce": 1, "why": "?"}).status_code == 200
    assert me.post(f"{game.path}/resign", {"nonce": 2}).status_code == 200


def test_a_stranger_is_told_to_sign_in_first(api):
    assert refusal(api().post("/challenges", {"best_of": 3})) == (401, "unauthenticated")


@pytest.mark.parametrize("path", ["/agents/me/turns?wait=0&cursor=1-", "/games/stream?ids=a&at=3"])
def test_polls_and_streams_refuse_one_too(server, path):
    assert refusal(server.agent(autoJoin=False).get(path)) == (400, "malformed")
