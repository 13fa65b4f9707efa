"""What each wall is worth to its mover, as benchmarks/solve_laundry.py worked it out.

Each file is compressed, and holds the usual phase and then Spin Cycle.
"""

import zlib
from functools import cache
from pathlib import Path

from engine.laundry.constants import SIZE
from engine.laundry.wall import CELLS, WHOLE_WALL, cells_in

POINTS_FILE = Path(__file__).with_name("points.bin")
"""Version 2. A byte for each wall's worth. Then one for each wall's best cell, in its low half,
and in its high half the loss if that cell is barred."""
ZERO, STEPS_A_POINT = 128, 4
POINTS_A_LOSS = 0.75

CHANCES_FILE = Path(__file__).with_name("chances.bin")
"""Version 1. For each kind of wall, a byte for each lead."""
LEADS = range(-30, 31, 2)
CERTAIN = 200

_WALLS = WHOLE_WALL + 1


class _Draws(dict[int, list[int]]):
    def __missing__(self, recycled: int) -> list[int]:
        self[recycled] = draws = _subsets(cells_in(recycled))
        return draws


DRAWS = _Draws()
"""By a mask of recycled cells, every set of them that a seat may get."""


def points_ahead(final_phase: bool, cats: int, recycled: int, barred: int | None) -> float:
    """What the mover will gain on its opponent, on average over the draws for recycled cells."""
    worths, bars = _points()[final_phase]
    cats &= ~recycled
    total = 0.0
    for drawn in DRAWS[recycled]:
        total += worths[wall := cats | drawn]
        if bars[wall] & 15 == barred:
            total -= (bars[wall] >> 4) * POINTS_A_LOSS * STEPS_A_POINT
    return (total / len(DRAWS[recycled]) - ZERO) / STEPS_A_POINT


@cache
def points_ahead_of_a_load(final_phase: bool) -> float:
    deals = [wall for wall in range(_WALLS) if wall.bit_count() == len(CELLS) // 2]
    return sum(points_ahead(final_phase, wall, 0, None) for wall in deals) / len(deals)


def chance(final_phase: bool, cats: int, recycled: int, lead: int) -> float:
    """The mover's, of winning, on average over the draws for recycled cells."""
    chances, kind_of = _chances(final_phase, max(LEADS[0], min(LEADS[-1], lead))), kinds()
    cats &= ~recycled
    draws = DRAWS[recycled]
    return sum([chances[kind_of[cats | drawn]] for drawn in draws]) / len(draws) / CERTAIN


@cache
def kinds() -> list[int]:
    """A number for each wall, which it shares with its turned and mirrored forms."""
    ways = [list(CELLS)]
    for _ in range(3):
        ways.append([cell % SIZE * SIZE + SIZE - 1 - cell // SIZE for cell in ways[-1]])
    ways += [[cell % SIZE * SIZE + cell // SIZE for cell in way] for way in ways]
    numbers: dict[int, int] = {}
    return [numbers.setdefault(least, len(numbers)) for least in map(min, *map(_subsets, ways))]


def _subsets(cells: list[int]) -> list[int]:
    masks = [0]
    for cell in cells:
        masks += [mask | 1 << cell for mask in masks]
    return masks


@cache
def _points() -> list[tuple[bytes, bytes]]:
    return [(phase[:_WALLS], phase[_WALLS:]) for phase in _phases(POINTS_FILE)]


@cache
def _chances(final_phase: bool, lead: int) -> bytes:
    """By kind of wall."""
    return _phases(CHANCES_FILE)[final_phase][(lead - LEADS.start) // LEADS.step :: len(LEADS)]


@cache
def _phases(file: Path) -> tuple[bytes, bytes]:
    whole = zlib.decompress(file.read_bytes())
    return whole[: len(whole) // 2], whole[len(whole) // 2 :]
