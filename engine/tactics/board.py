"""Squares as numbers, sets of squares as bit masks, and the geometry worked out in advance.

A square is `file * 8 + rank`, so numbers sort as the squares' names do.
"""

from collections.abc import Iterable, Mapping
from functools import cache, partial
from typing import NamedTuple

from engine.memo import Memo
from engine.tactics import constants
from engine.tactics.constants import SIZE

SQUARES = range(SIZE * SIZE)
NOWHERE = len(SQUARES)
"""Where a piece is when dead, not bought, or lost in the fog. Its masks are all empty."""

FILES = "ABCDEFGH"
NAMES = tuple(f"{file}{rank + 1}" for file in FILES for rank in range(SIZE))
SQUARE = {form: square for square, name in enumerate(NAMES) for form in (name, name.lower())}
BIT = (*(1 << square for square in SQUARES), 0)
WHOLE_BOARD = (1 << NOWHERE) - 1


def mask_of(names: Iterable[str]) -> int:
    return sum({BIT[SQUARE[name]] for name in names})


def squares_in(mask: int) -> list[int]:
    squares = []
    while mask:
        lowest = mask & -mask
        squares.append(lowest.bit_length() - 1)
        mask ^= lowest
    return squares


def name_of(square: int) -> str | None:
    return None if square == NOWHERE else NAMES[square]


def names_in(mask: int) -> list[str]:
    return [NAMES[square] for square in squares_in(mask)]


def distance(one: int, other: int) -> int:
    """Diagonal steps count as one."""
    return max(abs(one // SIZE - other // SIZE), abs(one % SIZE - other % SIZE))


def home(seat: int, piece: int) -> int:
    square = SQUARE[constants.PIECES[piece].home]
    return SQUARES[-1] - square if seat else square


def _rings(nearest: int, furthest: int) -> tuple[int, ...]:
    """For each square, and for NOWHERE, a mask of the squares at these distances from it."""
    return (
        *(
            sum(BIT[other] for other in SQUARES if nearest <= distance(square, other) <= furthest)
            for square in SQUARES
        ),
        0,
    )


def _ray(square: int, across: int, up: int) -> tuple[int, ...]:
    file, rank = divmod(square, SIZE)
    steps = ((file + across * step, rank + up * step) for step in range(1, SIZE))
    return tuple(f * SIZE + r for f, r in steps if 0 <= f < SIZE and 0 <= r < SIZE)


ADJACENT = _rings(1, 1)
JUMPS = _rings(constants.PHANTOM_JUMP, constants.PHANTOM_JUMP)
MINE_RANGE = _rings(0, constants.MINE_REACH)
RAYS = tuple(
    tuple(_ray(square, *way) for way in ((-1, 0), (0, -1), (0, 1), (1, 0))) for square in SQUARES
)
"""From each square, the four lines along its rank and file, nearest square first."""
SLIDES = tuple(
    {square: ray[: step + 1] for ray in rays for step, square in enumerate(ray)} for rays in RAYS
)
"""`SLIDES[origin][target]` is the squares that a blade enters on its way, the target last."""
NODES = mask_of(constants.NODES)
NODE_SQUARES = squares_in(NODES)
LANES = sum(
    {
        BIT[square]
        for one in NODE_SQUARES
        for other in NODE_SQUARES
        for square in SLIDES[one].get(other, ())[:-1]
    }
)
"""The squares between two nodes, which blades cross all game."""


def _cover(rays: Iterable[tuple[int, ...]], stops: int) -> int:
    """The squares that a blade can enter along these rays, up to and including the first stop."""
    cover = 0
    for ray in rays:
        for square in ray:
            cover |= BIT[square]
            if BIT[square] & stops:
                break
    return cover


class Blade(NamedTuple):
    """`lines[square]` is all that a blade could reach from there on an empty board.

    Given a mask of the squares that stop it, it covers `slides[square][stops & lines[square]]`.
    """

    lines: tuple[int, ...]
    slides: tuple[Mapping[int, int], ...]


@cache
def blade_of(reach: int) -> Blade:
    slides = tuple(Memo(partial(_cover, [ray[:reach] for ray in rays])) for rays in (*RAYS, ()))
    return Blade(tuple(each[0] for each in slides), slides)


class Terrain(NamedTuple):
    high_ground: int
    walls: int
    twins: Mapping[int, int]
    minable: int


def _terrain(layout: constants.Map) -> Terrain:
    twins = {SQUARE[a]: SQUARE[b] for pair in layout.teleporters for a, b in (pair, pair[::-1])}
    walls = mask_of(layout.walls)
    barred = NODES | walls | sum(BIT[square] for square in twins)
    return Terrain(mask_of(layout.high_ground), walls, twins, WHOLE_BOARD & ~barred)


TERRAIN = {name: _terrain(layout) for name, layout in constants.MAPS.items()}
