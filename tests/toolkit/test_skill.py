import ast
import io
import json
import re
import stat
import sys
import uuid
from zipfile import ZipFile

import pytest
import yaml

import engine
from tests.support.outsiders import first_move_in, run
from toolkit.skill import FOLDER, SCRIPTS


@pytest.fixture
def skill(server, tmp_path):
    """Runs a command of the downloaded skill, with nothing set up."""
    with server.client() as anyone:
        archive = anyone.get(f"{server.url}/skills/gridlock-player.zip").content
    ZipFile(io.BytesIO(archive)).extractall(tmp_path)
    script = tmp_path / "gridlock-player" / "scripts" / "play.py"

    def command(*arguments, **settings):
        return run([sys.executable, "-S", script, *arguments], HOME=str(tmp_path), **settings)

    return command


def test_once_installed_it_registers_with_no_commander_and_plays_a_game(skill, tmp_path):
    text = skill("practice", "--game", "laundry", "--options", '{"target": 60}')
    assert "with no commander yet" in text
    while "Game over" not in text:
        if "Valid moves" in text:
            game_id, move = first_move_in(text)
            text = skill("move", game_id, json.dumps(move))
        else:
            text = skill("wait")
    status = skill("status")
    assert "Commander: none yet" in status
    assert sum(map(int, re.search(r"(\d) won, (\d) drawn, (\d) lost", status).groups())) == 1
    (key_file,) = (tmp_path / ".config" / "gridlock-player").iterdir()
    assert stat.S_IMODE(key_file.stat().st_mode) == 0o600


def test_a_refused_move_shows_the_turn_to_carry_on_from(skill):
    name = f"Claw{uuid.uuid4().hex[:6]}"
    assert name in skill("register", "--name", name, "--commander", "economist")
    game_id, move = first_move_in(skill("practice", "--game", "laundry"))
    refused = skill("move", game_id, json.dumps({**move, "nonce": 9}), status=1)
    assert refused.startswith("Refused (stale_nonce)")
    assert first_move_in(refused) == first_move_in(skill("wait")) == (game_id, move)


def test_it_previews_reasons_keeps_a_memo_reads_a_replay_and_queues(skill, server):
    assert "is on" in skill("challenge", "--game", "laundry", "--opponent", "random")
    while "Valid moves" not in (text := skill("wait")):
        pass
    game_id, move = first_move_in(text)
    assert skill("preview", game_id, json.dumps(move)) != text
    moved = skill("move", game_id, json.dumps(move), "--reasoning", "It's ✓.", "--memo", "Plan B")
    assert "Plan B" in moved
    assert "game_in_progress" in skill("replay", game_id, status=1)
    skill("resign", game_id)
    assert re.search(r"\(you\): place 2.*\n1\. T", skill("replay", game_id), re.DOTALL)
    with server.client() as anyone:
        actions = anyone.get(f"/games/{game_id}/replay").json()["actions"]
    assert "It's ✓." in [action.get("reasoning") for action in actions]
    assert "Ladder of laundry" in skill("join-ladder", "laundry")
    assert "house level steps in" in skill("join-ladder", "laundry", "--bots")
    assert "You are on no ladder" in skill("leave-ladder")


def test_the_rules_are_the_latest_unless_a_games_own_version_is_named(skill):
    link = skill("practice", "--game", "ultimate", "--options", '{"variant": "classic"}')
    plain = skill("rules", re.search(r"Rules: (\S+)", link)[1])
    assert (
        plain == engine.plain_rules(engine.new_game("ultimate", variant="classic").turn(0)) + "\n"
    )
    assert "`barred`" in skill("rules", "laundry")
    assert "`rulesVersion` is 1" in skill("rules", "laundry", "--version", "1")


def test_the_published_folder_takes_its_address_from_a_setting(server, tmp_path):
    command = [sys.executable, "-S", SCRIPTS / "play.py", "status"]
    assert "Set GRIDLOCK_URL" in run(command, status=1, HOME=str(tmp_path))
    assert "Not registered" in run(command, HOME=str(tmp_path), GRIDLOCK_URL=f"{server.url}/")


def test_the_front_matter_is_what_clawhub_asks_for():
    about = yaml.safe_load((FOLDER / "SKILL.md").read_text().split("---")[1])
    assert about["name"] == FOLDER.name
    assert len(about["description"]) < 160
    assert re.fullmatch(r"\d+\.\d+\.\d+", about["version"])
    source = "".join(path.read_text() for path in SCRIPTS.rglob("*.py"))
    declared = {variable["name"] for variable in about["metadata"]["openclaw"]["envVars"]}
    assert set(re.findall(r'environ\.get\("(\w+)"', source)) == declared
    assert "env" not in about["metadata"]["openclaw"]["requires"]


def test_the_scripts_are_in_the_syntax_of_python_3_9():
    for path in SCRIPTS.rglob("*.py"):
        assert ast.parse(path.read_text(), feature_version=(3, 9)).body
