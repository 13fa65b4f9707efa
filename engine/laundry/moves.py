"""The forms of a move. To the rules it is a cell, or None for a pass."""

from engine.cells import how_to_name_a_cell, read_cell
from engine.errors import IllegalMove
from engine.laundry.constants import SIZE
from engine.laundry.shapes import LaundryMove
from engine.laundry.state import State, cats_of, mover, playable_cats
from engine.laundry.wall import CELLS, cells_in
from engine.phrases import Phrase as _
from engine.values import Move

ACTION_COUNT = len(CELLS) + 1


def read_move(move: Move) -> int | None:
    if "cell" in move:
        if (cell := read_cell(move["cell"], SIZE)) is None:
            raise IllegalMove("malformed", _("A cell is %(how)s.", how=how_to_name_a_cell(SIZE)))
        return cell
    if move.get("pass") is True:
        return None
    raise IllegalMove("malformed", _('Name the cell of one of your cats, such as {"cell": "B2"}.'))


def as_move(cell: int | None) -> Move:
    return {"pass": True} if cell is None else {"cell": cell}


def encode(move: Move) -> int:
    cell = read_move(move)
    return len(CELLS) if cell is None else cell


def check(state: State, cell: int | None) -> None:
    cats = cats_of(state.colours, mover(state))
    if cell is None:
        if cats:
            raise IllegalMove("must_move", _("You may pass only when you have no cat."))
    elif not cats >> cell & 1:
        raise IllegalMove("not_your_cat", _("That cat is your opponent's. Choose one of your own."))
    elif cell == state.barred:
        raise IllegalMove("just_handed", _("You were just handed that cat. Choose another."))


def valid_moves(state: State) -> list[LaundryMove]:
    return [{"cell": cell} for cell in cells_in(playable_cats(state))] or [{"pass": True}]
