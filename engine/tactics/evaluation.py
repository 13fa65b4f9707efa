"""Who leads, judged without search: material, nodes, and what is about to be taken."""

from math import exp

from engine.tactics import legality, table
from engine.tactics.board import BIT, NODES, SQUARES, distance, squares_in
from engine.tactics.state import Side, State, living, mover, score
from engine.tactics.table import NEXUS, PIECES

# The unit is about a point of the game's own score.
_WORTH = tuple(
    {"anchor": 3.0, "blade": 3.5, "nexus": 0.0, "phantom": 3.0}[piece.type] for piece in PIECES
)
_SPARE_HP = 1.3
_SHIELD = 0.8
_MINE_IN_HAND = 0.6
_MINE_LAID = 0.7
_CHARGE = 0.6
_SCOUT = 0.2
_LAST_PIECE = 2.0
_NODE = 2.5
_DOMINATION = (2.0, 5.0, 14.0)
"""For holding enough nodes, by the count so far."""
_STEP_TO_NODE = 0.12
_NEXUS_IN_REACH = 25.0
_LAST_TURNS = 8
_LEAD_OF_THREE_TO_ONE = 7.0

_DISTANCE = (*([distance(a, b) for b in SQUARES] for a in SQUARES), [table.SIZE] * len(SQUARES))


def shares(state: State) -> list[float]:
    if state.ending:
        winner = state.ending.winner
        return [0.5, 0.5] if winner is None else [1.0 - winner, float(winner)]
    first = 1 / (1 + exp(-1.1 * lead(state) / _LEAD_OF_THREE_TO_ONE))
    return [first, 1 - first]


def lead(state: State) -> float:
    """Seat 0's, in a game that is still on."""
    first, second = state.sides
    total = _strength(first) - _strength(second)
    if not state.turn:
        return total
    total += _pressure(state, 0) - _pressure(state, 1)
    lateness = max(0, state.turn - table.TURN_LIMIT + _LAST_TURNS) / _LAST_TURNS
    return total + 2 * lateness * (score(first) - score(second))


def _strength(side: Side) -> float:
    total = (
        _SHIELD * side.shields.bit_count()
        + _MINE_IN_HAND * side.mines_left
        + _MINE_LAID * side.mines.bit_count()
        + _CHARGE * side.charges
        + _SCOUT * side.scout
        + _NODE * side.nodes.bit_count()
    )
    for piece, hp in enumerate(side.hp):
        if hp:
            total += _WORTH[piece] + _SPARE_HP * (hp - 1)
    if living(side) == 2:
        total -= _LAST_PIECE
    if side.nodes.bit_count() >= table.DOMINATION_NODES:
        total += _DOMINATION[side.domination]
    runners = [_DISTANCE[square] for piece, square in enumerate(side.squares) if piece != NEXUS]
    for node in squares_in(NODES & ~side.nodes):
        total -= _STEP_TO_NODE * min(steps[node] for steps in runners)
    return total


def _pressure(state: State, seat: int) -> float:
    """The best blow that this seat has in reach. It counts for most when the turn is its own."""
    own, enemy = state.sides[seat], state.sides[1 - seat]
    sight = legality.sight_of(state, seat)
    on_move = seat == mover(state)
    spent = state.acted if on_move else 0
    reach = 0
    for piece, square in enumerate(own.squares):
        if BIT[square] and not spent >> piece & 1:
            reach |= legality.destinations(sight, piece)
    best = _NODE if reach & NODES & ~own.nodes else 0.0
    for square in squares_in(reach & sight.enemies):
        victim = enemy.squares.index(square)
        if enemy.hp[victim] > 1 or enemy.shields >> victim & 1:
            best = max(best, _SPARE_HP)
        else:
            best = max(
                best, _NEXUS_IN_REACH if BIT[square] & sight.vital_enemies else _WORTH[victim]
            )
    return best * (0.7 if on_move else 0.1)
