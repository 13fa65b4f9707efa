"""Two-player moves in short, for scripted positions: `[kind:]cell[:direction or prison]`."""

from engine.cells import read_cell
from engine.ultimate.grid import grid_for
from engine.values import Move

GRID = grid_for(2)


def cell_at(name: str) -> int:
    if (cell := read_cell(name, GRID.width)) is None:
        raise ValueError(f"{name!r} is not a cell.")
    return cell


def macro_at(name: str) -> int:
    return GRID.macro_of[cell_at(name)]


def short_move(written: str, seat: int = 0) -> Move:
    match written.split(":"):
        case [name]:
            return {"type": "standard", "cell": cell_at(name)}
        case ["gravity", direction]:
            return {"type": "gravity", "direction": direction}
        case ["push", name, direction]:
            return {"type": "push", "cell": cell_at(name), "direction": direction}
        case ["dictator", name, prison]:
            sentences = {str(1 - seat): [macro_at(prison)]}
            return {"type": "dictator", "cell": cell_at(name), "sentences": sentences}
        case [kind, name]:
            return {"type": kind, "cell": cell_at(name)}
    raise ValueError(f"{written!r} is not a move.")


def short_moves(script: str) -> list[Move]:
    """The script gives X's and O's moves by turns, from the start of a game."""
    return [short_move(written, turn % 2) for turn, written in enumerate(script.split())]
