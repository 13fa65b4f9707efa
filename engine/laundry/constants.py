"""Every number of Cat Laundry."""

from typing import NamedTuple

SIZE = 4

TARGET = 100
SHORT_TARGET = 60
SPIN_CYCLE_AT = {TARGET: 70, SHORT_TARGET: None}
"""By target, the score that begins Spin Cycle."""

TURN_LIMIT = 200


class Edition(NamedTuple):
    """What differs between versions of the rules."""

    head_start: int
    """Seat 1's score at the start."""
    scoreless_limit: int
    keeps_moving: bool
    """Whether hand-backs are barred, and that limit brings a new load in place of the end."""


EDITIONS = {
    1: Edition(head_start=0, scoreless_limit=20, keeps_moving=False),
    2: Edition(head_start=5, scoreless_limit=6, keeps_moving=True),
}

SPIN_CROSS = 10
POINTS = {
    False: {"square": 6, "diamond": 8, "cross": 12},
    True: {"cross": SPIN_CROSS},
}
"""By whether Spin Cycle is on. What is not listed is not a figure."""

SHAPES = {
    "square": (((0, 0), (0, 1), (1, 0), (1, 1)),),
    "diamond": (((0, 1), (1, 0), (1, 2), (2, 1)),),
    "cross": (
        ((0, 1), (1, 0), (1, 1), (1, 2), (2, 1)),
        ((0, 0), (0, 2), (1, 1), (2, 0), (2, 2)),
    ),
}
"""Each figure's forms, as rows and columns from its top left corner."""
