import csv
import json
import re
import signal
from pathlib import Path

import pytest

import engine
from tests.support.loopback import answering_posts
from tests.support.outsiders import Running
from tests.support.server import MANAGE, wait_until
from toolkit.bench.entrants import entrants_in
from toolkit.bench.folder import Asked, opened
from toolkit.duel.tally import fingerprint_of
from toolkit.exam import Outcome, next_pair, score_of

FIRST_MOVE = "def choose(turn):\n    return turn['validMoves'][0]\n"
KEYS = ["name", "rating", "low", "high", "games", "refusals", "timeouts"]
KEYS += ["inputTokens", "outputTokens", "cost"]


def replays():
    return {path: path.read_bytes() for path in sorted(Path("out/replays").glob("*/*.json"))}


def outcome_in(saved, name):
    replay = json.loads(saved)
    seat = [player["name"] for player in replay["seats"]].index(name)
    own, theirs = replay["result"]["ranks"][seat], replay["result"]["ranks"][1 - seat]
    level = replay["seats"][1 - seat]["name"].removesuffix(" (house)")
    return seat, Outcome(level, 0.5 if own == theirs else float(own < theirs))


def test_the_score_and_the_opponents_are_the_shared_exams(bench):
    done = bench("level-4", "--games", "8")

    seats, outcomes = zip(
        *(outcome_in(each, "level-4") for each in replays().values()), strict=True
    )
    ratings, (entrant,) = engine.level_ratings("classic"), done.entrants
    assert (done.status, [*done.printed], [*entrant]) == (0, ["entrants"], KEYS)
    assert [entrant[key] for key in KEYS[1:5]] == [*score_of(outcomes, ratings)[:4]]
    assert seats == (0, 1) * 4
    last = next_pair("classic", 3, outcomes[:4], ratings).level
    assert [outcome.level for outcome in outcomes[6:]] == [last, last]
    assert len({json.loads(each)["seed"] for each in replays().values()}) == 8


def test_the_files_hold_every_entrant_and_game_and_names_stay_text(bench):
    Path("all.toml").write_text('[[entrants]]\nagent = "random"\nname = "=<b>/../x"\n')
    bench("level-2", "-j1")
    done = bench("all.toml", "-j1")

    assert [entrant["name"] for entrant in done.entrants] == ["=<b>/../x"]
    rows = csv.DictReader(Path("out/results.csv").read_text("utf-8-sig").splitlines())
    assert {row["name"] for row in rows} == {"level-2", "'=<b>/../x"}
    report = Path("out/report.html").read_text("utf-8")
    assert "<b>/" not in report
    assert "=&lt;b&gt;/../x" in report
    links = {Path("out", link) for link in re.findall(r'href="(.*?)"', report)}
    assert (links, len(links)) == (set(replays()), 4)


def test_after_a_kill_it_plays_only_what_is_missing(bench, tmp_path):
    # The agent hangs in its third game, until there is a file named `go`.
    Path("agent.py").write_text(
        "import os, time\ngames = set()\ndef choose(turn):\n    games.add(turn['gameId'])\n"
        "    while len(games) > 2 and not os.path.exists('go'): time.sleep(0.02)\n"
        "    return turn['validMoves'][0]\n"
    )
    command = [*MANAGE, "bench", "agent.py", "--game", "classic", "--out", "out", "--seed", "s"]
    with Running([*command, "-j1"], tmp_path) as killed:
        wait_until(lambda: len(replays()) == 2)
        assert "Another `gridlock bench` is using out" in bench("random").told
        killed.process.send_signal(signal.SIGKILL)
    before = replays()
    Path("go").touch()
    Path("out/answers.log").write_text('{"entrant": "age')

    assert bench("agent.py", "--games", "4", "-j1").entrants[0]["games"] == 4
    assert before.items() < replays().items()
    assert bench("agent.py").entrants[0]["games"] == 4


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda patch: ["--game", "laundry"], "the game classic"),
        (lambda patch: ["--seed", "t"], "the seed s"),
        (lambda patch: ["--turn-seconds", "5"], "the turn seconds 600"),
        (lambda patch: patch.setattr(engine, "level_scale", lambda name: 99), "would have 99"),
        (lambda patch: Path("agent.py").write_text(f"{FIRST_MOVE}\n") and [], "The code of agent"),
    ],
)
def test_it_refuses_to_mix_unlike_games(bench, monkeypatch, change, named):
    Path("agent.py").write_text(FIRST_MOVE)
    entrants = entrants_in(["agent.py"], "classic", None)
    with opened(Path("out"), Asked("classic", "s", None), entrants) as folder:
        folder.note_puzzle("agent.py", 1, is_solved=True)
    settings = Path("out/bench.json").read_bytes()

    done = bench("agent.py", *(change(monkeypatch) or []))

    assert (done.status, done.told.count("\n"), replays()) == (2, 1, {})
    assert named in done.told
    assert Path("out/bench.json").read_bytes() == settings


