"""What players call seats, cells, macros and specials."""

from string import ascii_uppercase

from engine.ultimate.grid import grid_of

SEATS = ("X", "O", "Δ", "□")


def column_name(col: int) -> str:
    rounds, letter = divmod(col, len(ascii_uppercase))
    return (column_name(rounds - 1) if rounds else "") + ascii_uppercase[letter]


def cell_name(cell: int, width: int) -> str:
    row, col = divmod(cell, width)
    return f"{column_name(col)}{row + 1}"


def cell_named(name: str, width: int) -> int:
    letters = name.rstrip("0123456789")
    col = [column_name(col) for col in range(width)].index(letters)
    return (int(name[len(letters) :]) - 1) * width + col


def macro_name(macro: int, width: int) -> str:
    """A macro goes by its centre cell, which anyone can find on the board."""
    return cell_name(grid_of(width // 3).centre_of[macro], width)


def special_name(special: str) -> str:
    return "EMP" if special == "emp" else special.capitalize()


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
