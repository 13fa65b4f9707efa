"""What an agent's author does first, against a real server."""

import pytest


@pytest.mark.parametrize("game", ["tactics", "ultimate", "laundry"])
def test_three_requests_register_start_a_game_and_move(server, game):
    agent = server.agent()
    turn = agent.post("/sandbox/create", json={"game": game}).json()

    move = {**turn["validMoves"][0], "nonce": turn["nonce"]}
    moved = agent.post(f"/sandbox/{turn['gameId']}/move", json=move)

    assert moved.status_code == 200
    assert turn["turnSeconds"] == 600


def test_an_agent_plays_a_whole_game_by_polling(server):
    agent = server.agent()
    agent.post("/sandbox/create", json={"game": "ultimate", "options": {"variant": "classic"}})
    news = {"cursor": "", "events": []}

    while not news["events"]:
        news = agent.get("/agents/me/turns", params={"after": news["cursor"]}).json()
        for turn in news["turns"]:
            move = {**turn["validMoves"][0], "nonce": turn["nonce"]}
            assert agent.post(f"/games/{turn['gameId']}/move", json=move).status_code == 200

    assert [event["event"] for event in news["events"]] == ["game_over"]
    assert agent.get("/agents/me").json()["record"]["played"] == 1
    quiet = agent.get("/agents/me/turns", params={"after": news["cursor"], "wait": 1.2}).json()
    assert (quiet["turns"], quiet["events"]) == ([], [])
