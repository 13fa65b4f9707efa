"""What each wall is worth to its mover, as benchmarks/solve_laundry.py worked it out."""

import zlib
from functools import cache
from itertools import product
from pathlib import Path

from engine.laundry.constants import SIZE, SPIN_CROSS, SPIN_CYCLE_AT, TARGET
from engine.laundry.wall import CELLS, WHOLE_WALL, cells_in
from engine.memo import Memo

POINTS_FILE = Path(__file__).with_name("points.bin")
"""Version 2, compressed: the usual phase, and then Spin Cycle. Each has a byte for each wall's
worth. Then one for each wall's best cell, in its low half, and in its high half the loss if that
cell is barred."""
ZERO, STEPS_A_POINT = 128, 4
POINTS_A_LOSS = 0.75

CHANCES_FILE = Path(__file__).with_name("chances.bin")
"""Version 1, compressed: a byte for each kind of wall, count of scoreless turns and standing."""
COUNTS = (0, 17, 18, 19)
"""Of scoreless turns. Further from the limit than these, a count makes little difference."""
MOST_LEAD = 30
"""A greater lead is looked up as this. Before Spin Cycle, it also stands for the leader's score."""
CERTAIN = 100

_SPIN_AT = SPIN_CYCLE_AT[TARGET] or TARGET
_WALLS = WHOLE_WALL + 1


DRAWS: Memo[int, list[int]] = Memo(lambda recycled: _subsets(cells_in(recycled)))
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


def chance(scores: tuple[int, int], scoreless: int, wall: int) -> float:
    """The mover's, of winning. `scores` is a standing, with the mover's first."""
    layer = COUNTS.index(scoreless) if scoreless in COUNTS else 0
    row = kinds()[wall] * len(COUNTS) + layer
    return _chances()[row * len(standings()) + standings()[scores]] / CERTAIN


def standing(final_phase: bool, own: int, other: int) -> tuple[int, int]:
    """The scores in the table that play most like these."""
    if own < other:
        return standing(final_phase, other, own)[::-1]
    if not final_phase:
        return MOST_LEAD, max(0, MOST_LEAD - (own - other + 1) // 2 * 2)
    # Only crosses count, so the points that are left over do no more than break a tie.
    (own, own_rest), (other, other_rest) = divmod(own, SPIN_CROSS), divmod(other, SPIN_CROSS)
    leading = min(max(own * SPIN_CROSS, _SPIN_AT), TARGET - SPIN_CROSS)
    trailing = leading - min((own - other) * SPIN_CROSS, MOST_LEAD)
    return leading + 2 * (own_rest > other_rest), trailing + 2 * (other_rest > own_rest)


def is_spinning(scores: tuple[int, int]) -> bool:
    return max(scores) >= _SPIN_AT


@cache
def standings() -> dict[tuple[int, int], int]:
    """Each one's place in the file. Like ones are neighbours, which compresses well."""
    pairs = product(range(0, TARGET, 2), range(0, TARGET, 2))
    found = {standing(is_spinning(scores), *scores) for scores in pairs}
    in_order = sorted(found, key=lambda each: (is_spinning(each), each[0] - each[1], each))
    return {scores: place for place, scores in enumerate(in_order)}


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
    whole = zlib.decompress(POINTS_FILE.read_bytes())
    phases = whole[: 2 * _WALLS], whole[2 * _WALLS :]
    return [(phase[:_WALLS], phase[_WALLS:]) for phase in phases]


@cache
def _chances() -> bytes:
    return zlib.decompress(CHANCES_FILE.read_bytes())
