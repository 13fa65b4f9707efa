"""Which actions the mover may take. All of it is judged on a `Sight`, which holds nothing hidden.

The list of valid moves and the refusals read the same masks, so they cannot disagree.
"""

from collections.abc import Sequence
from typing import NamedTuple

from engine.errors import IllegalMove
from engine.phrases import Phrase, gettext_noop
from engine.phrases import Phrase as _
from engine.tactics import constants, fog
from engine.tactics.actions import LOCKDOWN, ORDERS, OVERCLOCK, LayMine, MovePiece, Order
from engine.tactics.board import (
    ADJACENT,
    BIT,
    JUMPS,
    MINE_RANGE,
    NAMES,
    NODES,
    TERRAIN,
    Blade,
    Terrain,
    blade_of,
    squares_in,
)
from engine.tactics.constants import ANCHOR, NEXUS, PHANTOM, PIECES
from engine.tactics.shapes import Notes, TacticsMove, TacticsPieceMove
from engine.tactics.state import (
    Side,
    State,
    has_one_escort,
    lockdown_ready_turn,
    mover,
    occupied,
    zone,
)
from engine.tuples import build

_HOW_IT_MOVES = {
    "anchor": gettext_noop("It steps one square in any direction."),
    "nexus": gettext_noop("It steps one square in any direction."),
    "phantom": gettext_noop("It jumps to a square exactly two away."),
    "blade": gettext_noop(
        "It slides up to %(reach)s squares along a rank or file, past no piece or wall."
    ),
}


class Sight(NamedTuple):
    """The board as a seat sees it. Every number but `blade_reach` is a mask of squares."""

    own: Side
    terrain: Terrain
    blade_reach: int
    friends: int
    enemies: int
    vital_enemies: int
    enemy_anchor: int
    enemy_zone: int


def sight_of(state: State, seat: int) -> Sight:
    own, enemy = state.sides[seat], state.sides[1 - seat]
    enemies = fog.seen(enemy, own)
    fields = (
        own,
        TERRAIN[state.terms.map],
        state.terms.perks[seat].blade_reach,
        occupied(own),
        enemies,
        enemies if has_one_escort(enemy) else BIT[enemy.squares[NEXUS]],
        BIT[enemy.squares[ANCHOR]],
        zone(enemy, state.turn),
    )
    return build(Sight, fields)


def covers(squares: Sequence[int], blade: Blade, stops: int) -> tuple[int, ...]:
    """By piece, the squares that its way of moving covers. A blade goes no further than a stop."""
    anchor, one, two, three, nexus, phantom = squares
    lines, slides = blade
    return (
        ADJACENT[anchor],
        slides[one][stops & lines[one]],
        slides[two][stops & lines[two]],
        slides[three][stops & lines[three]],
        ADJACENT[nexus],
        JUMPS[phantom],
    )


def held(cover: Sequence[int], squares: Sequence[int], zone: int, anchor: int) -> list[int]:
    """Each piece's cover under an enemy's lockdown: from the zone it reaches only the anchor."""
    return [
        each & anchor if BIT[square] & zone else each
        for each, square in zip(cover, squares, strict=True)
    ]


def destinations(sight: Sight) -> list[int]:
    """For each piece, a mask of the squares that it may move to."""
    own, terrain, blade_reach, friends, enemies, vital_enemies, enemy_anchor, enemy_zone = sight
    barred = friends | terrain.walls
    cover = covers(own.squares, blade_of(blade_reach), barred | enemies | enemy_zone)
    free = ~barred
    reach = [each & free for each in cover]
    reach[PHANTOM] &= ~vital_enemies
    return held(reach, own.squares, enemy_zone, enemy_anchor) if enemy_zone & friends else reach


def mine_squares(sight: Sight) -> int:
    near = 0
    for square in sight.own.squares:
        near |= MINE_RANGE[square]
    return near & sight.terrain.minable & ~(sight.friends | sight.enemies | sight.own.mines)


def check_move(state: State, action: MovePiece) -> None:
    sight = sight_of(state, mover(state))
    if refusal := _piece_refusal(state, sight.own, action.piece):
        raise IllegalMove(*refusal)
    if not destinations(sight)[action.piece] & BIT[action.to]:
        raise IllegalMove(*_why_out_of_reach(sight, action))


