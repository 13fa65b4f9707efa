"""A position that fits a view, with guesses at the enemy's phantom, purchases and mines."""

from functools import cache
from random import Random

from engine.tactics import constants, fog, legality, shop, shopping
from engine.tactics.belief import at_face_value
from engine.tactics.board import (
    ADJACENT,
    BIT,
    JUMPS,
    LANES,
    NODE_SQUARES,
    NODES,
    NOWHERE,
    SLIDES,
    TERRAIN,
    WHOLE_BOARD,
    home,
    squares_in,
)
from engine.tactics.constants import EXTRA_BLADE, PHANTOM, PIECES
from engine.tactics.state import Basket, Side, State, occupied, with_side
from engine.tuples import replaced
from engine.values import View

_TURNS_TO_LAY_A_MINE = 4
"""By this turn an enemy has laid half of its mines."""
_TURNS_TO_MEET_A_MINE = 16
"""By this turn half of the mines that it laid have gone off."""
_TURNS_TO_OVERCLOCK = 12
"""By this turn it has spent half of its charges."""
_BY_NODES = sum(ADJACENT[node] for node in NODE_SQUARES)
_IN_LANE = 8
"""How many times likelier a mine is between two nodes than elsewhere beside one."""
_JUMP_FROM_NODE = 3
"""How many times likelier a phantom is on a node, or one jump from it, than elsewhere."""


def imagine(view: View, seat: int, chance: Random) -> State:
    state = at_face_value(view)
    state = with_side(state, 1 - seat, _with_phantom(state, 1 - seat, chance))
    if view["bought"][1 - seat]:
        state = with_side(state, 1 - seat, _with_items(state, 1 - seat, chance))
    return state


def _with_phantom(state: State, seat: int, chance: Random) -> Side:
    side, watcher = state.sides[seat], state.sides[1 - seat]
    if not side.hp[PHANTOM] or side.squares[PHANTOM] != NOWHERE:
        return side
    terrain = TERRAIN[state.terms.map]
    dark = WHOLE_BOARD & ~(fog.watched(watcher) | occupied(watcher) | occupied(side))
    dark &= ~(terrain.walls | watcher.nodes | NODES & ~side.nodes)
    jumps = min((state.turn - seat) // 2, constants.SIZE // constants.PHANTOM_JUMP)
    likely = _phantom_trail(state, seat) & dark or _phantom_range(seat, jumps) & dark or dark
    squares = squares_in(likely) or [NOWHERE]
    odds = [_JUMP_FROM_NODE if (JUMPS[each] | BIT[each]) & NODES else 1 for each in squares]
    square = chance.choices(squares, odds)[0]
    return side._replace(
        squares=replaced(side.squares, PHANTOM, square),
        shields=side.shields | bool(BIT[square] & terrain.high_ground) << PHANTOM,
    )


def _phantom_trail(state: State, seat: int) -> int:
    """Where the latest actions place this seat's phantom, if they do."""
    trail = 0
    for _, mark in state.recent:
        if mark.seat != seat:
            if mark.hit != NOWHERE and mark.end == mark.origin:
                trail |= BIT[mark.hit]
        elif mark.piece == PHANTOM:
            trail = BIT[mark.end] or BIT[mark.hit] or JUMPS[mark.origin]
        elif mark.action == "hidden" and mark.hit != NOWHERE:
            repelled = mark.hit in state.sides[1 - seat].squares
            trail = JUMPS[mark.hit] if repelled else BIT[mark.hit]
    return trail


@cache
def _phantom_range(seat: int, jumps: int) -> int:
    reach = BIT[home(seat, PHANTOM)]
    for _ in range(jumps):
        for square in squares_in(reach):
            reach |= JUMPS[square]
    return reach


def _with_items(state: State, seat: int, chance: Random) -> Side:
    side, turn = state.sides[seat], state.turn
    scouted = state.sides[1 - seat].scout
    basket = (side.purchases or ()) if scouted else _guess_basket(state, seat, chance)
    if not turn:
        return side._replace(purchases=basket)
    items = shop.items_of(basket, state.terms.perks[seat])
    fortified, hp = shop.fortified_by(items), side.hp
    if fortified is not None and hp[fortified]:
        is_seen = BIT[side.squares[fortified]] & fog.seen(side, state.sides[1 - seat])
        # A piece that has just been hit, and shows 1 HP, has no hidden HP left.
        was_hit = any(told.hit == side.squares[fortified] for _, told in state.recent)
        if not (is_seen and (scouted or (was_hit and hp[fortified] == 1))):
            hp = replaced(hp, fortified, hp[fortified] + constants.FORTIFY_HP)

    def how_many(count: int, half_by: int) -> int:
        return sum(chance.random() < turn / (turn + half_by) for _ in range(count))

    mines = items.count("mine")
    laid = how_many(mines, _TURNS_TO_LAY_A_MINE) if turn > 2 else 0
    # With its phantom dead, an enemy's hidden action can only have been a mine.
    certain = 0 if hp[PHANTOM] else min(mines, _seen_to(state, seat, "hidden"))
    laid = max(laid, certain)
    live = max(certain, laid - how_many(laid, _TURNS_TO_MEET_A_MINE))
    charges = max(0, items.count("overclock") - _seen_to(state, seat, "overclock"))
    return side._replace(
        hp=hp,
        mines=_guess_mines(state, seat, live, chance),
        mines_left=mines - laid,
        charges=charges - how_many(charges, _TURNS_TO_OVERCLOCK) if turn > 2 else charges,
        fortified=fortified,
        scout="scout" in items,
        purchases=basket,
    )


def _seen_to(state: State, seat: int, action: str) -> int:
    return sum(told.seat == seat and told.action == action for _, told in state.recent)


def _guess_basket(state: State, seat: int, chance: Random) -> Basket:
    """A basket that fits what is on the board, and what its owner has just been seen to do."""
    side = state.sides[seat]
    has_blade = bool(side.hp[EXTRA_BLADE] or side.lost >> EXTRA_BLADE & 1)
    evidence = {
        "extra_blade": has_blade,
        "overclock": _seen_to(state, seat, "overclock"),
        "mine": not side.hp[PHANTOM] and _seen_to(state, seat, "hidden"),
    }
    has = tuple(item for item, is_shown in evidence.items() if is_shown)
    lacks = ("extra_blade",) if state.turn and not has_blade else ()
    return shopping.guess_basket(state.terms, seat, chance, has, lacks)


def _guess_mines(state: State, seat: int, count: int, chance: Random) -> int:
    """Mines tend to lie between the nodes, and none is where the other side has just been."""
    if not count:
        return 0
    minable = legality.mine_squares(legality.sight_of(state, seat))
    minable &= ~occupied(state.sides[1 - seat])
    for mark, _ in state.recent:
        is_blade = mark.piece is not None and PIECES[mark.piece].type == "blade"
        if mark.seat != seat and mark.turn == state.turn and is_blade:
            minable &= ~sum(BIT[square] for square in SLIDES[mark.origin].get(mark.end, ()))
    squares = squares_in(minable & _BY_NODES or minable)
    if not squares:
        return 0
    odds = [_IN_LANE if BIT[square] & LANES else 1 for square in squares]
    return sum({BIT[square] for square in chance.choices(squares, odds, k=count)})
