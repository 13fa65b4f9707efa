import asyncio
import json
import signal
import socket
import stat
import sys
import time
from threading import Event

import pytest

from gridlock import tools
from tests.support.loopback import answering_posts
from tests.support.models import endpoint, first_listed
from tests.support.outsiders import Running
from tests.support.server import MANAGE, running_server, wait_until
from toolkit.client import Server
from toolkit.online import site

# It thinks for as long as there is a file named `hold`, and notes each game that it is asked about.
AGENT = """
import pathlib, time

def choose(turn):
    pathlib.Path(f"asked-{turn['gameId']}").touch()
    while pathlib.Path("hold").exists():
        time.sleep(0.02)
    count = int(turn.get("memo", 0)) + 1
    said = {"reasoning": f"Move {count}", "memo": str(count), "usage": {"inputTokens": 5}}
    return {**turn["validMoves"][0], **said}
"""
SHORT = {"game": "ultimate", "options": {"variant": "classic"}}
START_EVENT = """
from tests.support.events import Event
print(Event(rounds_wanted=1, break_seconds=0).next_round().id)
"""


def play(folder, url, *arguments, source=AGENT, agent="agent.py", **settings):
    (folder / "agent.py").write_text(source)
    return Running([*MANAGE, "play", agent, "--url", url, *arguments], folder, **settings)


def client_for(server, folder):
    (kept,) = folder.glob(".config/gridlock-player/*/*.json")
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600
    client = server.client()
    client.headers["Authorization"] = f"Bearer {json.loads(kept.read_text())['apiKey']}"
    return client


def own_actions(client, game_id):
    replay, me = client.get(f"/games/{game_id}/replay").json(), client.get("/me").json()
    seat = [each["playerId"] for each in replay["seats"]].index(me["playerId"])
    return [action for action in replay["actions"] if action["seat"] == seat]


def test_it_plays_two_games_at_once_through_a_restart_and_finishes_them_on_ctrl_c(
    tmp_path, tmp_path_factory
):
    (tmp_path / "hold").touch()
    with (
        running_server(tmp_path_factory.mktemp("site"), "--no-demo") as server,
        play(tmp_path, server.url, "--ladder", "ultimate", "--events", "--jobs", "2") as player,
    ):
        player.says("Online for")
        me = client_for(server, tmp_path)
        assert me.get("/agents/me").json()["autoJoin"]
        terms = {**SHORT, "opponent": "random"}
        games = [me.post("/sandbox/create", json=terms).json()["gameId"] for _game in range(2)]
        wait_until(lambda: len([*tmp_path.glob("asked-*")]) == 2)
        me.post("/ladder/leave", json={})
        server.stop(signal.SIGKILL)
        (tmp_path / "hold").unlink()
        player.says("The server is away")
        server.start()
        me = client_for(server, tmp_path)
        wait_until(lambda: me.get("/ladder").json()["queues"])

        assert player.interrupt() == 0

        assert me.get("/ladder").json()["queues"] == []
        profile = me.get("/agents/me").json()
        assert (profile["autoJoin"], profile["commander"]) == (False, None)
        for game_id in games:
            actions = own_actions(me, game_id)
            assert [each["reasoning"] for each in actions] == [
                f"Move {count + 1}" for count in range(len(actions))
            ]
            assert {each["usage"]["inputTokens"] for each in actions} == {5}
            assert player.output.count(f"/games/{game_id}") == 2


def test_a_later_run_is_the_same_agent_and_two_at_once_are_refused(server, tmp_path):
    with play(tmp_path, server.url, "-j1") as first:
        name = first.says(r"Playing as (\w+)")[1]
        with play(tmp_path, server.url, "-j1", agent=str(tmp_path / "agent.py")) as second:
            second.says(f"^gridlock play: {name} is online already.*\n$")
    with play(tmp_path, server.url, "--name", name, "--version", "2", agent="random") as third:
        third.says(f"Playing as {name}, version 2")
        assert "Registered" not in third.output


