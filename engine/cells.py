"""Names for the cells of a square board that counts from its top left: A1 is 0, and B1 is 1."""

from collections.abc import Mapping
from functools import cache
from string import ascii_uppercase

from engine.phrases import Phrase
from engine.phrases import Phrase as _
from engine.values import is_int


def column_name(col: int) -> str:
    rounds, letter = divmod(col, len(ascii_uppercase))
    return (column_name(rounds - 1) if rounds else "") + ascii_uppercase[letter]


def cell_name(cell: int, width: int) -> str:
    row, col = divmod(cell, width)
    return f"{column_name(col)}{row + 1}"


def read_cell(sent: object, width: int) -> int | None:
    """From its number, or its name in either case. None if the board has no such cell."""
    return _spellings(width).get(sent) if is_int(sent) or isinstance(sent, str) else None


def how_to_name_a_cell(width: int) -> Phrase:
    last = width * width - 1
    name = cell_name(last, width)
    return _(
        "a name from A1 to %(name)s, or a whole number from 0 to %(last)s", name=name, last=last
    )


@cache
def _spellings(width: int) -> Mapping[object, int]:
    return {
        spelling: cell
        for cell in range(width * width)
        for spelling in (cell, cell_name(cell, width), cell_name(cell, width).lower())
    }
