"""Writes Cat Laundry's table of walls: python -m benchmarks.solve_laundry

For each version and phase, value iteration finds what each of the 65,536 walls is worth to its
mover: the points that it will gain on its opponent in an endless game, if both play their best.
"""

import zlib
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.laundry import table
from engine.laundry.constants import EDITIONS, Edition
from engine.laundry.turns import resolve
from engine.laundry.wall import CELLS, WHOLE_WALL, cells_in

SETTLED = 0.01
"""Points. It stops when no wall's worth moves by more."""
DAMPING = 0.7
"""The seats alternate, so undamped worths swing for ever."""
NO_MOVE = -1000.0
WALLS = np.arange(WHOLE_WALL + 1)
CATS = np.array([wall.bit_count() for wall in range(WHOLE_WALL + 1)])
Numbers: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.int64]


class Moves(NamedTuple):
    """Every move of every wall, where a wall is the mover's cats."""

    walls: Indices
    cells: Indices
    points: Indices
    outcomes: Indices
    """For each move, its place in `starts`."""
    starts: Indices
    """For each outcome, where its equally likely walls begin in `next_walls`."""
    next_walls: Indices
    next_barred: Indices


class Worths(NamedTuple):
    """By wall."""

    best: Numbers
    best_cell: Indices
    second: Numbers
    """If the best cell is barred."""


def every_move(final_phase: bool) -> Moves:
    outcomes: dict[tuple[int, int, int], int] = {}
    moves, starts, next_walls, next_barred = [], [], list[int](), list[int]()
    for wall in range(WHOLE_WALL + 1):
        for cell in cells_in(wall):
            cats, figures = resolve(wall, cell, final_phase)
            recycled = sum(figure.mask for figure in figures)
            outcome = (cats ^ WHOLE_WALL, recycled, cell)
            if outcome not in outcomes:
                outcomes[outcome] = len(starts)
                starts.append(len(next_walls))
                next_walls += [cats ^ WHOLE_WALL | drawn for drawn in table.DRAWS[recycled]]
                next_barred += [cell] * len(table.DRAWS[recycled])
            moves.append((wall, cell, sum(figure.points for figure in figures), outcomes[outcome]))
    walls, cells, points, places = np.array(moves).T
    return Moves(walls, cells, points, places, *map(np.array, (starts, next_walls, next_barred)))


def expected(moves: Moves, worths: Worths, edition: Edition) -> Numbers:
    """For each move, the mean worth of what it leaves to the opponent."""
    each = worths.best[moves.next_walls]
    if edition.keeps_moving:
        is_barred = worths.best_cell[moves.next_walls] == moves.next_barred
        each = np.where(is_barred, worths.second[moves.next_walls], each)
    means = np.add.reduceat(each, moves.starts) / np.diff(moves.starts, append=len(each))
    return np.asarray(means[moves.outcomes])


def solved(moves: Moves, edition: Edition) -> Worths:
    """Just after a figure. Each sweep works back to there from the last scoreless turn."""
    fresh = Worths(np.zeros(len(WALLS)), np.zeros_like(WALLS), np.zeros(len(WALLS)))
    after_scoring = np.zeros(len(moves.walls))
    while True:
        new_load = fresh.best[len(CELLS) // 2 == CATS].mean() if edition.keeps_moving else 0.0
        later = fresh._replace(
            best=np.full(len(WALLS), new_load), second=np.full(len(WALLS), new_load)
        )
        after_scoring += DAMPING * (expected(moves, fresh, edition) - after_scoring)
        for _ in range(edition.scoreless_limit):
            left = np.where(moves.points, after_scoring, expected(moves, later, edition))
            by_cell = np.full((len(WALLS), len(CELLS)), NO_MOVE)
            by_cell[moves.walls, moves.cells] = moves.points - left
            by_cell[0, 0] = -later.best[WHOLE_WALL]  # With no cat, the mover passes.
            best, best_cell = by_cell.max(axis=1), by_cell.argmax(axis=1)
            by_cell[WALLS, best_cell] = NO_MOVE
            later = Worths(best, best_cell, np.where(CATS > 1, by_cell.max(axis=1), best))
        if np.abs(later.best - fresh.best).max() < SETTLED:
            return later
        fresh = later


def packed(worths: Worths, edition: Edition) -> bytes:
    steps = (np.rint(worths.best * table.STEPS_A_POINT) + table.ZERO).clip(0, 255)
    losses = np.rint((worths.best - worths.second) / table.POINTS_A_LOSS).clip(0, 15).astype(int)
    bars = np.where(edition.keeps_moving & (losses > 0), worths.best_cell | losses << 4, 0)
    return bytes(steps.astype(np.uint8)) + bytes(bars.astype(np.uint8))


def main() -> None:
    moves = {final_phase: every_move(final_phase) for final_phase in (False, True)}
    parts = []
    for edition in EDITIONS.values():
        for final_phase, each in moves.items():
            worths = solved(each, edition)
            low, high = worths.best.min(), worths.best.max()
            print(f"{edition}, {final_phase=}: from {low:.1f} to {high:.1f} points", flush=True)
            parts.append(packed(worths, edition))
    table.FILE.write_bytes(zlib.compress(b"".join(parts), level=9))


if __name__ == "__main__":
    main()
