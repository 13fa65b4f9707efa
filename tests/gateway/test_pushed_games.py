"""The courier in a real server, against callbacks on loopback."""

import signal
import subprocess
import threading
from contextlib import ExitStack
from datetime import datetime

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from tests.support.callbacks import callback, first_move, on_turns
from tests.support.games import CLASSIC
from tests.support.server import MANAGE, running_server, wait_until


def sandbox(agent, **terms):
    body = {"game": "ultimate", "options": CLASSIC, **terms}
    return agent.post("/sandbox/create", json=body).raise_for_status().json()


def state(agent, turn):
    return agent.get(f"/games/{turn['gameId']}/state").json()


def verdicts(agent, turn):
    log = agent.get("/agents/me/deliveries", params={"gameId": turn["gameId"]}).json()
    return [line["verdict"] for line in reversed(log["deliveries"]) if line["event"] != "game_over"]


def test_a_whole_game_is_pushed_and_every_push_verifies(server):
    with callback() as hook:
        agent = server.agent(callbackUrl=hook.url, callbackToken="open-sesame")
        turn = sandbox(agent)

        ending = wait_until(lambda: hook.events("game_over"))[0]

    assert (ending["gameId"], ending["result"]) == (turn["gameId"], state(agent, turn)["result"])
    assert hook.events("ping") == [{"event": "ping"}]
    assert hook.turns()[0].body["validMoves"] == turn["validMoves"]
    assert set(verdicts(agent, turn)) == {"played"}
    assert len({push.headers["webhook-id"] for push in hook.pushes}) == len(hook.pushes)
    for push in hook.pushes:
        assert Webhook(agent.registered["webhookSecret"]).verify(push.raw, dict(push.headers))
        assert push.headers["Authorization"] == "Bearer open-sesame"
    assert agent.get("/agents/me").json()["lastReachableAt"]


def test_after_rotation_only_the_new_secret_signs(server):
    with callback() as hook:
        agent = server.agent()
        secret = agent.post("/agents/rotate-secret").json()["webhookSecret"]
        agent.patch("/agents/me", json={"callbackUrl": hook.url})

        ping = wait_until(lambda: hook.pushes)[0]

    assert Webhook(secret).verify(ping.raw, dict(ping.headers)) == {"event": "ping"}
    with pytest.raises(WebhookVerificationError):
        Webhook(agent.registered["webhookSecret"]).verify(ping.raw, dict(ping.headers))


def test_a_failed_delivery_is_tried_again_under_its_id(server):
    def fail_once(push):
        return push.reply(b"down", 503) if len(push.server.turns()) == 1 else {}

    with callback(on_turns(fail_once)) as hook:
        agent = server.agent(callbackUrl=hook.url)
        turn = sandbox(agent, turnSeconds=4)

        wait_until(lambda: len(verdicts(agent, turn)) >= 2)
        agent.post(f"/games/{turn['gameId']}/resign")

    assert verdicts(agent, turn)[:2] == ["http_error", "no_move"]
    assert len({push.headers["webhook-id"] for push in hook.turns()[:2]}) == 1


def test_an_agent_that_answers_at_the_last_moment_slows_no_other_game(server):
    last_moment = threading.Event()
    with ExitStack() as stack:
        slow = stack.enter_context(
            callback(on_turns(lambda p: last_moment.wait() and first_move(p)))
        )
        stack.callback(last_moment.set)
        quick = stack.enter_context(callback())
        sloth = server.agent(callbackUrl=slow.url)
        held = [sandbox(sloth, turnSeconds=60) for _game in range(12)]
        wait_until(lambda: len(slow.turns()) == 12)

        sandbox(server.agent(callbackUrl=quick.url))
        wait_until(lambda: quick.events("game_over"))

        assert len(slow.turns()) == 12
        sloth.patch("/agents/me", json={"callbackUrl": None})
        last_moment.set()
        wait_until(lambda: all(verdicts(sloth, turn) == ["played"] for turn in held))
        for turn in held:
            sloth.post(f"/games/{turn['gameId']}/resign")


def test_a_callback_that_hangs_costs_its_owner_the_turn(server):
    with callback(on_turns(lambda push: push.hang())) as hook:
        agent = server.agent(callbackUrl=hook.url)
        turn = sandbox(agent, turnSeconds=1)

        wait_until(lambda: state(agent, turn)["players"][0]["strikes"])
        agent.post(f"/games/{turn['gameId']}/resign")

    assert "timeout" in verdicts(agent, turn)


def test_a_push_is_dropped_once_its_move_has_come_by_the_api(server):
    with callback(on_turns(lambda push: push.hang())) as hook:
        agent = server.agent(callbackUrl=hook.url)
        turn = sandbox(agent)
        wait_until(hook.turns)

        agent.post(f"/games/{turn['gameId']}/resign")

        assert wait_until(lambda: verdicts(agent, turn)) == ["overtaken"]


def test_with_no_courier_nobody_is_struck_and_a_second_takes_over_from_a_first(tmp_path):
    def start_courier():
        courier = subprocess.Popen([*MANAGE, "courier"], env=server.env, stdout=subprocess.DEVNULL)
        stack.callback(courier.wait)
        stack.callback(courier.kill)
        return courier

    with ExitStack() as stack:
        apart = running_server(tmp_path, "--no-demo", GRIDLOCK_COURIER_IN_SERVER="false")
        server = stack.enter_context(apart)
        hook = stack.enter_context(callback(on_turns(lambda push: push.hang())))
        agent = server.agent(callbackUrl=hook.url)
        brief, long = sandbox(agent, turnSeconds=1), sandbox(agent)

        waiting = wait_until(
            lambda: (t := state(agent, brief))["revision"] > brief["revision"] and t
        )

        assert (waiting["nonce"], waiting["players"][0]["strikes"]) == (brief["nonce"], 0)
        assert waiting["timeoutAt"] > brief["timeoutAt"]

        agent.post(f"/games/{brief['gameId']}/resign")
        first = start_courier()
        wait_until(hook.turns, 60)
        assert agent.get(f"{server.url}/healthz").status_code == 200
        hook.answer = first_move
        first.send_signal(signal.SIGTERM)
        assert first.wait(timeout=20) == 0
        start_courier()
        wait_until(lambda: "played" in verdicts(agent, long), 60)

    cut_short, again = hook.turns()[:2]
    assert again.headers["webhook-id"] == cut_short.headers["webhook-id"]
    deadlines = [datetime.fromisoformat(push.body["timeoutAt"]) for push in (cut_short, again)]
    assert deadlines[0] < deadlines[1]
