"""From whatever was sent to a well-formed move, with only the keys that the rules read."""

from typing import Any

from engine.errors import IllegalMove
from engine.ultimate.grid import DIRECTIONS, Grid
from engine.ultimate.shapes import KINDS
from engine.values import Move, is_int


def read_move(sent: Move, grid: Grid) -> Move:
    """`pay` is left out: whether it is read depends on the position."""
    kind = sent.get("type")
    if kind not in KINDS:
        raise IllegalMove("malformed", f"A move's type is one of {', '.join(KINDS)}.")
    if kind == "gravity":
        return {"type": kind, "direction": _direction(sent.get("direction"))}
    cell: Any = sent.get("cell")
    if not is_int(cell) or not 0 <= cell < grid.cell_count:
        last = grid.cell_count - 1
        raise IllegalMove("malformed", f"This move needs a cell: a whole number from 0 to {last}.")
    move = {"type": kind, "cell": cell}
    if kind == "push":
        move["direction"] = _direction(sent.get("direction"))
    elif kind == "dictator":
        move["sentences"] = _sentences(sent.get("sentences"))
    elif kind in ("nuke", "emp") and "macro" in sent:
        if not is_int(sent["macro"]):
            raise IllegalMove("malformed", "A macro is a whole number. You may also leave it out.")
        move["macro"] = sent["macro"]
    return move


def _direction(value: object) -> str:
    if not isinstance(value, str) or value not in DIRECTIONS:
        raise IllegalMove("malformed", "This move needs a direction: up, down, left or right.")
    return value


def _sentences(value: object) -> dict[str, list[int]]:
    if not isinstance(value, dict) or not all(
        isinstance(seat, str) and isinstance(macros, list) and all(map(is_int, macros))
        for seat, macros in value.items()
    ):
        raise IllegalMove(
            "malformed", 'Dictator needs sentences: a list of macros by seat, like {"1": [4]}.'
        )
    return {seat: list(value[seat]) for seat in sorted(value)}
