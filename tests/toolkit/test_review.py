import json

import pytest

import engine
from engine.review import judging
from gridlock import tools

AGENT = """
def first(turn):
    return turn["validMoves"][0]

def lost(turn):
    return {"cell": 99}
"""


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """Twelve first valid moves of Cat Laundry, saved as Windows would."""
    monkeypatch.setattr(judging, "FIRST_LOOK", 0.05)
    monkeypatch.setattr(judging, "SECOND_LOOK", 0.1)
    monkeypatch.chdir(tmp_path)
    game, actions = engine.new_game("laundry", seed="review", target=60), []
    for seat in (0, 1) * 6:
        actions.append({"seat": seat, "move": game.play(seat, game.valid_moves(seat)[0])})
    game.resign(0)
    record = {
        "game": "laundry",
        "rulesVersion": 2,
        "players": 2,
        "seed": "review",
        "options": {"target": 60},
        "actions": [*actions, {"seat": 0, "resign": True}],
        "result": game.result.as_json(),
    }
    (tmp_path / "agent.py").write_text(AGENT)
    (tmp_path / "game.json").write_text(json.dumps(record, indent=1), "utf-8-sig", newline="\r\n")
    return record


def test_it_lists_the_worst_moves_with_what_level_8_and_the_agent_play(saved, capfd):
    tools.review(["game.json", "--agent", "agent.py:first", "--worst", "2", "--json"])
    report = json.loads(capfd.readouterr().out)
    assert len(report["actions"]) == 13
    assert report["worst"][0]["loss"] == max(each["loss"] for each in report["actions"])
    for slip in report["worst"]:
        before = engine.replay({**saved, "actions": saved["actions"][: slip["number"] - 1]})
        assert slip["level8"] == engine.bot("level-8")(before.turn(slip["seat"]))
        assert (slip["agent"]["move"], slip["agent"]["loss"]) == (slip["move"], slip["loss"])


def test_it_says_so_when_the_agents_move_is_refused(saved, capfd):
    tools.review(["game.json", "--agent", "agent.py:lost", "--worst", "1"])
    printed = capfd.readouterr().out
    for words in (
        "seat 1, Seat 1: accuracy",
        "  level-8  {",
        "agent    has no move: it is refused",
    ):
        assert words in printed


@pytest.mark.parametrize(
    ("change", "arguments", "words"),
    [
        (lambda record: [record, record], [], "holds 2 games. Give --game 1 to 2."),
        (lambda record: {"seed": 1}, [], "is no replay"),
        (lambda record: record | {"seed": "other"}, [], "is damaged: the rules refuse move"),
        (lambda record: record, ["--agent", "missing.py"], "Can't load missing.py"),
        (lambda record: record, ["--agent", "no such"], "is no agent"),
    ],
)
def test_a_fault_is_one_line(saved, tmp_path, change, arguments, words):
    (tmp_path / "game.json").write_text(json.dumps(change(saved)))
    with pytest.raises(SystemExit, match=words) as stopped:
        tools.review(["game.json", *arguments])
    assert "\n" not in stopped.value.code
