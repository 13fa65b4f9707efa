import json
import os
import signal
import socket
import subprocess
import threading

import psutil
import pytest
from django.core.management import ManagementUtility
from standardwebhooks import Webhook

import engine
from tests.support.loopback import answering_posts
from tests.support.server import MANAGE, wait_until
from toolkit.signing import new_secret

FIRST = "def choose(turn):\n    return turn['validMoves'][0]\n"


@pytest.mark.parametrize("game", engine.games)
def test_seats_swap_and_the_replays_rebuild_the_score(duel, game):
    done = duel("agent.py:choose", "random", "--game", game, "--games", "4", source=FIRST)
    assert done.status == 0
    assert [replay["seats"][0]["name"] for replay in done.replays] == ["A", "B", "A", "B"]
    openings = [[each for each in r["actions"] if each.get("opening")] for r in done.replays]
    assert [] != openings[0] == openings[1] != openings[2] == openings[3]
    assert (done.score["pairs"], done.score["distinctGames"]) == (2, 4)
    for split in ("bySeat", "byEnding", *["byMap"] * (game == "tactics")):
        assert sum(each["wins"] for each in done.score[split].values()) == done.score["wins"]
    points = 0
    for number, replay in enumerate(done.replays):
        ranks = engine.replay(replay).result.ranks
        assert ranks == replay["result"]["ranks"]
        points += (1 + ranks[1 - number % 2] - ranks[number % 2]) / 2
    low, high = done.score["interval"]
    assert low <= done.score["score"] == points / 4 <= high
    assert "Game 4 of 4" in done.told


def test_the_same_seed_plays_the_same_games(duel):
    replays = [duel("random", "random", "--seed", seed).replays[0] for seed in "aab"]
    runs = [[action["move"] for action in replay["actions"]] for replay in replays]
    assert runs[0] == runs[1] != runs[2]


def test_two_games_copied_over_and_over_give_no_verdict(duel):
    source = f"{FIRST}def lose(turn):\n    return None\n"
    arguments = ("agent:choose", "agent:lose", "--game", "ultimate", "--games", "30")
    score = duel(*arguments, "--opening", "0", source=source).score
    assert (score["wins"], score["distinctGames"], score["verdict"]) == (30, 2, None)
    assert score["interval"][0] < 0.5


def test_until_sure_stops_at_the_end_of_the_pair_that_decides(duel):
    arguments = ("agent.py", "random", "--game", "laundry", "--games", "99", "--until-sure")
    score = duel(*arguments, source="def choose(turn): pass").score
    assert (score["verdict"], score["games"]) == ("B", 20)


def test_an_authors_own_modules_break_nothing_and_are_theirs_to_import(tmp_path):
    for name in ("engine", "common", "toolkit", "pickle"):
        (tmp_path / f"{name}.py").write_text("MINE = 0")
    source = "import common, engine\n" + FIRST.replace("0", "engine.MINE + common.MINE")
    (tmp_path / "agent.py").write_text(source)
    command = [*MANAGE, "duel", "agent.py", "random", "--games", "2", "--jobs", "2", "--json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    assert json.loads(done.stdout)["turnsLost"] == {"A": 0, "B": 0}


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("def choose(:", "SyntaxError: invalid syntax (agent.py, line 1)"),
        ("\nimport torch_2", "No module named 'torch_2'"),
        ("raise ValueError('two\\nlines')", "two lines"),
    ],
)
def test_an_agent_that_will_not_load_gets_one_line(duel, source, told):
    done = duel("agent.py", "random", "--games", "2", "--jobs", "2", source=source)
    _title, line = done.told.splitlines()
    assert done.status == 1
    assert told in line


@pytest.mark.parametrize(
    ("stop", "jobs"), [(signal.SIGINT, 2), (signal.SIGKILL, 2), (signal.SIGKILL, 1)]
)
def test_a_stopped_duel_leaves_no_process_not_even_one_that_its_agent_started(tmp_path, stop, jobs):
    (tmp_path / "agent.py").write_text(
        "import os, subprocess\n"
        "def choose(turn):\n"
        "    helper = subprocess.Popen(['sleep', '60'])\n"
        "    open(f'{os.getpid()}.thinking', 'w').close()\n"
        "    helper.wait()\n"
    )
    command = [*MANAGE, "duel", "agent.py", "random", "--jobs", str(jobs)]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as running:
        wait_until(lambda: len(list(tmp_path.glob("*.thinking"))) == jobs)
        family = psutil.Process(running.pid).children(recursive=True)
        running.send_signal(stop)
    assert len(family) == (6 if jobs == 2 else 2)
    wait_until(lambda: not any(map(is_alive, family)))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_commander_goes_with_its_agent(duel):
    picks = 'commanders=["economist",null]'
    done = duel("random", "random", "--games", "2", "-o", picks, "-o", "map=rift")
    options = [replay["options"] for replay in done.replays]
    assert [each["commanders"] for each in options] == [["economist", None], [None, "economist"]]
    assert {each["map"] for each in options} == {"rift"}


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("1 / 0", 'agent.py", line 2, in choose'),
        ("import os; os._exit(7)", "its process ended with status 7"),
        ("return None", "it returned None"),
        ("return {'buy': {1}}", "can't hold a set"),
        ("return 'x' * 299999", "over 256 KiB"),
        ("return {'buy': ['mine'] * 9}", "3 moves in a row were refused"),
        ("while True: pass", "no answer in 0.2 s"),
    ],
)
def test_a_broken_function_loses_three_turns_and_the_game_and_is_told_why(duel, body, told):
    seconds = "0.2" if "while" in body else "60"
    source = f"def choose(turn):\n    {body}\n"
    done = duel("agent.py", "random", "--turn-seconds", seconds, source=source)
    assert told in done.told
    assert (done.score["losses"], done.score["turnsLost"]) == (1, {"A": 3, "B": 0})
    assert done.replays[0]["result"]["reason"] == "forfeit"
    assert engine.replay(done.replays[0]).result.ranks == [2, 1]


