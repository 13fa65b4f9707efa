"""A view in plain text, with all that a reader needs to choose a move."""

import re
from collections.abc import Sequence

from engine.cells import cell_name, column_name
from engine.laundry.constants import SIZE
from engine.laundry.wording import who
from engine.menus import BLANK, MenuLine
from engine.values import Move, View, Viewer

_SIGNS = {0: "X", 1: "O", None: "?"}
_FORMS = {
    "square": "2x2",
    "diamond": "the four side neighbours of a cell",
    "cross": "a cell with its four side neighbours, or with its four corner neighbours",
}
_CELLS_IN_HISTORY = re.compile(r"(?<=played )cell \d+|(?<= on )\d+(, \d+)+")


def draw(view: View, viewer: Viewer) -> str:
    names = [who(seat, viewer) for seat in (0, 1)]
    signs = [_SIGNS[seat] for seat in view["cells"]]
    rows = [f"   {'  '.join(map(column_name, range(SIZE)))}"]
    rows += [f"{row + 1}  {'  '.join(signs[row * SIZE :][:SIZE])}" for row in range(SIZE)]
    undrawn = " ? is yet to be drawn." if None in view["cells"] else ""
    lines = [
        f"Cat Laundry, first to {view['target']}. {_standing(view, names)}",
        "",
        *rows,
        "",
        f"A cell is named by column and row, as A1. X is {names[0]}, O is {names[1]}.{undrawn}",
        "The cat played changes sides, and both diagonals through it take the mover's colour.",
        f"Score: {names[0]} {view['scores'][0]}, {names[1]} {view['scores'][1]}.",
        "Figures that score now, if all in the mover's colour and on one of those diagonals:",
        *(f"  {f['name']} ({_FORMS[f['name']]}): {f['points']}" for f in view["figures"]),
    ]
    if view["finalPhase"]:
        lines.append("Spin Cycle is on.")
    elif view["spinCycleAt"] is not None:
        lines.append(f"Spin Cycle begins when a score reaches {view['spinCycleAt']}.")
    if view.get("barred") is not None:
        lines.append(f"{_name(view['barred'])} was just handed over, and can't be played now.")
    if not view["ending"]:
        what = "Turns until a new load of cats" if "newLoadIn" in view else "Turns left"
        lines.append(f"{what} if nobody scores: {view['scorelessTurnsLeft']}.")
    return "\n".join(lines)


def menu(moves: Sequence[Move]) -> list[MenuLine]:
    if cells := [_name(move["cell"]) for move in moves if "cell" in move]:
        return [MenuLine("cat", {"cell": BLANK}, cells)]
    return [MenuLine("pass", move) for move in moves]


def with_cell_names(line: str) -> str:
    """A game stores its history as words, and those give cells by number."""

    def named(found: re.Match[str]) -> str:
        return ", ".join(_name(int(cell)) for cell in re.findall(r"\d+", found[0]))

    return _CELLS_IN_HISTORY.sub(named, line)


def _name(cell: int) -> str:
    return cell_name(cell, SIZE)


def _standing(view: View, names: list[str]) -> str:
    ending = view["ending"]
    if not ending:
        return f"Turn {view['turn']}. To move: {names[view['toMove']]}."
    outcome = "a draw" if ending["winner"] is None else f"{names[ending['winner']]} won"
    return f"Game over on turn {view['turn']}: {outcome} ({ending['reason']})."