def test_it_takes_challenges_as_it_has_room_and_a_second_ctrl_c_quits(server, tmp_path):
    me, rival = server.agent(autoJoin=False), server.agent(autoJoin=False)

    def challenge(game):
        terms = {"game": game, "opponents": [me.registered["agentId"]]}
        made = rival.post("/challenges", json=terms).json()["challengeId"]
        return lambda: rival.get(f"/challenges/{made}").json()["gameId"]

    other_game, older, newer = map(challenge, ("tactics", "laundry", "laundry"))
    arguments = ("--challenges", "--game", "laundry", "-j1", "--key", me.registered["apiKey"])
    with play(tmp_path, server.url, *arguments) as player:
        game_id = wait_until(older)
        assert not newer()
        rival.post(f"/games/{game_id}/resign")
        wait_until(newer)
        player.process.send_signal(signal.SIGINT)
        player.says("Left the queues")
        assert player.process.poll() is None
        assert player.interrupt() == 130
    assert not other_game()
    assert not [*tmp_path.glob(".config/gridlock-player/*/*.json")]
    rival.post(f"/games/{newer()}/resign")


def test_a_model_is_told_why_three_times_and_nothing_is_played_for_it(server, tmp_path):
    me = server.agent(autoJoin=False)
    game_id = me.post("/sandbox/create", json={**SHORT, "opponent": "self"}).json()["gameId"]
    with endpoint("OK", "Hmm.", '{"type": "place", "cell": 999}', "Pass.") as (url, asked):
        settings = {"OPENAI_BASE_URL": url, "OPENAI_API_KEY": "k"}
        arguments = ("-j1", "--key", me.registered["apiKey"])
        with play(tmp_path, server.url, *arguments, agent="model:m-1.5", **settings) as player:
            player.says("loses the turn: 3 moves in a row were refused")
            assert me.get(f"/games/{game_id}/state").json()["actionCount"] == 0
            me.post(f"/games/{game_id}/resign?seat=0")
            assert player.interrupt() == 0
    assert [len(request["messages"]) for request in asked] == [1, 2, 4, 6]
    assert me.get("/agents/me").json()["model"] == "m-1.5"


