"""The forms of a move: as JSON, as a value that the rules read, and as a number."""

from typing import NamedTuple, TypeAlias

from engine.errors import IllegalMove
from engine.phrases import Phrase as _
from engine.tactics.board import NAMES, SQUARE, SQUARES
from engine.tactics.constants import PIECE_INDEX, PIECES
from engine.tactics.shop import BASKETS
from engine.tactics.state import Basket
from engine.values import Move


class Buy(NamedTuple):
    basket: Basket


class MovePiece(NamedTuple):
    piece: int
    to: int


class LayMine(NamedTuple):
    square: int


class Order(NamedTuple):
    """An action that needs nothing but its name."""

    name: str


Action: TypeAlias = Buy | MovePiece | LayMine | Order

ORDERS = LOCKDOWN, OVERCLOCK, PASS = Order("lockdown"), Order("overclock"), Order("pass")


def read_action(move: Move) -> Action:
    if "buy" in move:
        items = move["buy"]
        if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
            raise IllegalMove(
                "malformed", _('Buy with a list of items, such as {"buy": ["mine"]}.')
            )
        return Buy(tuple(sorted(items)))
    if "action" in move:
        if move["action"] == "mine":
            return LayMine(_read_square(move, "position"))
        for order in ORDERS:
            if move["action"] == order.name:
                return order
        raise IllegalMove("malformed", _("The actions are mine, lockdown, overclock and pass."))
    piece = move.get("piece")
    if not isinstance(piece, str):
        raise IllegalMove(
            "malformed", _('Name a piece and a square, such as {"piece": "blade-1", "to": "C4"}.')
        )
    to = _read_square(move, "to")
    if piece not in PIECE_INDEX:
        raise IllegalMove("no_such_piece", _("You have no piece of that name."))
    return MovePiece(PIECE_INDEX[piece], to)


def _read_square(move: Move, key: str) -> int:
    name = move.get(key)
    if not isinstance(name, str) or name not in SQUARE:
        raise IllegalMove("malformed", _('"%(key)s" must be a square from A1 to H8.', key=key))
    return SQUARE[name]


def as_move(action: Action) -> Move:
    if isinstance(action, MovePiece):
        return {"piece": PIECES[action.piece].id, "to": NAMES[action.to]}
    if isinstance(action, LayMine):
        return {"action": "mine", "position": NAMES[action.square]}
    if isinstance(action, Order):
        return {"action": action.name}
    return {"buy": list(action.basket)}


ALL_ACTIONS: tuple[Action, ...] = (
    *(MovePiece(piece, to) for piece in range(len(PIECES)) for to in SQUARES),
    *map(LayMine, SQUARES),
    *ORDERS,
    *map(Buy, BASKETS),
)
_NUMBERS = {action: number for number, action in enumerate(ALL_ACTIONS)}


def encode(move: Move) -> int:
    action = read_action(move)
    if action not in _NUMBERS:
        raise IllegalMove("over_limit", _("No game allows that basket."))
    return _NUMBERS[action]
