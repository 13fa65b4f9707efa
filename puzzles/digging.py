"""One short step of the search for a puzzle. A pool's processes import this, and so no Django."""

import secrets
from typing import NamedTuple, TypedDict

from engine.game import RECENT_MOVES
from engine.puzzle.mining import MOST_POSITIONS, mine
from engine.puzzle.prover import OutOfPositions
from engine.puzzle.script import Script, Unscriptable, write_script
from engine.values import Json

POSITIONS_A_STEP = 8_000
"""For the proof, and as many again for the script."""


class Progress(TypedDict):
    seed: str
    steps: int
    notes: dict[str, int]


class Find(NamedTuple):
    position: Json
    script: Script
    moves_to_an_answer: float


def new_seed() -> str:
    """Secret, or anybody could mine the site's puzzles at home."""
    return secrets.token_hex(16)


def dig(form: str, turns: int, progress: Progress | None) -> Find | Progress | None:
    """A puzzle; or progress to go on from; or None, if the next step should try another game."""
    progress = progress or {"seed": new_seed(), "steps": 0, "notes": {}}
    notes, steps = dict(progress["notes"]), progress["steps"] + 1
    most_positions = MOST_POSITIONS[form][turns - 1]
    try:
        puzzle = mine(form, progress["seed"], turns, min(most_positions, POSITIONS_A_STEP), notes)
        if puzzle is None:
            return None
        script = write_script(puzzle, POSITIONS_A_STEP, notes)
    except Unscriptable:
        return None
    except OutOfPositions:
        # The script costs about as much as the proof, and each step repeats some work.
        is_worth_more = notes != progress["notes"] and steps * POSITIONS_A_STEP < 3 * most_positions
        return {"seed": progress["seed"], "steps": steps, "notes": notes} if is_worth_more else None
    position = puzzle.game.dump()
    position["history"] = position["history"][-RECENT_MOVES:]
    return Find(position, script, len(puzzle.game.valid_moves(puzzle.seat)) / len(puzzle.answers))
