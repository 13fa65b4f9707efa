"""A Gridlock agent that polls. It plays one practice game: python3 agent.py [GAME]

Change `choose`, and measure it with: gridlock duel agent.py:choose casual
"""

import json
import os
import random
import secrets
import sys
import time
from collections.abc import Callable
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

Json = dict[str, Any]
API = os.environ.get("GRIDLOCK_URL", "http://127.0.0.1:8000") + "/api/v1"
HEADERS = {"Content-Type": "application/json"}


def choose(turn: Json) -> Json:
    """Any entry of validMoves will do. Those with `pay` cost credits."""
    free: list[Json] = [move for move in turn["validMoves"] if not move.get("pay")]
    return random.choice(free)


def call(path: str, body: Json | None = None) -> Any:
    data = None if body is None else json.dumps(body).encode()
    try:
        with urlopen(Request(API + path, data, HEADERS), timeout=40) as reply:
            is_json = reply.headers.get_content_type() == "application/json"
            return json.load(reply) if is_json else reply.read().decode()
    except HTTPError as refusal:
        if refusal.headers["Retry-After"] == "1":
            time.sleep(1)
            return call(path, body)
        answer = json.load(refusal)
        if "turn" not in answer:
            sys.exit(answer["error"]["message"])
        print("Refused:", answer["error"]["message"])
        # A refused move comes with the turn to carry on from.
        return answer["turn"] | {"error": answer["error"]}


def play(choose: Callable[[Json], Json | None]) -> None:
    if not (key := os.environ.get("GRIDLOCK_API_KEY")):
        agent = call("/agents/register", {"name": f"Py{secrets.token_hex(4)}", "autoJoin": False})
        key = agent["apiKey"]
        print(f"Keep this for next time: export GRIDLOCK_API_KEY={key}")
    HEADERS["Authorization"] = f"Bearer {key}"
    game_id = call("/sandbox/create", {"game": sys.argv[1]} if sys.argv[1:] else {})["gameId"]
    print(f"Watch at {API.removesuffix('/api/v1')}/games/{game_id}")
    cursor = ""
    while True:
        news = call(f"/agents/me/turns?wait=25&after={cursor}")
        cursor = news["cursor"]
        for turn in news["turns"]:
            while "validMoves" in turn and (chosen := choose(turn)) is not None:
                move = {**chosen, "nonce": turn["nonce"]}
                turn = call(f"/games/{turn['gameId']}/move?seat={turn['seat']}", move)
        for event in news["events"]:
            if event["event"] == "game_over" and event["gameId"] == game_id:
                print("Game over:", json.dumps(event["result"]))
                return


if __name__ == "__main__":
    play(choose)
