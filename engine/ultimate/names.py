"""What players call seats, cells, macros and specials."""

from engine.cells import cell_name
from engine.ultimate.grid import grid_of

SEATS = ("X", "O", "Δ", "□")


def macro_name(macro: int, width: int) -> str:
    """A macro goes by its centre cell, which anyone can find on the board."""
    return cell_name(grid_of(width // 3).centre_of[macro], width)


def special_name(special: str) -> str:
    return "EMP" if special == "emp" else special.capitalize()


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