def test_a_refused_move_is_asked_for_again_with_the_error(duel):
    source = (
        "async def choose(turn):\n"
        "    print('thinking about', turn.get('error'))\n"
        "    return turn['validMoves'][0] if 'error' in turn else {}\n"
    )
    done = duel("agent.py", "random", source=source)
    assert done.score["turnsLost"]["A"] == 0
    assert "thinking about {'code': 'malformed'" in done.told


@pytest.mark.parametrize(
    ("arguments", "status", "told"),
    [
        (["missing.py"], 1, "there is no file"),
        (["agent.py:nothing"], 1, "no function named nothing"),
        (["no_such_module:choose"], 1, "No module named"),
        (["grandmaster"], 2, "file.py:function"),
        (["random", "--games", "0"], 2, "whole number"),
        (["random", "--turn-seconds", "nan"], 2, "above 0"),
        (["random", "-o", "map=moon"], 2, "Option 'map'"),
        (["random", "-o", "seed=1"], 2, "sets the option"),
        (["random", "--replays", "agent.py"], 1, "agent.py"),
        (["http://127.0.0.1/", "--secret", "?"], 2, "base64"),
    ],
)
def test_a_duel_that_cannot_be_played_says_why(duel, arguments, status, told):
    done = duel("random", *arguments)
    assert done.status == status
    assert told in done.told


def test_a_url_is_pushed_signed_turns_and_retried_as_by_a_server(duel):
    secret, pushes = new_secret(), []

    def answer(request, body):
        turn = Webhook(secret).verify(body, dict(request.headers))
        pushes.append((request.headers["webhook-id"], turn))
        move = json.dumps(turn.get("validMoves", [{}])[0])
        replies = {2: (503, b""), 3: (200, b'{"buy": ["moon"]}')}
        return replies.get(len(pushes), (200, f"I choose\n```json\n{move}\n```".encode()))

    with answering_posts(answer) as url:
        done = duel(url, "random", "--secret", secret)
    ids, turns = zip(*pushes, strict=True)
    assert done.score["turnsLost"]["A"] == 0
    assert (turns[0]["event"], turns[-1]["event"]) == ("ping", "game_over")
    assert ids[1] == ids[2] != ids[3]
    assert turns[3]["error"]["message"]
    assert turns[3]["timeoutAt"] == turns[1]["timeoutAt"]


@pytest.mark.parametrize(
    ("reply", "told"),
    [
        ((200, b"<html>"), "held no move: '<html>'"),
        ((401, b""), "--secret"),
        ((200, b" " * 299999), "over 256 KiB"),
        (None, "no answer in 0.1 s"),
    ],
    ids=["html", "unsigned", "huge", "hang"],
)
def test_a_broken_url_forfeits_and_is_told_why(duel, monkeypatch, reply, told):
    monkeypatch.setattr("toolkit.duel.webhook_agent.PAUSE_SECONDS", 0)
    over = threading.Event()

    def answer(request, body):
        if reply is None and b"validMoves" in body:
            over.wait()
        return reply or (200, b"")

    with answering_posts(answer) as url:
        done = duel("random", url, "--turn-seconds", "60" if reply else "0.1")
        over.set()
    assert told in done.told
    assert done.replays[0]["result"]["reason"] == "forfeit"


def test_a_url_where_nothing_listens_stops_the_duel_at_once(duel):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        done = duel(f"http://127.0.0.1:{deaf.getsockname()[1]}", "random")
    assert done.status == 1
    assert "Can't reach" in done.told


def test_ctrl_c_gives_the_score_so_far_and_the_data_folder_is_never_made(tmp_path):
    env = os.environ | {"GRIDLOCK_DATA_DIR": str(tmp_path / "data"), "GRIDLOCK_MODE": "wrong"}
    command = [*MANAGE, "duel", "random", "random", "--games", "99999", "--replays", "kept"]
    with subprocess.Popen(
        command, cwd=tmp_path, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as running:
        wait_until(lambda: list(tmp_path.glob("kept/*")) or running.poll() is not None)
        running.send_signal(signal.SIGINT)
        assert "95% interval" in running.stdout.read()
    assert running.returncode == 130
    assert [path.name for path in tmp_path.iterdir()] == ["kept"]


def test_the_tools_are_listed_in_help():
    assert {"duel", "mcp"} <= set(ManagementUtility(["gridlock"]).main_help_text().split())


def test_two_different_fenced_moves_are_asked_for_again_and_one_said_twice_is_played(duel):
    source = """
import json
def choose(turn):
    first = turn["validMoves"][0]
    second = {"type": "other"} if turn["nonce"] == 1 and "error" not in turn else first
    return f"```{json.dumps(first)}``` or ```{json.dumps(second)}```"
"""
    played = duel(
        "agent.py", "random", "--game", "ultimate", "-o", "variant=classic", source=source
    )
    assert played.told.count("several_moves") == 1
    assert all("move" in action for action in played.replays[0]["actions"])
