"""Puzzles in stock. The Tactics one was mined once, by version 1, and must go on playing."""

import json
from functools import cache
from pathlib import Path

from engine.puzzle.script import shortest_line
from puzzles import digging, stock
from puzzles.lines import Line

STORED = Path(__file__).with_name("tactics_puzzle.json")


@cache
def _found(form, turns, skipping):
    if form == "tactics":
        return digging.Find(**json.loads(STORED.read_text()))
    seeds = ({"seed": f"stock-{skipping}-{n}", "steps": 0, "notes": {}} for n in range(500))
    finds = (digging.dig(form, turns, progress) for progress in seeds)
    return next(found for found in finds if isinstance(found, digging.Find))


def stocked(form="classic", turns=2, day=None, *, number=0):
    return stock.store(form, turns, _found(form, turns, number), day)


def solution_of(puzzle):
    return [branch["move"] for branch in shortest_line(puzzle.script)]


def wrong_move(puzzle):
    line, right = Line(puzzle, []), [branch["move"] for branch in puzzle.script[0]]
    return next(move for move in line.game.valid_moves(line.seat) if move not in right)


def tell_of_stocked(form, turns):
    """For a test's server, which runs it as a command."""
    puzzle = stocked(form, turns)
    print(json.dumps([puzzle.pk, solution_of(puzzle), wrong_move(puzzle)]))
