"""From whatever was sent to a well-formed move, with only the keys that the rules read."""

from typing import Any

from engine.cells import how_to_name_a_cell, read_cell
from engine.errors import IllegalMove
from engine.phrases import Phrase as _
from engine.ultimate.grid import DIRECTIONS, Grid
from engine.ultimate.shapes import KINDS
from engine.values import Move, is_int


def read_move(sent: Move, grid: Grid) -> Move:
    """`pay` is left out: whether it is read depends on the position."""
    kind = sent.get("type")
    if kind not in KINDS:
        kinds = ", ".join(KINDS)
        raise IllegalMove("malformed", _("A move's type is one of %(kinds)s.", kinds=kinds))
    if kind == "gravity":
        return {"type": kind, "direction": _direction(sent.get("direction"))}
    cell = read_cell(sent.get("cell"), grid.width)
    if cell is None:
        how = how_to_name_a_cell(grid.width)
        raise IllegalMove("malformed", _("This move needs a cell: %(how)s.", how=how))
    move: Move = {"type": kind, "cell": cell}
    if kind == "push":
        move["direction"] = _direction(sent.get("direction"))
    elif kind == "dictator":
        move["sentences"] = _sentences(sent.get("sentences"), grid)
    elif kind in ("nuke", "emp") and "macro" in sent:
        move["macro"] = _macro(sent["macro"], grid)
        if move["macro"] is None:
            raise IllegalMove(
                "malformed", _("A macro is a name or a whole number. You may also leave it out.")
            )
    return move


def _direction(value: object) -> str:
    if not isinstance(value, str) or value not in DIRECTIONS:
        raise IllegalMove("malformed", _("This move needs a direction: up, down, left or right."))
    return value


def _macro(value: Any, grid: Grid) -> int | None:
    """From its own number, or from the name of a cell in it."""
    if is_int(value):
        return int(value)
    cell = read_cell(value, grid.width)
    return None if cell is None else grid.macro_of[cell]


def _sentences(value: object, grid: Grid) -> dict[str, list[int | None]]:
    if isinstance(value, dict) and all(
        isinstance(seat, str) and isinstance(macros, list) for seat, macros in value.items()
    ):
        read = {seat: [_macro(macro, grid) for macro in value[seat]] for seat in sorted(value)}
        if not any(None in macros for macros in read.values()):
            return read
    raise IllegalMove(
        "malformed", _('Dictator needs sentences: a list of macros by seat, like {"1": ["E5"]}.')
    )
