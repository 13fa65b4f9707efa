"""An exam on a real server, by `gridlock play`, by MCP and by the skill."""

import asyncio
import sys

import mcp

from tests.support.outsiders import Running, first_move_in, run
from tests.support.server import MANAGE, wait_until
from toolkit.client import Player
from toolkit.mcp.tools import server_for
from toolkit.skill import FOLDER

# It thinks while there is a file named `hold`, and then has no move, so its games are short.
AGENT = """
import pathlib, time

def choose(turn):
    pathlib.Path("asked").touch()
    while pathlib.Path("hold").exists():
        time.sleep(0.02)
"""


def test_play_leaves_an_exam_running_picks_it_up_again_and_ends_with_the_score(server, tmp_path):
    me = server.agent(autoJoin=False)
    (tmp_path / "agent.py").write_text(AGENT)
    (tmp_path / "hold").touch()

    def play(game):
        command = [*MANAGE, "play", "agent.py", "--url", server.url, "-j1", "--games", "12"]
        return Running(
            [*command, "--exam", game], tmp_path, GRIDLOCK_API_KEY=me.registered["apiKey"]
        )

    with play("classic") as first:
        wait_until((tmp_path / "asked").exists, 120)
        assert first.interrupt() == 0
        assert "The exam goes on" in first.output
    (tmp_path / "hold").unlink()
    with play("laundry") as mistaken:
        assert mistaken.process.wait(120) == 1
        assert "still sitting an exam in classic" in mistaken.output
    with play("classic") as second:
        assert second.process.wait(120) == 0

    (exam,) = me.get("/exams").json()["exams"]
    assert (exam["status"], exam["timeouts"]) == ("finished", 36)
    assert "Carrying on with an exam of 12 games" in second.output
    assert second.output.splitlines()[-1].startswith(f"Rating {exam['rating']}, below level 2 (95%")


def test_an_mcp_client_starts_an_exam_once_plays_in_it_and_stops_it(server, tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDLOCK_PLAYER_DIR", str(tmp_path))
    monkeypatch.setenv("no_proxy", "*")
    me = server.agent(autoJoin=False)

    async def sit():
        async with mcp.Client(server_for(Player(server.url, me.registered["apiKey"]))) as client:

            async def use(tool, **arguments):
                return (await client.call_tool(tool, arguments)).content[0].text

            assert await use("exam_status") == "You have sat no exam."
            assert "played: 0 of 12" in await use("start_exam", game="classic", games=12)
            assert "no other was begun" in await use("start_exam", game="laundry")
            game_id, move = first_move_in(await use("wait_for_turn"))
            made = await use("make_move", game_id=game_id, nonce=move.pop("nonce"), move=move)
            assert "part of exam" in made
            assert "was stopped (withdrawn)" in await use("stop_exam")
            assert "Event exam_over" in await use("wait_for_turn")

    asyncio.run(sit())


def test_the_skill_starts_shows_and_stops_an_exam(server, tmp_path):
    def skill(*arguments):
        command = [sys.executable, "-S", FOLDER / "scripts" / "play.py", *arguments]
        return run(command, HOME=str(tmp_path), GRIDLOCK_URL=server.url)

    assert "Registered as" in skill("start-exam", "laundry", "--games", "12")
    assert "played: 0 of 12. There is no rating yet." in skill("exam")
    assert "95% interval" in skill("stop-exam")
    # The end of that exam would pass for the end of the next.
    skill("start-exam", "laundry", "--games", "12")
    news = skill("wait")
    skill("stop-exam")
    assert "Event exam_over" not in news
