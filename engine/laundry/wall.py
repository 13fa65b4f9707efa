"""Cells, diagonals and every placement of a figure, worked out in advance as bit masks."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.laundry.constants import POINTS, SHAPES, SIZE

CELLS = range(SIZE * SIZE)
WHOLE_WALL = (1 << len(CELLS)) - 1


def mask_of(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in cells)


def cells_in(mask: int) -> list[int]:
    return [cell for cell in CELLS if mask >> cell & 1]


def seats_in(colours: int) -> list[int]:
    return [colours >> cell & 1 for cell in CELLS]


class Figure(NamedTuple):
    name: str
    cells: tuple[int, ...]
    points: int
    mask: int


def figure(name: str, cells: Iterable[int], points: int) -> Figure:
    in_order = tuple(sorted(cells))
    return Figure(name, in_order, points, mask_of(in_order))


def points_of(figures: Iterable[Figure]) -> int:
    return sum([each.points for each in figures])


def recycled_by(figures: Iterable[Figure]) -> int:
    """A mask of their cells. Accepted figures never overlap."""
    return sum([each.mask for each in figures])


def _placements(points: dict[str, int]) -> list[Figure]:
    """In the order that settles overlaps."""
    placed = [
        figure(name, ((top + row) * SIZE + left + column for row, column in shape), worth)
        for name, worth in points.items()
        for shape in SHAPES[name]
        for top in range(SIZE - max(row for row, _ in shape))
        for left in range(SIZE - max(column for _, column in shape))
    ]
    return sorted(placed, key=lambda placement: (-placement.points, placement.cells))


TOUCHED = tuple(
    mask_of(
        other
        for other in CELLS
        if other != cell and abs(other // SIZE - cell // SIZE) == abs(other % SIZE - cell % SIZE)
    )
    for cell in CELLS
)
"""By the cell played, the cells on its two diagonals."""

PLACEMENTS = {final_phase: _placements(points) for final_phase, points in POINTS.items()}
CANDIDATES = {
    final_phase: tuple(
        tuple(p for p in placements if p.mask & TOUCHED[cell] and cell not in p.cells)
        for cell in CELLS
    )
    for final_phase, placements in PLACEMENTS.items()
}
"""By phase and the cell played, the placements that such a move could complete."""
