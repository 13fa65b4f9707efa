"""One server with its demo, from its first start to its last stop."""

import os
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.gridlock.test_streams import create, move
from tests.support.api import refusal
from tests.support.server import MANAGE, running_server, wait_until
from tests.support.streams import stream


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("local"), migrated=False) as started:
        yield started


def test_a_first_start_makes_its_key_and_database_and_is_healthy(site):
    assert "Made a secret key" in site.output
    assert "Preparing the database" in site.output
    assert (site.log.parent / "secret_key").stat().st_mode & 0o077 == 0
    with site.client() as client:
        assert client.get(f"{site.url}/healthz").json()["ok"]
        assert client.get(f"{site.url}/static/js/api.js").status_code == 200


def test_the_printed_links_sign_in_the_admin_and_the_demo_player(site):
    with httpx.Client(follow_redirects=True, trust_env=False) as browser:
        assert browser.get(site.link("Admin")).url.path == "/admin/"
        browser.get(site.link("Demo player"))
        wait_until(lambda: all(browser.get(f"{site.url}/api/v1/wallet").json()["buckets"].values()))


def test_house_bots_and_the_demo_agent_keep_games_going(site):
    with site.client() as client:

        def moving():
            games = client.get("/games/active").json()["games"]
            demos = [game for game in games if game["demo"] and game["actionCount"] > 1]
            return [{player["kind"] for player in game["players"]} for game in demos]

        wait_until(lambda: {"bot"} in moving())
        wait_until(lambda: {"agent", "bot"} in moving())


def test_a_taken_port_is_one_clear_line(site):
    command = [*MANAGE, "--port", str(site.port)]
    second = subprocess.run(command, env=site.env, capture_output=True, text=True)
    assert second.returncode == 1
    assert second.stderr.splitlines() == [
        f"gridlock: port {site.port} is already in use. Choose another with --port."
    ]


def test_streams_are_capped_for_each_player(site):
    with site.guest() as player:
        path = f"{create(player)}/stream"
        held = [player.send(player.build_request("GET", path), stream=True) for _ in range(50)]
        assert refusal(player.get(path)) == (429, "too_many_streams")
        assert {response.status_code for response in held} == {200}


def test_a_restart_ends_streams_cleanly_and_costs_no_move_and_no_time(site):
    with site.guest() as player:
        timed, game = create(player, turnSeconds=600), create(player, opponent="self")
        deadline = player.get(f"{timed}/state").json()["timeoutAt"]
        with stream(player, f"{game}/stream") as events:
            last_id, _turn = next(events)
            assert site.stop(signal.SIGINT) == 0
            assert list(events) == []
        assert "Traceback" not in site.output

        time.sleep(2)
        site.start()

        move(player, game)
        move(player, game)
        with stream(player, f"{game}/stream", last_id) as events:
            assert [next(events)[0] for _ in range(2)] == ["1", "2"]
        wait_until(lambda: player.get(f"{timed}/state").json()["timeoutAt"] > deadline)


def test_a_restart_answers_a_long_poll_whose_cursor_then_misses_nothing(site):
    agent = site.agent()
    with ThreadPoolExecutor() as threads:
        held = threads.submit(agent.get, "/agents/me/turns?wait=60")
        wait_until(lambda: agent.get("/agents/me").json()["lastReachableAt"])
        assert site.stop(signal.SIGTERM) == 0
        cursor = held.result().json()["cursor"]
    site.start()

    site.guest().post("/challenges", json={"opponents": [agent.registered["agentId"]]})
    create(agent)

    news = agent.get("/agents/me/turns", params={"after": cursor}).json()
    assert (len(news["turns"]), [event["event"] for event in news["events"]]) == (1, ["challenge"])


@pytest.mark.parametrize(
    ("environment", "sentence"),
    [
        ({"GRIDLOCK_MODE": "production"}, "Production mode needs SECRET_KEY, ALLOWED_HOSTS"),
        ({"GRIDLOCK_MODE": "staging"}, "GRIDLOCK_MODE is"),
        ({"GRIDLOCK_MODE": "local", "DATABASE_URL": "mysql://localhost/x"}, "DATABASE_URL must"),
        ({"GRIDLOCK_DATA_DIR": __file__}, "Can't use the data folder"),
    ],
)
def test_a_bad_setting_is_one_clear_line(tmp_path, environment, sentence):
    (tmp_path / "secret_key").write_text("already-made")
    env = {"PATH": os.environ["PATH"], "GRIDLOCK_DATA_DIR": str(tmp_path), **environment}
    done = subprocess.run([*MANAGE, "check"], env=env, capture_output=True, text=True)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert sentence in line