@pytest.mark.parametrize("game", engine.forms)
def test_an_agent_with_no_chance_of_its_own_plays_distinct_games(bench, game):
    Path("agent.py").write_text(FIRST_MOVE)
    bench("agent.py", "--game", game, "--games", "4", "-j1")
    games = [json.loads(saved) for saved in replays().values()]
    assert len({fingerprint_of(game) for game in games}) == 4


def test_a_file_of_entrants_is_read_as_windows_saves_it_and_names_files_beside_itself(tmp_path):
    (tmp_path / "agent.py").write_text(FIRST_MOVE)
    text = '[[entrants]]\r\nname = "Café\xa0🧑\u200d🍳"\r\nagent = "agent.py"\r\n'
    (tmp_path / "all.toml").write_bytes(text.encode("utf-16"))
    (entrant,) = entrants_in([str(tmp_path / "all.toml")], "classic", None)
    assert entrant.name == "Café\xa0🧑\u200d🍳"
    assert entrant.contestant.name == f"{tmp_path / 'agent.py'}:choose"


def test_a_folder_with_another_report_is_left_alone(bench):
    Path("out").mkdir()
    Path("out/report.html").write_text("Mine")
    assert bench("random").status == 2
    assert [path.read_text() for path in Path("out").iterdir()] == ["Mine"]


def test_a_round_robin_and_puzzles_move_no_rating(bench):
    Path("oracle.py").write_text(
        "import itertools, engine\nfrom engine.cells import cell_name\n"
        "known = list(itertools.islice(engine.puzzles('classic', 's'), 2))\n"
        "def choose(turn):\n    for puzzle in known:\n"
        "        if puzzle.game.view(turn['seat'])['cells'] == turn['board']['cells']:\n"
        "            move = puzzle.answers[-1]\n"
        "            return {**move, 'cell': cell_name(move['cell'], 9)}\n"
        "    return turn['validMoves'][0]\n"
    )
    Path("lost.py").write_text("def choose(turn):\n    return {'cell': -1}\n")
    before = bench("oracle.py", "lost.py", "-j1").entrants

    done = bench("oracle.py", "lost.py", "-j1", "--round-robin", "--puzzles", "2")

    assert done.entrants == [
        {**before[0], "puzzles": 2, "puzzlesSolved": 2},
        {**before[1], "puzzles": 2, "puzzlesSolved": 0},
    ]
    (met,) = done.printed["roundRobin"]
    assert (met["a"], met["b"], met["games"], met["losses"]) == ("lost.py", "oracle.py", 2, 2)


def test_a_url_that_goes_down_loses_no_game_and_its_password_is_not_kept(bench):
    statuses = iter([200] * 4)

    def answer(request, body):
        move = json.loads(body).get("validMoves", [{}])[0]
        return next(statuses, 503), json.dumps(move).encode()

    with answering_posts(answer) as url:
        done = bench(url.replace("//", "//me:hunter2@") + "/?key=hunter2")

    assert (done.status, done.entrants[0]["games"], done.entrants[0]["rating"]) == (1, 0, None)
    assert not [path for path in Path("out").iterdir() if b"hunter2" in path.read_bytes()]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("", "[[entrants]]"),
        ('[[entrant]]\nagent = "random"', "not 'entrant'"),
        ("[[entrants]]\nagent = random", "line 2"),
        ('[[entrants]]\nname = "a"', "entrant 1: agent: Field required"),
        ('[[entrants]]\nagent = "model:m"\napi_key = "sk-hunter2"', "'api_key' is no setting"),
        ('[[entrants]]\nagent = "model:m"\napi_key_env = "sk_hunter2"', "that one isn't set"),
        ('[[entrants]]\nagent = "model:m"\napi_key_env = "NO_SUCH_KEY"', "variable NO_SUCH_KEY"),
        ('[[entrants]]\nagent = "random"\ninput_price = 1', "both"),
        ('[[entrants]]\nagent = "random"\ninput_price = nan\noutput_price = 1', "input_price"),
        ('[[entrants]]\nagent = "random"\n' * 2, "2 entrants are named random"),
    ],
)
def test_a_bad_file_of_entrants_gets_one_line_that_quotes_no_key(bench, text, named):
    Path("all.toml").write_text(text)
    done = bench("all.toml")
    assert (done.status, done.told.count("\n"), Path("out").exists()) == (2, 1, False)
    assert named in done.told
    assert "hunter2" not in done.told
