"""Writes Cat Laundry's tables of walls: python -m benchmarks.solve_laundry

Value iteration finds what each wall is worth to its mover, just after a figure, in a game with no
target. In version 2 that is the points that it will gain on its opponent. In version 1 whoever
leads can try to stall, so it is the chance of winning, for each lead.
"""

import zlib
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.laundry import tables
from engine.laundry.constants import EDITIONS
from engine.laundry.turns import resolve
from engine.laundry.wall import CELLS, WHOLE_WALL, cells_in

SETTLED_POINTS, SETTLED_CHANCE = 0.01, 0.004
"""It stops when no wall's worth moves by more."""
DAMPING = 0.7
"""The seats alternate, so undamped worths swing for ever."""
SLIPS = 0.02
"""The share of version 1's moves that are made at random, so that a lost seat still sets traps."""
NO_MOVE = -1000.0
WALLS = np.arange(WHOLE_WALL + 1)
CATS = np.array([wall.bit_count() for wall in range(WHOLE_WALL + 1)])
Numbers: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.int64]


class Moves(NamedTuple):
    """Every move of some walls, where a wall is the mover's cats."""

    walls: Indices
    cells: Indices
    points: Indices
    outcomes: Indices
    """For each move, its place in `starts`."""
    starts: Indices
    """For each outcome, where its equally likely walls begin in `next_walls`."""
    next_walls: Indices
    next_barred: Indices

    def means(self, by_next_wall: Numbers) -> Numbers:
        """For each move, over its draws."""
        draws = np.diff(self.starts, append=len(by_next_wall))
        return np.asarray((np.add.reduceat(by_next_wall, self.starts).T / draws).T[self.outcomes])


class Points(NamedTuple):
    """By wall."""

    best: Numbers
    best_cell: Indices
    second: Numbers
    """If the best cell is barred."""

    def after(self, moves: Moves) -> Numbers:
        walls = moves.next_walls
        is_barred = self.best_cell[walls] == moves.next_barred
        return moves.means(np.where(is_barred, self.second[walls], self.best[walls]))


def moves_of(walls: Sequence[int], final_phase: bool) -> Moves:
    """With no cat, the one move is a pass."""
    outcomes: dict[tuple[int, int, int], int] = {}
    moves, starts, next_walls, barred = [], list[int](), list[int](), list[int]()
    for wall in walls:
        for cell in cells_in(wall) or [-1]:
            cats, figures = resolve(wall, cell, final_phase) if wall else (0, ())
            recycled = sum(figure.mask for figure in figures)
            outcome = (cats ^ WHOLE_WALL, recycled, cell)
            if outcome not in outcomes:
                outcomes[outcome] = len(starts)
                starts.append(len(next_walls))
                next_walls += [cats ^ WHOLE_WALL | drawn for drawn in tables.DRAWS[recycled]]
                barred += [cell] * len(tables.DRAWS[recycled])
            moves.append((wall, cell, sum(figure.points for figure in figures), outcomes[outcome]))
    played, cells, points, places = np.array(moves).T
    return Moves(played, cells, points, places, *map(np.array, (starts, next_walls, barred)))


def points_ahead(final_phase: bool) -> Points:
    """Version 2. Each sweep works back from a new load to just after a figure."""
    moves = moves_of(range(len(WALLS)), final_phase)
    fresh = Points(np.zeros(len(WALLS)), np.zeros_like(WALLS), np.zeros(len(WALLS)))
    after_scoring = np.zeros(len(moves.walls))
    while True:
        new_load = np.full(len(WALLS), fresh.best[len(CELLS) // 2 == CATS].mean())
        later = fresh._replace(best=new_load, second=new_load)
        after_scoring += DAMPING * (fresh.after(moves) - after_scoring)
        for _ in range(EDITIONS[2].scoreless_limit):
            left = np.where(moves.points, after_scoring, later.after(moves))
            by_cell = np.full((len(WALLS), len(CELLS)), NO_MOVE)
            by_cell[moves.walls, moves.cells] = moves.points - left
            best, best_cell = by_cell.max(axis=1), by_cell.argmax(axis=1)
            by_cell[WALLS, best_cell] = NO_MOVE
            later = Points(best, best_cell, np.where(CATS > 1, by_cell.max(axis=1), best))
        if np.abs(later.best - fresh.best).max() < SETTLED_POINTS:
            return later
        fresh = later


def chances(final_phase: bool) -> Numbers:
    """Version 1, by kind of wall and lead. Each sweep works back from the last scoreless turn."""
    kind_of = np.array(tables.kinds())
    moves = moves_of(np.unique(kind_of, return_index=True)[1].tolist(), final_phase)
    firsts, counts = np.unique(moves.walls, return_index=True, return_counts=True)[1:]
    next_kinds, leads = kind_of[moves.next_walls], np.array(tables.LEADS)
    their_leads = (-leads - moves.points[:, None]).clip(leads[0], leads[-1])
    their_columns = np.searchsorted(leads, their_leads)
    is_quiet = moves.points == 0
    quiet_kinds = next_kinds[moves.starts[moves.outcomes[is_quiet]]]
    fresh = at_the_limit = np.tile((1 + np.sign(leads)) / 2, (len(firsts), 1))
    while True:
        theirs = np.take_along_axis(moves.means(fresh[next_kinds]), their_columns, axis=1)
        later = at_the_limit
        for _ in range(EDITIONS[1].scoreless_limit):
            theirs[is_quiet] = later[quiet_kinds, ::-1]
            slipped = np.add.reduceat(theirs, firsts) / counts[:, None]
            later = 1 - (1 - SLIPS) * np.minimum.reduceat(theirs, firsts) - SLIPS * slipped
        if np.abs(later - fresh).max() < SETTLED_CHANCE:
            return later
        fresh = later


def as_bytes(numbers: Numbers | Indices) -> bytes:
    return np.rint(numbers).clip(0, 255).astype(np.uint8).tobytes()


def main() -> None:
    parts = []
    for final_phase in (False, True):
        best, best_cell, second = points_ahead(final_phase)
        losses = np.rint((best - second) / tables.POINTS_A_LOSS).clip(0, 15).astype(int)
        parts.append(as_bytes(best * tables.STEPS_A_POINT + tables.ZERO))
        parts.append(as_bytes(np.where(losses, best_cell | losses << 4, 0)))
    tables.POINTS_FILE.write_bytes(zlib.compress(b"".join(parts), level=9))
    parts = [as_bytes(tables.CERTAIN * chances(final_phase)) for final_phase in (False, True)]
    tables.CHANCES_FILE.write_bytes(zlib.compress(b"".join(parts), level=9))


if __name__ == "__main__":
    main()
