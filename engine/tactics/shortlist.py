"""Which actions deserve a search's time, likeliest first, picked without playing any of them."""

from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random

from engine.tactics import legality, shopping
from engine.tactics.actions import LOCKDOWN, OVERCLOCK, PASS, LayMine, MovePiece, as_move
from engine.tactics.army import moves_between
from engine.tactics.board import (
    ADJACENT,
    BIT,
    JUMPS,
    LANES,
    MINE_RANGE,
    NODE_SQUARES,
    NODES,
    NOWHERE,
    SQUARES,
    blade_of,
    squares_in,
)
from engine.tactics.constants import ANCHOR, NEXUS, PHANTOM, PIECES
from engine.tactics.legality import Sight
from engine.tactics.state import State, has_one_escort, lockdown_ready_turn, zone
from engine.values import Move

_MOST_CONTINUATIONS = 7
_FIRST_QUIET_MOVES = (3, 4, 4, 4, 1, 4)
"""By piece, how many of its moves that take nothing are on the shortlist."""
_MOST_MINES = 3

# What each thing adds to a move's promise, by which the moves are ordered.
_KILL = 7.0
_WOUND = 4.0
_CLAIM = 4.0
_EXPOSURE = 3.0
"""What a move loses by ending in an enemy's reach."""
_VITAL = 5
"""How many times more it matters, when the game would end with the piece."""
_SCREEN = 8.0
"""What a move gains by ending between its threatened nexus and a blade."""
_AIM_AT_NEXUS = 1.5
_AIM_AT_PIECE = 0.7
_HIGH_GROUND = 1.0
_MOVE_TO_NODE = 0.5
_MINE = 2.0

_MOVES = [[as_move(MovePiece(piece, to)) for to in SQUARES] for piece in range(len(PIECES))]
_MINES = [as_move(LayMine(square)) for square in SQUARES]
_LOCKDOWN, _OVERCLOCK, _PASS = map(as_move, (LOCKDOWN, OVERCLOCK, PASS))
_LAY = len(PIECES)
"""Stands in place of a piece's number when the move is to lay a mine."""
_BY_PIECE = (*_MOVES, _MINES)
_each_square = lru_cache(maxsize=8192)(squares_in)


def likely_moves(state: State, seat: int, moves: Sequence[Move], chance: Random) -> list[Move]:
    if not state.turn:
        return shopping.best_baskets(state.terms, seat, moves, chance)
    sight = legality.sight_of(state, seat)
    scored = _promising(state, seat, sight, chance)
    likely = [_BY_PIECE[piece][to] for _, piece, to in scored]
    if MINE_RANGE[sight.own.squares[ANCHOR]] & sight.enemies:
        likely.append(_LOCKDOWN)
    if _may_overclock(state, sight, scored):
        likely.append(_OVERCLOCK)
    # The caller's own moves are returned, with their notes.
    offered = {_name(move): move for move in moves}
    names = map(_name, (*likely, _PASS))
    return [offered[name] for name in names if name in offered] or chance.sample(moves, len(moves))


def _name(move: Move) -> tuple[object, ...]:
    return move.get("piece"), move.get("to"), move.get("action"), move.get("position")


def continuations(state: State, seat: int) -> list[Move]:
    sight = legality.sight_of(state, seat)
    scored = _promising(state, seat, sight, None)
    moves = [_BY_PIECE[piece][to] for _, piece, to in scored[:_MOST_CONTINUATIONS]]
    own = sight.own
    if (
        ADJACENT[own.squares[ANCHOR]] & sight.enemies
        and not state.acted >> ANCHOR & 1
        and state.turn >= lockdown_ready_turn(own)
    ):
        moves.append(_LOCKDOWN)
    if _may_overclock(state, sight, scored):
        moves.append(_OVERCLOCK)
    return moves if len(moves) > 3 else [*moves, _PASS]


def _may_overclock(state: State, sight: Sight, scored: list[tuple[float, int, int]]) -> bool:
    """An overclock is tried only before the last action, and if two pieces have a use for it."""
    if not sight.own.charges or state.overclocked or state.actions != 1:
        return False
    return len({piece for promise, piece, _ in scored if promise >= 1}) > 1


