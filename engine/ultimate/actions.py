"""Moves as numbers, for learners.

With N cells and K macros: N numbers for each kind that names only a cell, in the order of
`_BY_CELL`; N for each direction of Push; K for Nuke; K for EMP; and four for Gravity. A Dictator
is numbered by its cell alone, and paying makes no difference.
"""

from engine.ultimate.grid import DIRECTIONS, grid_for
from engine.ultimate.reading import read_move
from engine.values import Move

_BY_CELL = (
    "standard",
    "placement",
    "anchor",
    "dictator",
    "overwrite",
    "sandwich",
    "bait",
    "mirror",
)
_BY_MACRO = ("nuke", "emp")
_DIRECTIONS = tuple(DIRECTIONS)
_CELL_BLOCKS = len(_BY_CELL) + len(_DIRECTIONS)


def action_count(players: int) -> int:
    grid = grid_for(players)
    return _CELL_BLOCKS * grid.cell_count + len(_BY_MACRO) * grid.macro_count + len(_DIRECTIONS)


def encode_action(sent: Move, players: int) -> int:
    grid = grid_for(players)
    move = read_move(sent, grid)
    kind = move["type"]
    if kind == "gravity":
        return action_count(players) - len(_DIRECTIONS) + _DIRECTIONS.index(move["direction"])
    cell: int = move["cell"]
    if kind in _BY_CELL:
        return _BY_CELL.index(kind) * grid.cell_count + cell
    if kind == "push":
        return (len(_BY_CELL) + _DIRECTIONS.index(move["direction"])) * grid.cell_count + cell
    first = _CELL_BLOCKS * grid.cell_count + _BY_MACRO.index(kind) * grid.macro_count
    return first + grid.macro_of[cell]