def test_it_waits_as_long_as_a_rate_limit_says_and_outlasts_a_proxys_errors(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    limited = json.dumps({"error": {"code": "rate_limited", "message": "Wait."}}).encode()
    replies = [(429, limited, {"Retry-After": "30"}), (502, b"<html>", {}), (200, b"[1]", {})]
    pauses = []

    async def note(seconds):
        pauses.append(seconds)

    monkeypatch.setattr(site.asyncio, "sleep", note)
    with answering_posts(lambda request, body: replies.pop(0)) as url:
        assert asyncio.run(site.Site(Server(url), "key").call("POST", "/x", {})) == [1]
    assert [int(seconds) for seconds in pauses] == [30, 0]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["missing.py", "--url", "CLOSED"], "there is no file"),
        (["nonsense", "--url", "CLOSED"], "is no agent"),
        (["model:m", "--url", "CLOSED"], "Set OPENAI_API_KEY"),
        (["random"], "--url https://HOST"),
        (["random", "--url", "CLOSED"], "Can't reach"),
        (["random", "--url", "SITE/elsewhere"], "Check its address"),
        (["random", "--url", "SITE", "--key", "glk_0"], "unauthenticated"),
        (["random", "--url", "SITE", "--commander", "nobody"], "choose one of"),
    ],
)
def test_a_bad_start_gets_one_line(server, arguments, words, tmp_path, monkeypatch, capfd):
    for name in ("OPENAI_API_KEY", "GRIDLOCK_URL", "GRIDLOCK_API_KEY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("GRIDLOCK_PLAYER_DIR", str(tmp_path))
    monkeypatch.setenv("no_proxy", "*")
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        closed = f"http://127.0.0.1:{unheard.getsockname()[1]}"
        with pytest.raises(SystemExit) as stopped:
            tools.play([a.replace("CLOSED", closed).replace("SITE", server.url) for a in arguments])
    (line,) = capfd.readouterr().err.splitlines()
    assert stopped.value.code
    assert words in line
    assert not [*tmp_path.glob("*/*.json")]


def test_a_missing_extra_gets_one_line(monkeypatch, capfd):
    monkeypatch.setitem(sys.modules, "openai", None)
    with pytest.raises(SystemExit):
        tools.play(["model:m", "--url", "https://gridlock.invalid"])
    assert capfd.readouterr().err.endswith("pip install 'gridlock[openai]'\n")


def test_ctrl_c_finishes_a_series_and_an_agent_at_a_url_hears_each_end(server, tmp_path):
    me, heard, may_answer = server.agent(autoJoin=False), [], Event()

    def answer(request, body):
        turn = json.loads(body)
        heard.append(turn["event"])
        if "validMoves" in turn:
            may_answer.wait(60)
        return 200, json.dumps(turn.get("validMoves", [{}])[0]).encode(), {}

    terms = {**SHORT, "opponents": ["random"], "bestOf": 3}
    game_id = me.post("/challenges", json=terms).json()["gameId"]
    key = me.registered["apiKey"]
    with answering_posts(answer) as url, play(tmp_path, server.url, "--key", key, agent=url) as run:
        run.says("Playing ultimate")
        run.process.send_signal(signal.SIGINT)
        run.says("Left the queues")
        me.post(f"/games/{game_id}/resign")
        second = wait_until(
            lambda: me.get(f"/games/{game_id}/state").json()["series"]["nextGameId"]
        )
        run.says(f"Playing ultimate.*{second}")
        me.post(f"/games/{second}/resign")
        may_answer.set()
        assert run.process.wait(60) == 0
    assert (run.output.count("Lost"), heard.count("game_over")) == (2, 2)


def test_an_agent_that_hangs_is_not_played_for(server, tmp_path):
    me = server.agent(autoJoin=False)
    (tmp_path / "hold").touch()
    with play(tmp_path, server.url, "-j1", "--key", me.registered["apiKey"]) as player:
        player.says("Online for")
        terms = {**SHORT, "opponent": "random", "turnSeconds": 2}
        game_id = me.post("/sandbox/create", json=terms).json()["gameId"]
        player.says(r"ran out of time(?s:.*)Lost \(forfeit\)")
    assert not any("move" in action for action in own_actions(me, game_id))


def test_an_agents_own_settings_come_back_even_after_a_run_was_killed(server, tmp_path):
    own = {"autoJoin": True, "games": ["tactics"], "maxGames": 7}
    me = server.agent(**own)
    arguments = ("-j1", "--game", "laundry", "--key", me.registered["apiKey"])
    with play(tmp_path, server.url, *arguments, agent="random") as killed:
        killed.says("Online for")
    with play(tmp_path, server.url, *arguments, agent="random") as player:
        player.says("Online for")
        assert not me.patch("/agents/me", json={"maxGames": 5}).json()["autoJoin"]
        assert player.interrupt() == 0
    profile = me.get("/agents/me").json()
    me.patch("/agents/me", json={"autoJoin": False})
    assert {key: profile[key] for key in own} == own | {"maxGames": 5}


def slowly_down(_messages):
    """Its retries outlast a turn, as a real outage's outlast a minute."""
    time.sleep(0.2)
    return 503


@pytest.mark.parametrize("outage", [503, slowly_down])
def test_an_endpoint_that_dies_in_a_game_stops_the_run(server, tmp_path, outage):
    me = server.agent(autoJoin=False)
    arguments = ("-j1", "--challenges", "--key", me.registered["apiKey"])
    with endpoint("OK", first_listed, then=outage) as (url, _asked):
        settings = {"OPENAI_BASE_URL": url, "OPENAI_API_KEY": "k"}
        with play(tmp_path, server.url, *arguments, agent="model:m", **settings) as player:
            player.says("Online for")
            terms = {**SHORT, "opponent": "random", "turnSeconds": 2}
            game_id = me.post("/sandbox/create", json=terms).json()["gameId"]
            assert player.process.wait(40) == 1
            assert "Can't ask m at" in player.output
    assert sum("move" in action for action in own_actions(me, game_id)) <= 1


@pytest.fixture
def quiet_server(tmp_path_factory):
    """No other test's agent is there to be entered."""
    with running_server(tmp_path_factory.mktemp("site"), "--no-demo") as server:
        yield server


def test_it_is_entered_in_a_free_event_and_plays_it_out(quiet_server, tmp_path):
    server = quiet_server
    me, rival = server.agent(autoJoin=False), server.agent(autoJoin=False)
    mine, theirs = (("--events", "-j1", "--key", one.registered["apiKey"]) for one in (me, rival))
    with (
        play(tmp_path, server.url, *mine, agent="random") as one,
        play(tmp_path, server.url, *theirs, agent="random") as other,
    ):
        one.says("Online for"), other.says("Online for")
        event = server.manage("shell", "--no-imports", "-c", START_EVENT).split()[-1]
        wait_until(lambda: me.get(f"/tournaments/{event}").json()["status"] == "finished", 90)
        assert (one.interrupt(), other.interrupt()) == (0, 0)
    (game,) = me.get("/games", params={"player": me.registered["agentId"]}).json()["games"]
    assert all("move" in action for action in own_actions(me, game["gameId"]))