def _promising(
    state: State, seat: int, sight: Sight, chance: Random | None
) -> list[tuple[float, int, int]]:
    """Every strike and claim, and the best quiet moves, as (promise, piece, square), best first.

    It goes by what the seat sees. The root of a search passes `chance`, which breaks ties, and
    gets more quiet moves.
    """
    own, terrain, blade_reach, friends, enemies, vital_enemies, _, _ = sight
    enemy = state.sides[1 - seat]
    nexus = own.squares[NEXUS]
    # A nexus can't flee along the line of the blade that threatens it.
    stops = friends ^ BIT[nexus] | enemies | terrain.walls | zone(own, state.turn + 1)
    their_blade = blade_of(state.terms.perks[1 - seat].blade_reach)
    anchor, one, two, three, step, jumps = legality.covers(enemy.squares, their_blade, stops)
    slides = one | two | three
    danger_to_vital = danger = anchor | slides | step
    if BIT[enemy.squares[PHANTOM]] & enemies:
        danger |= jumps
    screens = 0
    if BIT[nexus] & slides:
        screens = slides & their_blade.slides[nexus][stops & their_blade.lines[nexus]]
    wanted = NODES ^ own.nodes
    forcing = enemies | wanted | screens
    is_last = has_one_escort(own)
    aims = _aims(enemies, enemy.squares[NEXUS], blade_reach)

    scored: list[tuple[float, int, int]] = []
    for piece, reach in enumerate(legality.destinations(sight)):
        if not reach or state.acted >> piece & 1:
            continue
        origin, (nearness, by_nodes) = own.squares[piece], _nearness(piece, wanted)
        exposed, exposure = danger, _EXPOSURE / own.hp[piece]
        if piece == NEXUS or is_last:
            exposed, exposure = danger_to_vital, exposure * _VITAL
        relief = (exposure if BIT[origin] & exposed else 0.0) - nearness[origin]
        at_nexus, at_pieces = aims[piece]
        quiet, most = reach & ~forcing, 2 if BIT[origin] & exposed else 1
        if chance:
            most = _FIRST_QUIET_MOVES[piece] + 3 * (most - 1)
        elif quiet:
            quiet = quiet & ~exposed or quiet
            if most == 1:
                quiet = quiet & (at_nexus | terrain.high_ground) or quiet
                quiet = quiet & by_nodes or quiet
                quiet = quiet & at_pieces or quiet
                if piece == NEXUS:
                    quiet = 0 if len(scored) > 3 else quiet
        options = []
        for to in _each_square(reach & forcing | quiet):
            bit, promise = BIT[to], relief + nearness[to]
            if bit & exposed:
                promise += _SCREEN if bit & screens and piece != NEXUS else -exposure
            if bit & at_nexus:
                promise += _AIM_AT_NEXUS
            elif bit & at_pieces:
                promise += _AIM_AT_PIECE
            if bit & terrain.high_ground:
                promise += _HIGH_GROUND
            if bit & quiet:
                options.append((promise + chance.random() / 4 if chance else promise, piece, to))
                continue
            if bit & wanted:
                promise += _CLAIM
            if bit & enemies:
                victim = enemy.squares.index(to)
                if enemy.hp[victim] > 1 or enemy.shields >> victim & 1:
                    promise = _WOUND
                else:
                    promise += _KILL
                if bit & vital_enemies:
                    promise += _KILL * _VITAL
            scored.append((promise, piece, to))
        if len(options) > most:
            options.sort()
            del options[:-most]
        scored += options
    if own.mines_left:
        scored += _mines(legality.mine_squares(sight), slides, danger, chance)
    scored.sort(reverse=True)
    return scored


def _mines(
    minable: int, slides: int, danger: int, chance: Random | None
) -> list[tuple[float, int, int]]:
    """A mine pays where blades pass: between the nodes, and best where one could pass now."""
    squares = minable & LANES
    if chance:
        squares |= minable & slides
    scored = [
        (
            (_MINE if BIT[square] & LANES else 0.0)
            + (1.0 if BIT[square] & slides else 0.5 if BIT[square] & danger else 0.0)
            + (chance.random() / 4 if chance else 0.0),
            _LAY,
            square,
        )
        for square in _each_square(squares)
    ]
    return sorted(scored)[-_MOST_MINES if chance else -1 :]


@lru_cache(maxsize=2048)
def _aims(enemies: int, nexus: int, blade_reach: int) -> list[tuple[int, int]]:
    """By piece, the squares from which it would threaten the nexus, and any piece."""
    lines = blade_of(blade_reach).lines
    steps = slides = jumps = 0
    for square in squares_in(enemies):
        steps, slides, jumps = (
            steps | ADJACENT[square],
            slides | lines[square],
            jumps | JUMPS[square],
        )
    blade = (lines[nexus], slides)
    return [(ADJACENT[nexus], steps), blade, blade, blade, (0, 0), (0, jumps)]


@cache
def _nearness(piece: int, nodes: int) -> tuple[list[float], int]:
    """Each square's promise for being near these nodes, and the squares one move from one."""
    chosen = [node for node in NODE_SQUARES if BIT[node] & nodes]
    moves = [
        min((moves_between(PIECES[piece].type, square, node) for node in chosen), default=0)
        for square in (*SQUARES, NOWHERE)
    ]
    by_nodes = sum(BIT[square] for square in SQUARES if moves[square] == 1)
    return [-_MOVE_TO_NODE * count for count in moves], by_nodes
