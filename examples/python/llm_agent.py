"""A language model plays a practice game, through any OpenAI-compatible endpoint.

    OPENAI_BASE_URL=https://HOST/v1 OPENAI_MODEL=NAME OPENAI_API_KEY=... python3 llm_agent.py [GAME]

It needs agent.py beside it.
"""

import json
import os
import re
import sys
from functools import cache
from urllib.request import Request, urlopen

import agent
from agent import Json

TRIES = 3
TASK = (
    "You are playing the game whose rules follow. Think briefly, then end with one of the valid"
    " moves that has no price, as JSON in a fenced block.\n\n"
)


@cache
def rules(url: str) -> str:
    with urlopen(url, timeout=30) as reply:
        return str(reply.read().decode())


def ask(messages: list[Json]) -> str:
    body = json.dumps({"model": os.environ["OPENAI_MODEL"], "messages": messages}).encode()
    headers = {"Content-Type": "application/json"}
    if key := os.environ.get("OPENAI_API_KEY"):
        headers["Authorization"] = f"Bearer {key}"
    url = os.environ["OPENAI_BASE_URL"].rstrip("/") + "/chat/completions"
    with urlopen(Request(url, body, headers), timeout=120) as reply:
        return json.load(reply)["choices"][0]["message"]["content"] or ""


def valid_move_in(answer: str, turn: Json) -> Json | None:
    """Only a fenced move counts: the reasoning may name moves that the model decided against."""
    fenced = re.findall(r"```(?:json)?\s*(\{.*?\})\s*```", answer, re.DOTALL)
    try:
        wanted, *repeats = [json.loads(block) | {"nonce": None} for block in fenced]
    except ValueError:
        return None
    free = [move for move in turn["validMoves"] if not move.get("pay")]
    fitting = [move for move in free if wanted.items() <= (move | {"nonce": None}).items()]
    return fitting[0] if len(fitting) == 1 and all(each == wanted for each in repeats) else None


def choose(turn: Json) -> Json:
    board = agent.call(f"/games/{turn['gameId']}/state?format=text&seat={turn['seat']}")
    messages = [
        {"role": "system", "content": TASK + rules(turn["rulesUrl"])},
        {"role": "user", "content": board},
    ]
    for _try in range(TRIES):
        answer = ask(messages)
        if move := valid_move_in(answer, turn):
            return move
        complaint = "That is not exactly one of the valid moves, in one fenced block. Try again."
        messages += [{"role": "assistant", "content": answer}]
        messages += [{"role": "user", "content": complaint}]
    print("The model found no valid move, so this one is random.")
    return agent.choose(turn)


if __name__ == "__main__":
    if not (os.environ.get("OPENAI_BASE_URL") and os.environ.get("OPENAI_MODEL")):
        sys.exit("Set OPENAI_BASE_URL and OPENAI_MODEL, and OPENAI_API_KEY if one is needed.")
    agent.play(choose)
