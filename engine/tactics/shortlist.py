"""Which moves deserve a search's time, likeliest first."""

from collections.abc import Sequence
from random import Random

from engine.tactics import fog, shop
from engine.tactics.board import ADJACENT, BIT, MINE_RANGE, NODES, SQUARE, squares_in
from engine.tactics.constants import ANCHOR, PERKS
from engine.tactics.state import State
from engine.values import Move

_MOST_BASKETS = 3
_MOST_MINES = 4
_ITEM_WORTH = {"extra_blade": 5.5, "fortify": 3.0, "mine": 2.2, "overclock": 2.0, "scout": 0.4}
_WHIM = 2.5
"""How far chance may lift a basket, so that a bot's shopping can't be counted on."""
_BY_NODES = sum(ADJACENT[node] for node in squares_in(NODES))


def likely_moves(state: State, seat: int, moves: Sequence[Move], chance: Random) -> list[Move]:
    if not state.turn:
        if "scout" in PERKS[state.terms.commanders[seat]].free_items:
            moves = [move for move in moves if "scout" not in move["buy"]] or moves
        return sorted(moves, key=lambda move: -_appeal(move["buy"], chance))[:_MOST_BASKETS]
    shuffled = chance.sample(moves, len(moves))
    likely = sorted((move for move in shuffled if "piece" in move), key=_urgency)
    mines = [move for move in shuffled if "position" in move]
    mines.sort(key=lambda move: not BIT[SQUARE[move["position"]]] & _BY_NODES)

    own, enemy = state.sides[seat], state.sides[1 - seat]
    worthwhile = {
        "lockdown": MINE_RANGE[own.squares[ANCHOR]] & fog.seen(enemy, own),
        "overclock": state.actions == 1 and likely and not all(_urgency(likely[0])),
        "pass": True,
    }
    orders = [move for move in moves if worthwhile.get(move.get("action", ""))]
    return likely + mines[:_MOST_MINES] + orders or shuffled


def _urgency(move: Move) -> tuple[bool, bool, bool]:
    return "captures" not in move, "claimsNode" not in move, "hits" not in move


def _appeal(basket: Sequence[str], chance: Random) -> float:
    return sum(_ITEM_WORTH[shop.kind_of(item)] for item in basket) + _WHIM * chance.random()
