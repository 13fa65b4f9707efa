"""The few actions that a search tries below its first, picked without playing any of them."""

from functools import cache

from engine.tactics import legality
from engine.tactics.board import ADJACENT, BIT, NAMES, NODES, squares_in
from engine.tactics.constants import ANCHOR, EXTRA_BLADE, NEXUS, PHANTOM, PIECES
from engine.tactics.evaluation import MOVES_TO_NODES, NODE_SQUARES
from engine.tactics.state import State, is_vital, lockdown_ready_turn
from engine.values import Move

_MOST_MOVES = 10
_MOST_OF_A_PIECE = 4
_STRIKE = 6.0
_CLAIM = 5.0
_EXPOSURE = 2.0
"""Of standing in an enemy's reach."""
_VITAL = 5
"""How many times more it matters, when the game would end with the piece."""
_AIM = 2.0
"""Of bringing the enemy's nexus within reach."""
_HIGH_GROUND = 1.0
_SCREEN = 4.0
"""Of standing between a threatened nexus and a blade."""
_MOVE_TO_NODE = 0.5


def continuations(state: State, seat: int) -> list[Move]:
    """Mines are left out: a search would know where they lie, and so see no point in them."""
    own, enemy = state.sides[seat], state.sides[1 - seat]
    sight, theirs = legality.sight_of(state, seat), legality.sight_of(state, 1 - seat)
    # Its friends' squares are in an enemy's reach too, once one of them has been taken.
    danger = 0
    for piece, hp in enumerate(enemy.hp):
        if hp and BIT[square := enemy.squares[piece]] & sight.enemies:
            danger |= legality.reach_from(piece, square, theirs, theirs.friends | theirs.enemies)
    blockers = sight.friends | sight.enemies
    nexus = own.squares[NEXUS]
    screens = 0
    if BIT[nexus] & danger:
        screens = danger & legality.reach_from(EXTRA_BLADE, nexus, theirs, blockers)
    wanted = NODES & ~own.nodes

    scored = []
    for piece, hp in enumerate(own.hp):
        if not hp or state.acted >> piece & 1:
            continue
        origin, nearness = own.squares[piece], _nearness(piece, wanted)
        exposure = _EXPOSURE * (_VITAL if is_vital(own, piece) else 1)
        relief = (exposure if BIT[origin] & danger else 0.0) - nearness[origin]
        aims = legality.reach_from(piece, enemy.squares[NEXUS], sight, blockers & ~BIT[origin])
        options = []
        for to in squares_in(legality.destinations(sight, piece)):
            bit, promise = BIT[to], relief + nearness[to]
            if bit & sight.enemies:
                promise += _STRIKE * (_VITAL if bit & sight.vital_enemies else 1)
            if bit & wanted:
                promise += _CLAIM
            if bit & danger:
                promise += _SCREEN if bit & screens and piece != NEXUS else -exposure
            if bit & aims and piece != PHANTOM:
                promise += _AIM
            if bit & sight.terrain.high_ground:
                promise += _HIGH_GROUND
            options.append((promise, piece, to))
        options.sort()
        scored += options[-_MOST_OF_A_PIECE:]
    scored.sort(reverse=True)
    moves = [_move(piece, to) for _, piece, to in scored[:_MOST_MOVES]]

    anchor_is_ready = not state.acted >> ANCHOR & 1 and state.turn >= lockdown_ready_turn(own)
    if anchor_is_ready and ADJACENT[own.squares[ANCHOR]] & sight.enemies:
        moves.append({"action": "lockdown"})
    if own.charges and not state.overclocked and state.actions == 1:
        moves.append({"action": "overclock"})
    return [*moves, {"action": "pass"}]


@cache
def _nearness(piece: int, nodes: int) -> list[float]:
    """By square, how near the piece would be to one of these nodes."""
    chosen = [index for index, node in enumerate(NODE_SQUARES) if BIT[node] & nodes]
    return [
        -_MOVE_TO_NODE * min((moves[index] for index in chosen), default=0)
        for moves in MOVES_TO_NODES[piece]
    ]


@cache
def _move(piece: int, to: int) -> Move:
    return {"piece": PIECES[piece].id, "to": NAMES[to]}
