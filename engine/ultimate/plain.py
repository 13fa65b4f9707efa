"""The rules as plain text, for one version, one variant and one number of players."""

from pathlib import Path
from string import Template

from engine.cells import cell_name
from engine.ultimate.constants import FREE_USES, SENTENCE_TURNS, SIZES
from engine.ultimate.grid import grid_of
from engine.ultimate.names import SEATS, counted, macro_name

_HERE = Path(__file__).parent


def plain_rules(version: int, variant: str, players: int) -> str:
    size, term = SIZES[players], SENTENCE_TURNS[version][players]
    grid = grid_of(size.macros_per_side)
    width, most = grid.width, size.sentence_macros
    utility, tactical, spectacle = FREE_USES[version][players]
    centre = cell_name(grid.cell_count // 2, width)
    ascension = (
        f"\n  On the centre cell, {centre}, you ascend: you get one anchored marker instead."
    )
    return Template((_HERE / f"plain-{variant}.txt").read_text(encoding="utf-8")).substitute(
        players=players,
        seats=", ".join(f"{SEATS[seat]} (seat {seat})" for seat in range(players)),
        width=width,
        side=size.macros_per_side,
        last=cell_name(grid.cell_count - 1, width),
        utility=utility,
        tactical=tactical,
        spectacle=spectacle,
        decoys=size.decoys,
        prison="one open macro" if most == 1 else f"1 to {most} open macros",
        term="turn" if term == 1 else counted(term, "turn"),
        pointing=_pointing(size.macros_per_side),
        relay=_RELAY_OF_TWO if players == 2 else _RELAY_OF_MORE,
        ascension=ascension if width % 2 else "",
    )


_RELAY_OF_TWO = "The relay lasts for that one move."
_RELAY_OF_MORE = """A relay is good for one move by each opponent. A standard move or a push uses
  one up, and the relay then points on from the cell where that marker landed. A placement starts a
  fresh relay. Any other special, touching a suspect, or a timeout ends it."""


def _pointing(side: int) -> str:
    grid = grid_of(side)
    examples = ", ".join(
        f"{cell_name(cell, grid.width)} to macro {macro_name(grid.route_of[cell], grid.width)}"
        for cell in (0, 1, side, grid.width * 4 + 5)
    )
    if side == 3:
        rule = "the macro that lies on the board where the cell lies in its own macro"
    else:
        rule = f"the macro in macro column (column mod {side}) and row (row mod {side}), all from 0"
    return f"A cell points to {rule}:\n{examples}."
