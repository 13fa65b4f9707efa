"""Each example plays a whole game on a real server."""

import re
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx
import pytest

from tests.support.models import endpoint
from tests.support.outsiders import bare_environment, needs, run
from tests.support.server import ROOT, wait_until
from toolkit.signing import new_secret, signed_headers

TSX = ROOT / "node_modules" / "tsx" / "dist" / "loader.mjs"


def command_for(example):
    path = ROOT / "examples" / example
    if path.suffix == ".py":
        return [sys.executable, "-S", path]  # -S leaves it only the standard library.
    if path.suffix == ".sh":
        needs("curl", "jq")
        return ["sh", path]
    needs("node")
    if not TSX.exists():
        pytest.skip("needs tsx: run `npm ci`")
    return ["node", "--import", TSX.as_uri(), path]


def own_actions(server, game_id):
    """Of a game that is over, and in which seat 0 never ran out of time."""
    with server.client() as anyone:
        replay = anyone.get(f"/games/{game_id}/replay").raise_for_status().json()
    own = [action for action in replay["actions"] if action["seat"] == 0]
    assert all("move" in action for action in own)
    return own


def actions_of_the_game_in(server, printed):
    assert "Game over:" in printed
    assert "Refused" not in printed
    return own_actions(server, re.search(r"Watch at \S+/games/(\S+)", printed)[1])


@pytest.mark.parametrize("example", ["python/agent.py", "typescript/agent.mts", "curl/agent.sh"])
def test_a_polling_agent_registers_and_plays_a_game(server, example):
    printed = run(command_for(example), GRIDLOCK_URL=server.url)
    assert "GRIDLOCK_API_KEY=glk_" in printed
    assert len(actions_of_the_game_in(server, printed)) > 2


@contextmanager
def listening(example, secret):
    env = bare_environment(GRIDLOCK_WEBHOOK_SECRET=secret)
    command = [*command_for(example), "0"]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as webhook:
        try:
            yield webhook.stdout.readline().split()[-1]
        finally:
            webhook.kill()


@pytest.mark.parametrize("example", ["python/webhook.py", "typescript/webhook.mts"])
def test_a_webhook_plays_a_game_and_refuses_what_is_not_signed(server, example):
    agent = server.agent(autoJoin=False)
    secret, now, body = agent.registered["webhookSecret"], int(time.time()), b'{"event": "ping"}'
    with listening(example, secret) as url, httpx.Client(trust_env=False, timeout=30) as forger:
        agent.patch("/agents/me", json={"callbackUrl": url}).raise_for_status()
        game_id = agent.post("/sandbox/create").json()["gameId"]
        wait_until(lambda: agent.get(f"/games/{game_id}/replay").is_success or time.sleep(0.3), 200)
        agent.patch("/agents/me", json={"callbackUrl": None})
        attempts = [
            signed_headers(secret, "msg_1", now, body),
            signed_headers(new_secret(), "msg_1", now, body),
            signed_headers(secret, "msg_1", now - 3600, body),
            signed_headers(secret, "msg_1", now, body + b" "),
            {},
        ]
        statuses = [forger.post(url, content=body, headers=each).status_code for each in attempts]
    assert statuses == [200, 401, 401, 401, 401]
    assert len(own_actions(server, game_id)) > 2


LLM_AGENT = ROOT / "examples" / "python" / "llm_agent.py"


def settings_for(url):
    model = {"OPENAI_BASE_URL": url, "OPENAI_MODEL": "m", "OPENAI_API_KEY": "k"}
    return {"PYTHONPATH": str(ROOT), **model}


def test_a_language_model_plays_a_game_and_is_told_of_its_refusals(server):
    with endpoint('Perhaps {"buy": []}, but no: {"buy": ["moon"]}', "Hm.") as (url, asked):
        printed = run([sys.executable, LLM_AGENT], GRIDLOCK_URL=server.url, **settings_for(url))
    assert printed.count("Refused") == 2
    assert len(own_actions(server, re.search(r"/games/(\S+)", printed)[1])) == len(asked) - 2
    assert "The shop sells only" in asked[1]["messages"][-1]["content"]


def test_the_language_models_agent_has_no_default_host(server):
    assert run(command_for("python/llm_agent.py"), status=1, GRIDLOCK_URL=server.url) == ""
