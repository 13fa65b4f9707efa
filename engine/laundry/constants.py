"""Every number of Cat Laundry."""

SIZE = 4

TARGET = 100
SHORT_TARGET = 60
SPIN_CYCLE_AT = {TARGET: 70, SHORT_TARGET: None}
"""By target, the score that begins Spin Cycle."""

SCORELESS_LIMIT = 20
TURN_LIMIT = 200

POINTS = {
    False: {"square": 6, "diamond": 8, "cross": 12},
    True: {"cross": 10},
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
