"""The valid moves of a turn's text: a line for each kind, with cells and macros by name."""

from collections.abc import Sequence

from engine.cells import cell_name
from engine.menus import BLANK, MenuLine
from engine.ultimate.names import SEATS, macro_name
from engine.ultimate.text import drawn_sets
from engine.values import Move, View

_MOST_LISTED = 81
"""A board for two always has its cells listed, which is the easiest form to read."""


def menu(view: View, moves: Sequence[Move]) -> list[MenuLine]:
    kinds: dict[str, list[Move]] = {}
    for move in moves:
        name = f"{move['type']} {move['direction']}" if "direction" in move else move["type"]
        kinds.setdefault(name, []).append(move)
    drawn = {words: cells for words, cells in drawn_sets(view).items() if len(cells) > _MOST_LISTED}
    return [_line(view, name, alike)._replace(drawn=drawn) for name, alike in kinds.items()]


def _line(view: View, name: str, alike: Sequence[Move]) -> MenuLine:
    width, first = view["width"], alike[0]
    cells = [cell_name(cell, width) for cell in sorted(m["cell"] for m in alike if "cell" in m)]
    move = {"type": first["type"], "cell": BLANK} if cells else {"type": first["type"]}
    notes = []
    if "direction" in first:
        move["direction"] = first["direction"]
    if "sentences" in first:
        move["sentences"] = {
            seat: [macro_name(macro, width) for macro in macros]
            for seat, macros in first["sentences"].items()
        }
        notes.append(_other_sentences(view))
    if first.get("pay"):
        move["pay"] = True
        notes.append(f"price in credits: {first['price']}" if "price" in first else "costs credits")
    return MenuLine(name, move, cells, "; ".join(notes))


def _other_sentences(view: View) -> str:
    choices = view["sentenceChoices"]
    seats = ", ".join(f'"{seat}" is {SEATS[seat]}' for seat in choices["seats"])
    if choices["most"] == 1:
        return f"that sentence is an example: {seats}, and you may name any one open macro"
    return (
        f"those sentences are an example: {seats}, and you may give one or more of them "
        f"1 to {choices['most']} open macros each"
    )