def _piece_refusal(state: State, own: Side, piece: int) -> tuple[str, Phrase] | None:
    if not own.hp[piece]:
        return "no_such_piece", _("You have no %(piece)s on the board.", piece=_(PIECES[piece].id))
    if state.acted >> piece & 1:
        name = _(PIECES[piece].id)
        return "already_acted", _("Your %(piece)s has already acted this turn.", piece=name)
    return None


def _why_out_of_reach(sight: Sight, action: MovePiece) -> tuple[str, Phrase]:
    piece, target, name = PIECES[action.piece], BIT[action.to], NAMES[action.to]
    own = _(piece.id)
    if destinations(sight._replace(enemy_zone=0))[action.piece] & target:
        if BIT[sight.own.squares[action.piece]] & sight.enemy_zone:
            why = _("Your %(piece)s is locked down: it may only attack that anchor.", piece=own)
            return "locked_down", why
        return "locked_down", _("A blade may enter a lockdown zone, but not pass through it.")
    if target & sight.friends:
        return "unreachable", _("One of your own pieces is on %(square)s.", square=name)
    if target & sight.terrain.walls:
        return "unreachable", _("%(square)s is a wall.", square=name)
    if action.piece == PHANTOM and target & sight.vital_enemies:
        return "unreachable", _("A phantom can't attack a nexus, or the last piece beside it.")
    how = _(_HOW_IT_MOVES[piece.type], reach=sight.blade_reach)
    why = _("Your %(piece)s can't reach %(square)s. %(how)s", piece=own, square=name, how=how)
    return "unreachable", why


def check_mine(state: State, action: LayMine) -> None:
    sight = sight_of(state, mover(state))
    if not sight.own.mines_left:
        raise IllegalMove("no_item", _("You have no mine left to lay."))
    if not mine_squares(sight) & BIT[action.square]:
        raise IllegalMove(
            "bad_square",
            _(
                "A mine goes on an empty square within %(reach)s of one of your pieces, "
                "and not on a node, a wall, a teleporter or another mine of yours.",
                reach=constants.MINE_REACH,
            ),
        )


def check_order(state: State, order: Order) -> None:
    if refusal := _order_refusal(state, order):
        raise IllegalMove(*refusal)


def _order_refusal(state: State, order: Order) -> tuple[str, Phrase] | None:
    own = state.sides[mover(state)]
    if order == LOCKDOWN:
        if refusal := _piece_refusal(state, own, ANCHOR):
            return refusal
        if state.turn < (ready := lockdown_ready_turn(own)):
            return "cooldown", _("Lockdown is not ready again until turn %(turn)s.", turn=ready)
    elif order == OVERCLOCK:
        if not own.charges:
            return "no_item", _("You have no overclock charge left.")
        if state.overclocked:
            return "cooldown", _("You may overclock only once a turn.")
    return None


def valid_moves(state: State) -> list[TacticsMove]:
    seat = mover(state)
    sight = sight_of(state, seat)
    own = sight.own
    moves: list[TacticsMove] = []
    noteworthy = sight.enemies | NODES & ~own.nodes
    for piece, reach in enumerate(destinations(sight)):
        if not state.acted >> piece & 1:
            piece_id = PIECES[piece].id
            for to in squares_in(reach):
                move: TacticsPieceMove = {"piece": piece_id, "to": NAMES[to]}
                if BIT[to] & noteworthy:
                    move = {**move, **_notes(sight, state.sides[1 - seat], to)}
                moves.append(move)
    if own.mines_left:
        moves += [{"action": "mine", "position": NAMES[s]} for s in squares_in(mine_squares(sight))]
    moves += [{"action": order.name} for order in ORDERS if not _order_refusal(state, order)]
    return moves


def _notes(sight: Sight, enemy: Side, to: int) -> Notes:
    notes: Notes = {}
    if BIT[to] & sight.enemies:
        piece = enemy.squares.index(to)
        victim = f"enemy {PIECES[piece].type}"
        if enemy.shields >> piece & 1 or fog.shown_hp(enemy, piece, scouted=sight.own.scout) > 1:
            return {"hits": victim}
        notes["captures"] = victim
    if BIT[to] & NODES & ~sight.own.nodes:
        notes["claimsNode"] = True
    return notes
