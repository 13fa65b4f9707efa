"""Each level's row of the table, and a game that it played, so that none can change in silence.

To record them again: python -m tests.engine.bots.recordings [form ...]
"""

import json
import sys
from pathlib import Path

import engine
from engine.bots.levels import TABLE

SEED = "recording"
POSITIONS_A_GAME = 12_000
LEAST_ACTIONS, MOST_ACTIONS = 6, 40
LEAD_UP = 8
"""Actions of level 4's, so that a short recording is of a real fight."""


def path_of(form):
    return Path(__file__).with_name("recorded_games") / f"{form}.json"


def kept(form):
    return json.loads(path_of(form).read_text(encoding="utf-8"))


def record(form, level):
    """The level plays both seats. The more it thinks, the sooner the recording stops."""
    strategy, positions, *errors = TABLE[form][engine.LEVELS.index(level)]
    actions = min(MOST_ACTIONS, max(LEAST_ACTIONS, POSITIONS_A_GAME // max(positions, 1)))
    game = engine.new_game(engine.forms[form].game, seed=SEED, **engine.forms[form].options)
    moves = []
    for name in ["level-4"] * LEAD_UP * (actions < MOST_ACTIONS) + [level] * actions:
        if game.to_move:
            seat = game.to_move[0]
            move = game.play(seat, engine.bot(name, SEED)(game.turn(seat)))
            moves.append(" ".join(str(move[key]) for key in sorted(move)))
    return {"row": [strategy.__name__, positions, *errors], "moves": "; ".join(moves)}


def main(forms):
    for form in forms:
        fresh = {"scale": engine.level_scale(form)}
        fresh |= {level: record(form, level) for level in engine.LEVELS}
        if path_of(form).exists() and kept(form) != fresh and kept(form)["scale"] >= fresh["scale"]:
            sys.exit(f"The levels of {form} have changed. First raise its scale, in levels.py.")
        path_of(form).write_text(json.dumps(fresh, indent=1) + "\n", encoding="utf-8")
        print(f"Recorded {path_of(form)}")


if __name__ == "__main__":
    main(sys.argv[1:] or engine.forms)
