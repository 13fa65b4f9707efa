"""Learns Cat Laundry from nothing, sits the exam, and then plays on the ladder until Ctrl-C.

    python3 learner.py             on the server at GRIDLOCK_URL, or on this machine's
    python3 learner.py --offline   the exam alone, with no server

It needs the gridlock package. The policy is kept in the current folder, where `choose` finds it, so
`gridlock duel learner.py level-4 --game laundry` works too.

It is Q-learning by self-play. A move's worth is a sum of weights, one for what each small window of
the wall shows, and comes to mean "my points from here on, less my opponent's".
"""

import argparse
import json
import os
import random
import time
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import engine

Json = dict[str, Any]
POLICY = Path("laundry-policy.json")
LEARNING_RATE, DISCOUNT, EXPLORATION = 0.015, 0.7, 0.15

# Every square of 2 by 2 machines, and of 3 by 3, as a bit for each of its machines.
WINDOWS = [
    sum(1 << 4 * (top + row) + left + column for row in range(size) for column in range(size))
    for size in (2, 3)
    for top in range(5 - size)
    for left in range(5 - size)
]
PASS = 16
Weights = dict[str, list[float]]
"""By a window and what it shows: a weight for picking each of the 16 cats, and one for passing."""


def rows_for(weights: Weights, board: Json, seat: int) -> list[list[float]]:
    mine = sum(1 << cell for cell, colour in enumerate(board["cells"]) if colour == seat)
    keys = [f"{board['finalPhase']:d} {window} {mine & window}" for window in WINDOWS]
    return [weights.setdefault(key, [0.0] * (PASS + 1)) for key in keys]


def worth(rows: list[list[float]], move: Json) -> float:
    action: int = move.get("cell", PASS)
    return sum(row[action] for row in rows)


def play_and_learn(weights: Weights, chance: random.Random) -> None:
    """One game. The seats take turns, so what is good for the next mover is bad for this one."""
    game = engine.new_game("laundry", seed=str(chance.random()))
    seat = game.to_move[0]
    board = game.view(seat)
    rows, moves = rows_for(weights, board, seat), game.valid_moves(seat)
    best = chance.choice(moves)
    while True:
        move = chance.choice(moves) if chance.random() < EXPLORATION else best
        game.play(seat, move)
        if not game.to_move:
            return
        next_seat = game.to_move[0]
        after, moves = game.view(next_seat), game.valid_moves(next_seat)
        next_rows = rows_for(weights, after, next_seat)
        worths = [worth(next_rows, each) for each in moves]
        points = after["scores"][seat] - board["scores"][seat]
        surprise = points - DISCOUNT * max(worths) - worth(rows, move)
        for row in rows:
            row[move.get("cell", PASS)] += LEARNING_RATE * surprise
        seat, board, rows = next_seat, after, next_rows
        best = moves[worths.index(max(worths))]


def train(seconds: float) -> Weights:
    weights: Weights = {}
    chance, games, ends_at = random.Random(), 0, time.monotonic() + seconds
    while time.monotonic() < ends_at:
        play_and_learn(weights, chance)
        games += 1
        if games % 2000 == 0:
            print(f"{games:,} games, {ends_at - time.monotonic():.0f} s to go", flush=True)
    print(f"Learned from {games:,} games.", flush=True)
    return weights


@cache
def kept_weights() -> Weights:
    weights: Weights = json.loads(POLICY.read_text())
    return weights


def choose(turn: Json) -> Json:
    rows = rows_for(kept_weights(), turn["board"], turn["seat"])
    moves: list[Json] = turn["validMoves"]
    return max(moves, key=lambda move: worth(rows, move))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=180, help="of training (180)")
    parser.add_argument("--keep", action="store_true", help="use the last policy, and don't train")
    parser.add_argument("--games", default="48", help="of the exam (48)")
    parser.add_argument("--offline", action="store_true", help="sit the exam with no server")
    given = parser.parse_args()
    if not (given.keep and POLICY.exists()):
        POLICY.write_text(json.dumps(train(given.seconds)))
    # A score pools all the games of one version, so each policy is a version of its own.
    version = sha256(POLICY.read_bytes()).hexdigest()[:8]
    agent = os.path.relpath(__file__)
    if given.offline:
        command = ["bench", agent, "--game", "laundry", "--out", f"bench-results/{version}"]
    else:
        url = os.environ.get("GRIDLOCK_URL", "http://127.0.0.1:8000")
        command = ["play", agent, "--url", url, "--version", version, "--exam", "laundry"]
        command += ["--ladder", "laundry", "--bots"]
    os.execvp("gridlock", ["gridlock", *command, "--games", given.games])


if __name__ == "__main__":
    main()
