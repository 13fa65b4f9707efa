"""The geometry of a board: which cells make a macro, and what lies next to what."""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import product
from operator import itemgetter
from typing import TypeAlias

from engine.memo import Memo
from engine.ultimate.constants import SIZES

Triple: TypeAlias = tuple[int, int, int]

DIRECTIONS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
"""Each direction as a step of (row, column)."""


@cache
def triples(side: int) -> tuple[Triple, ...]:
    """Every three adjacent places in a row, column or diagonal of a square."""
    return tuple(
        (
            start := row * side + col,
            start + down * side + across,
            start + 2 * (down * side + across),
        )
        for row, col in product(range(side), repeat=2)
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        if row + 2 * down < side and 0 <= col + 2 * across < side
    )


LINES = triples(3)
"""The eight lines of a macro, by place (0 to 8) within it."""


class Grid:
    """Look-up tables for one size of board. `grid_of` shares them."""

    def __init__(self, side: int) -> None:
        self.side = side
        self.width = width = 3 * side
        self.cell_count = width * width
        self.macro_count = side * side
        squares = list(product(range(width), repeat=2))
        self.macro_of = tuple(row // 3 * side + col // 3 for row, col in squares)
        self.place_of = tuple(row % 3 * 3 + col % 3 for row, col in squares)
        self.route_of = tuple(row % side * side + col % side for row, col in squares)
        self.cells_of = tuple(
            tuple((3 * top + row) * width + 3 * left + col for row in range(3) for col in range(3))
            for top, left in product(range(side), repeat=2)
        )
        self.centre_of = tuple(cells[4] for cells in self.cells_of)
        self.pick_macro = tuple(itemgetter(*cells) for cells in self.cells_of)
        """For each macro, a function from the board's cells to that macro's nine."""
        self._cells_in = Memo(self._sorted_cells, most=512)

    @cached_property
    def lines_through(self) -> tuple[tuple[Triple, ...], ...]:
        """For each macro, the lines of three macros that it lies on."""
        lines = triples(self.side)
        return tuple(
            tuple(line for line in lines if macro in line) for macro in range(self.macro_count)
        )

    @cached_property
    def partners(self) -> list[list[tuple[int, ...]]]:
        """For each macro, the two others of each line through it."""
        return [
            [tuple(other for other in line if other != macro) for line in lines]
            for macro, lines in enumerate(self.lines_through)
        ]

    @cached_property
    def wrapped_step(self) -> dict[str, tuple[int, ...]]:
        """By direction, each cell's neighbour on a board whose edges meet."""
        width = self.width
        return {
            direction: tuple(
                (row + down) % width * width + (col + across) % width
                for row, col in product(range(width), repeat=2)
            )
            for direction, (down, across) in DIRECTIONS.items()
        }

    @cached_property
    def rays(self) -> tuple[tuple[range, ...], ...]:
        """From each cell, the cells out to the edge in up to eight directions."""
        return tuple(self._rays_from(cell) for cell in range(self.cell_count))

    def around(self, cell: int) -> list[int]:
        """The 3×3 centred on a cell, cut off at the edges."""
        return sorted([cell, *(ray[0] for ray in self.rays[cell])])

    def opposite(self, cell: int) -> int:
        return self.cell_count - 1 - cell

    def cells_in(self, macros: Sequence[int]) -> Sequence[int]:
        """The cells of these macros, in rising order."""
        if len(macros) == 1:
            return self.cells_of[macros[0]]
        return self._cells_in[tuple(macros)]

    def _sorted_cells(self, macros: tuple[int, ...]) -> tuple[int, ...]:
        cells: list[int] = []
        for macro in macros:
            cells += self.cells_of[macro]
        return tuple(sorted(cells))

    def _rays_from(self, cell: int) -> tuple[range, ...]:
        width = self.width
        row, col = divmod(cell, width)
        rays = []
        for down, rows in ((-1, row), (0, width), (1, width - 1 - row)):
            for across, cols in ((-1, col), (0, width), (1, width - 1 - col)):
                step, length = down * width + across, min(rows, cols)
                if step and length:
                    rays.append(range(cell + step, cell + step * (length + 1), step))
        return tuple(rays)


@cache
def grid_of(macros_per_side: int) -> Grid:
    return Grid(macros_per_side)


def grid_for(players: int) -> Grid:
    return grid_of(SIZES[players].macros_per_side)
