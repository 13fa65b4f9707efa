"""Two seats' prospects in one macro, if a coin decided who played each next marker there.

That is a fair picture of a macro among others, where either seat may leave a threat unanswered.
"""

from functools import lru_cache

from engine.ultimate.blocks import HAS_LINE, LINE_MASKS
from engine.ultimate.strategy.odds import Odds

_PLACES = range(9)
_BUILDING = (1, 4, 100)
_BLOCKING = (1, 3, 30)
"""What a place gains from a line that only one seat is on, by that seat's markers in it."""


def _symmetries() -> list[list[int]]:
    """For each way to turn or flip a macro, where it takes every set of places."""
    ways = [list(_PLACES)]
    for _ in range(3):
        ways.append([place % 3 * 3 + 2 - place // 3 for place in ways[-1]])
    ways += [[place % 3 * 3 + place // 3 for place in way] for way in ways]
    tables = []
    for way in ways:
        table = [0]
        for place in way:
            table += [mask | 1 << place for mask in table]
        tables.append(table)
    return tables


_SYMMETRIES = _symmetries()


@lru_cache(maxsize=65536)
def contest(first: int, second: int, walls: int) -> Odds:
    """Each seat's chance of the claim, given masks of each seat's markers and of the walls."""
    if HAS_LINE[first] or HAS_LINE[second]:
        return (1.0, 0.0) if HAS_LINE[first] else (0.0, 1.0)
    return _solve(*min([(way[first], way[second], way[walls]) for way in _SYMMETRIES]))


@lru_cache(maxsize=32768)
def _solve(first: int, second: int, walls: int) -> Odds:
    free = [1 << place for place in _PLACES if not (first | second | walls) >> place & 1]
    if not HAS_LINE[first | sum(free)] and not HAS_LINE[second | sum(free)]:
        return 0.0, 0.0
    high = contest(first | _likeliest(first, second, walls, free), second, walls)
    low = contest(first, second | _likeliest(second, first, walls, free), walls)
    return (high[0] + low[0]) / 2, (high[1] + low[1]) / 2


def _likeliest(own: int, other: int, walls: int, free: list[int]) -> int:
    """Where a seat would play. Trying every place is little better, and stalls the first move."""
    promise = dict.fromkeys(free, 0)
    for line in LINE_MASKS:
        if not line & walls:
            worth = 0 if line & other else _BUILDING[(line & own).bit_count()]
            worth += 0 if line & own else _BLOCKING[(line & other).bit_count()]
            for bit in free:
                if bit & line:
                    promise[bit] += worth
    return max(free, key=promise.__getitem__)
