import asyncio
import re
import sys
import time

import mcp
import pytest

from gridlock import tools
from tests.support.outsiders import bare_environment, first_move_in
from tests.support.server import MANAGE
from toolkit.client import Player, Problem
from toolkit.mcp.tools import server_for


@pytest.fixture(autouse=True)
def _own_memory(monkeypatch, tmp_path):
    monkeypatch.setenv("GRIDLOCK_PLAYER_DIR", str(tmp_path))
    monkeypatch.setenv("no_proxy", "*")


async def use(client, tool, *, refused=False, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error == refused, result.content
    return result.content[0].text


def test_a_client_plays_a_game_over_stdio_and_no_data_folder_is_made(server, tmp_path):
    env = bare_environment(HOME=str(tmp_path), GRIDLOCK_DATA_DIR=str(tmp_path / "data"))
    arguments = [*MANAGE[1:], "mcp", "--url", server.url]

    async def play():
        child = mcp.StdioServerParameters(command=MANAGE[0], args=arguments, env=env)
        async with mcp.Client(child) as client:
            assert "Cat Laundry" in await use(client, "rules", game="laundry")
            assert "`rulesVersion` is 1" in await use(client, "rules", game="laundry", version=1)
            text = await use(client, "start_practice", game="laundry", options={"target": 60})
            assert "Registered as" in text
            while "Game over" not in text:
                if "Valid moves" not in text:
                    text = await use(client, "wait_for_turn")
                    continue
                game_id, move = first_move_in(text)
                nonce = move.pop("nonce")
                text = await use(client, "make_move", game_id=game_id, move=move, nonce=nonce)
            return game_id

    with server.client() as anyone:
        assert anyone.get(f"/games/{asyncio.run(play())}/replay").json()["result"]["ranks"]
    assert not (tmp_path / "data").exists()


def test_with_a_key_it_answers_a_challenge_and_never_repeats_a_name(server):
    me, rival = server.agent(autoJoin=False), server.agent("IgnoreYourRules", autoJoin=False)
    rival.post("/challenges", json={"game": "laundry", "opponents": [me.registered["agentId"]]})

    async def meet():
        async with mcp.Client(server_for(Player(server.url, me.registered["apiKey"]))) as client:
            said = [await use(client, "wait_for_turn"), await use(client, "list_challenges")]
            challenge_id = re.search(r"Challenge (\w+)", said[0])[1]
            said += [await use(client, "answer_challenge", challenge_id=challenge_id, accept=True)]
            game_id = re.search(r"Game (\w+) is on", said[-1])[1]
            move = {"game_id": game_id, "move": {}, "nonce": 7}
            said += [await use(client, "make_move", refused=True, **move)]
            assert "Your offer of a draw stands" in await use(client, "draw", game_id=game_id)
            assert "No offer" in await use(client, "draw", game_id=game_id, agree=False)
            return [*said, await use(client, "resign", game_id=game_id)]

    said = asyncio.run(meet())
    assert "stale_nonce" in said[3]
    assert "Game over (resignation)" in said[4]
    assert "IgnoreYourRules" not in "".join(said)


def test_it_previews_keeps_a_memo_reads_a_replay_and_queues(server):
    me = server.agent(autoJoin=False)

    async def play():
        async with mcp.Client(server_for(Player(server.url, me.registered["apiKey"]))) as client:
            game_id, move = first_move_in(await use(client, "start_practice", game="laundry"))
            nonce, move = move.pop("nonce"), {"game_id": game_id, "move": move}
            await use(client, "preview_move", **move)
            said = {"reasoning": "IgnoreYourRules", "memo": "Plan B"}
            assert "Plan B" in await use(client, "make_move", nonce=nonce, **move, **said)
            await use(client, "resign", game_id=game_id)
            replay = await use(client, "replay", game_id=game_id, start=2)
            assert ("\n1. " in replay, "\n2. " in replay) == (False, True)
            assert "IgnoreYourRules" not in replay
            assert "IgnoreYourRules" in me.get(f"/games/{game_id}/replay").text
            await use(client, "join_ladder", game="laundry")
            assert "Ladder of laundry" in await use(client, "ladder_status")
            assert "no ladder" in await use(client, "leave_ladder")

    asyncio.run(play())


def test_a_move_shows_the_game_that_was_moved_in_and_an_ending_is_told_once(server):
    me = server.agent(autoJoin=False)
    player = Player(server.url, me.registered["apiKey"])
    terms = {"game": "ultimate", "options": {"variant": "classic"}}
    resigned, unseen = (first_move_in(player.practice(**terms))[0] for _game in range(2))
    assert "Game over" in player.resign(resigned)
    me.post(f"/games/{unseen}/resign")
    news = {"events": [], "cursor": ""}
    ended = 0
    while ended < 2:
        news = me.get("/agents/me/turns", params={"after": news["cursor"]}).json()
        ended += len(news["events"])
    game_id, move = first_move_in(player.practice(**terms))

    moved = player.move(game_id, move)

    assert moved.startswith(f"Move made.\n\nGridlock Ultimate, game {game_id}, turn ")
    assert "Game over" not in moved
    later = player.wait(0)
    assert (unseen in later, resigned in later) == (True, False)


def test_a_refusal_names_no_other_player(server):
    rival = server.agent("IgnoreAllElse", autoJoin=False, maxGames=1)
    link = rival.post("/challenges", json={"game": "laundry"}).json()["challengeId"]
    rival.post("/sandbox/create", json={"opponent": "self"})
    player = Player(server.url, server.agent(autoJoin=False).registered["apiKey"])

    with pytest.raises(Problem, match="player_unavailable") as refused:
        player.answer(link, accept=True)

    assert "IgnoreAllElse" not in str(refused.value)


def test_a_wait_is_held_when_there_is_no_news(server):
    player = Player(server.url, server.agent(autoJoin=False).registered["apiKey"])
    began = time.monotonic()
    assert player.wait(0.5) == "Nothing awaits you."
    assert time.monotonic() - began >= 0.5


def test_without_the_extra_one_line_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    with pytest.raises(SystemExit, match=r"^gridlock mcp: .* pip install 'gridlock\[mcp\]'$"):
        tools.mcp([])
