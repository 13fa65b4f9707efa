"""A macro's nine cells as one number, its block, by which all that is known of it is looked up.

A block is seven masks of nine places each: the markers and decoys of each of four seats, and then
the cells that are protected, those that are suspects, and those that are decoys.
"""

from collections.abc import Iterable, Sequence
from typing import Final, Literal, TypeAlias

from engine.memo import Memo
from engine.ultimate.grid import LINES, Grid
from engine.ultimate.pieces import DECOYS_AT, MARKER, PROTECTED_AT, SUSPECTS_AT, WALL, Piece

CLOSED: Final = "closed"
Standing: TypeAlias = int | Literal["closed"] | None
"""How a macro stands: the seat that claimed it, closed, or None while it is open."""

ALL_PLACES = 0b111_111_111
LINE_MASKS = tuple(sum(1 << place for place in line) for line in LINES)
HAS_LINE = tuple(any(mask & line == line for line in LINE_MASKS) for mask in range(ALL_PLACES + 1))
PLACES_IN = tuple(
    tuple(place for place in range(9) if mask >> place & 1) for mask in range(ALL_PLACES + 1)
)
COMPLETING = tuple(
    sum({rest for line in LINE_MASKS if (rest := line & ~mask).bit_count() == 1})
    for mask in range(ALL_PLACES + 1)
)
"""For a seat's places, the others in which one more would make a line."""
_SEATS = range(len(MARKER))


def block_of(pieces: Iterable[Piece]) -> int:
    return sum([piece.bits << place for place, piece in enumerate(pieces)])


SEALED_BLOCKS: dict[Standing, int] = {
    CLOSED: block_of([WALL] * 9),
    **{seat: block_of([MARKER[seat]] * 9) for seat in _SEATS},
}
"""A sealed macro reads as nine walls, or nine markers of its seat, whatever it holds."""


def blocks_of(grid: Grid, cells: Sequence[Piece], macros: Sequence[Standing]) -> tuple[int, ...]:
    return tuple(
        _BLOCKS[pick(cells)] if standing is None else SEALED_BLOCKS[standing]
        for pick, standing in zip(grid.pick_macro, macros, strict=True)
    )


def markers(block: int, seat: int) -> int:
    return block >> 9 * seat & ~(block >> DECOYS_AT) & ALL_PLACES


def decoys(block: int, seat: int) -> int:
    return block >> 9 * seat & block >> DECOYS_AT & ALL_PLACES


def protected(block: int) -> int:
    return block >> PROTECTED_AT & ALL_PLACES


def suspects(block: int) -> int:
    return block >> SUSPECTS_AT & ALL_PLACES


def occupied(block: int) -> int:
    """The places of markers and decoys."""
    return (block | block >> 9 | block >> 18 | block >> 27) & ALL_PLACES


def walls(block: int) -> int:
    return protected(block) & ~occupied(block)


def empty(block: int) -> int:
    return ALL_PLACES & ~(occupied(block) | protected(block))


def only(block: int, places: int) -> int:
    """The block with every other place emptied."""
    return block & places * _IN_EVERY_MASK


def with_marker(block: int, seat: int, place: int) -> int:
    return block & ~(_IN_EVERY_MASK << place) | 1 << 9 * seat + place


def standing_of(block: int, first_seat: int, players: int) -> Standing:
    """If several seats have a line, the first in turn order from `first_seat` gets the macro."""
    for later in range(players):
        if HAS_LINE[markers(block, seat := (first_seat + later) % players)]:
            return seat
    return None if empty(block) or block >> DECOYS_AT else CLOSED


_IN_EVERY_MASK = sum(1 << at for at in range(0, DECOYS_AT + 1, 9))
_BLOCKS: Memo[tuple[Piece, ...], int] = Memo(block_of, most=10_000)
IS_DECIDED: Memo[int, bool] = Memo(lambda block: standing_of(block, 0, len(_SEATS)) is not None)
