"""One random game of each version, written out for people to read and for a test to compare.

To record them again: python -m tests.engine.contract.playthrough [game ...]
"""

import json
import sys
from pathlib import Path
from random import Random

import engine
from engine.catalogue import EVERY_VERSION
from tests.engine.contract.runs import random_action, viewers

SEED = "playthrough"
BOARD_EVERY = 12


def path_of(rules):
    return Path(__file__).parents[1] / "playthroughs" / f"{rules.name}-{rules.version}.txt"


def record(rules):
    game, chance = engine.new_game(rules.name, 2, SEED, rules.version), Random(SEED)
    lines = [f"{game.rules.title}, rules version {game.rules_version}, seed {SEED!r}"]
    lines += [f"Options: {_compact(dict(game.setup.options))}", "", *_board(game)]
    while game.to_move:
        action = random_action(game, chance)
        seat, choices = action["seat"], len(game.valid_moves(action["seat"]))
        engine.apply_actions(game, [action])
        did = _compact(action["move"]) if "move" in action else "a timeout"
        lines += [f"Seat {seat}, with {choices} valid: {did}", *_told(game)]
        if not game.to_move or len(game.history(None)) % BOARD_EVERY == 0:
            lines += ["", *_board(game)]
    lines += [
        f"Seat 0's view: {_compact(game.view(0))}",
        f"Result: {_compact(game.result.as_json())}",
    ]
    return "".join(f"{line.rstrip()}\n" for line in lines)


def _board(game):
    return [*game.rules.text(game.view(0), 0).splitlines(), ""]


def _told(game):
    """What the spectator is told, and each seat that is told something else."""
    public = game.history(None, last=1)[0]
    yield f"    {public}"
    for seat in viewers(game)[:-1]:
        if (private := game.history(seat, last=1)[0]) != public:
            yield f"    {private}  (to seat {seat})"
    yield f"    events: {', '.join(event['type'] for event in game.events(None))}"


def _compact(value):
    return json.dumps(value, ensure_ascii=False)


if __name__ == "__main__":
    for each in EVERY_VERSION:
        if each.name in (sys.argv[1:] or engine.games):
            path_of(each).write_text(record(each), encoding="utf-8")
            print(f"Recorded {path_of(each)}")
