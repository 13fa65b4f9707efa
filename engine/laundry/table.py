"""What each wall is worth to its mover, as benchmarks/solve_laundry.py worked it out.

For each version and phase, the file has two bytes a wall. The first 65,536 are the worths. Each of
the rest has the best cell in its low half, and in its high half the loss if that cell is barred.
"""

import zlib
from functools import cache
from pathlib import Path

from engine.laundry.constants import EDITIONS, Edition
from engine.laundry.wall import CELLS, WHOLE_WALL, cells_in

FILE = Path(__file__).with_name("walls.bin")
ZERO, STEPS_A_POINT = 128, 4
POINTS_A_LOSS = 0.75
_WALLS = WHOLE_WALL + 1


class _Draws(dict[int, list[int]]):
    def __missing__(self, recycled: int) -> list[int]:
        draws = [0]
        for cell in cells_in(recycled):
            draws += [draw | 1 << cell for draw in draws]
        self[recycled] = draws
        return draws


DRAWS = _Draws()
"""By a mask of recycled cells, every set of them that a seat may get."""


def worth(
    edition: Edition, final_phase: bool, cats: int, recycled: int, barred: int | None
) -> float:
    """In points, to the mover with these cats, on average over the draws for the recycled cells."""
    worths, bars = _tables()[edition, final_phase]
    cats &= ~recycled
    total = 0.0
    for drawn in DRAWS[recycled]:
        total += worths[wall := cats | drawn]
        if bars[wall] & 15 == barred:
            total -= (bars[wall] >> 4) * POINTS_A_LOSS * STEPS_A_POINT
    return (total / len(DRAWS[recycled]) - ZERO) / STEPS_A_POINT


@cache
def worth_of_a_load(edition: Edition, final_phase: bool) -> float:
    deals = [wall for wall in range(_WALLS) if wall.bit_count() == len(CELLS) // 2]
    return sum(worth(edition, final_phase, wall, 0, None) for wall in deals) / len(deals)


@cache
def _tables() -> dict[tuple[Edition, bool], tuple[bytes, bytes]]:
    whole = zlib.decompress(FILE.read_bytes())
    parts = (whole[start : start + _WALLS] for start in range(0, len(whole), _WALLS))
    return {
        (edition, final_phase): (next(parts), next(parts))
        for edition in EDITIONS.values()
        for final_phase in (False, True)
    }
