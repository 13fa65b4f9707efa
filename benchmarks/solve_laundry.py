"""Writes Cat Laundry's tables of walls: python -m benchmarks.solve_laundry

For version 2, value iteration finds the points that each wall's mover will gain on its opponent,
just after a figure, in a game with no target.

In version 1 whoever leads can try to stall, so the table has the mover's chance of winning, worked
back from the game's ends. Its opponent, who consults the table, never errs. The mover sometimes
does, through short sight, so of two sound moves the table prefers the one that sets a trap.
"""

import zlib
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.laundry import tables
from engine.laundry.constants import EDITIONS, TARGET
from engine.laundry.turns import resolve
from engine.laundry.wall import CELLS, WHOLE_WALL, cells_in, points_of, recycled_by

SETTLED_POINTS = 0.01
"""It stops when no wall's worth moves by more."""
DAMPING = 0.7
"""The seats alternate, so undamped worths swing for ever."""
SLIPS = 0.3
"""The share of a fallible seat's moves that it chooses for their points alone."""
SIGHT = 4
"""How many moves ahead it counts those points."""
CAT = 0.5
"""In points, what a cat is worth to it at the end of its sight."""
BLUR = 0.5
"""A move that looks worse by this many points is e times less likely."""
LAST_TURNS = 2
"""So near the limit of scoreless turns, it makes no slip."""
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
            recycled = recycled_by(figures)
            outcome = (cats ^ WHOLE_WALL, recycled, cell)
            if outcome not in outcomes:
                outcomes[outcome] = len(starts)
                starts.append(len(next_walls))
                next_walls += [cats ^ WHOLE_WALL | drawn for drawn in tables.DRAWS[recycled]]
                barred += [cell] * len(tables.DRAWS[recycled])
            moves.append((wall, cell, points_of(figures), outcomes[outcome]))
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


class Kinds:
    """Version 1's moves in one phase, from one wall of each kind."""

    def __init__(self, final_phase: bool) -> None:
        kind_of = np.array(tables.kinds())
        walls = np.unique(kind_of, return_index=True)[1]
        self.moves = moves = moves_of(walls.tolist(), final_phase)
        self.kinds, self.next_kinds = kind_of[moves.walls], kind_of[moves.next_walls]
        self.firsts = np.unique(self.kinds, return_index=True)[1]
        self.is_quiet = moves.points == 0
        self.quiet_kinds = self.next_kinds[moves.starts[moves.outcomes[self.is_quiet]]]
        self.likelihoods = self._as_short_sight_chooses(CAT * (2 * CATS[walls] - len(CELLS)))

    def best(self, by_move: Numbers) -> Numbers:
        return np.maximum.reduceat(by_move, self.firsts)

    def total(self, by_move: Numbers) -> Numbers:
        return np.add.reduceat(by_move, self.firsts)

    def after(self, by_kind: Numbers) -> Numbers:
        return self.moves.means(by_kind[self.next_kinds])

    def _as_short_sight_chooses(self, worths: Numbers) -> Numbers:
        for _ in range(SIGHT):
            by_move = self.moves.points - self.after(worths)
            worths = self.best(by_move)
        appeals = np.exp((by_move - worths[self.kinds]) / BLUR)
        return np.asarray(appeals / self.total(appeals)[self.kinds])


kinds_in = cache(Kinds)


class Chances(NamedTuple):
    """Of winning, for the seat that is to move."""

    sure: Numbers
    """The seat that never errs, by kind of wall, just after a figure."""
    fallible: Numbers
    """The other, by each of `tables.COUNTS` and then by kind of wall."""


@cache
def chances(sure_score: int, fallible_score: int) -> Chances:
    """Version 1. A figure leads to higher scores, and any other move nearer to the limit."""
    phase = kinds_in(tables.is_spinning((sure_score, fallible_score)))
    sure_moves, fallible_moves = np.ones((2, len(phase.kinds)))
    for points in np.unique(phase.moves.points[~phase.is_quiet]).tolist():
        these = phase.moves.points == points
        if sure_score + points < TARGET:
            then = chances(*merged(sure_score + points, fallible_score))
            sure_moves[these] = 1 - phase.after(then.fallible[0])[these]
        if fallible_score + points < TARGET:
            then = chances(*merged(sure_score, fallible_score + points))
            fallible_moves[these] = 1 - phase.after(then.sure)[these]
    sure = np.full(len(phase.firsts), (1 + np.sign(sure_score - fallible_score)) / 2)
    fallible, by_count, limit = 1 - sure, {}, EDITIONS[1].scoreless_limit
    for count in reversed(range(limit)):
        sure_moves[phase.is_quiet] = 1 - fallible[phase.quiet_kinds]
        fallible_moves[phase.is_quiet] = 1 - sure[phase.quiet_kinds]
        sure, fallible = phase.best(sure_moves), phase.best(fallible_moves)
        if count < limit - LAST_TURNS:
            fallible += SLIPS * (phase.total(phase.likelihoods * fallible_moves) - fallible)
        by_count[count] = fallible
    return Chances(sure, np.array([by_count[count] for count in tables.COUNTS]))


def merged(first: int, second: int) -> tuple[int, int]:
    """In Spin Cycle many scores play alike, and are solved once."""
    is_spinning = tables.is_spinning((first, second))
    return tables.standing(True, first, second) if is_spinning else (first, second)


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
    by_kind = np.array([chances(other, own).fallible for own, other in tables.standings()]).T
    tables.CHANCES_FILE.write_bytes(zlib.compress(as_bytes(tables.CERTAIN * by_kind), level=9))


if __name__ == "__main__":
    main()
