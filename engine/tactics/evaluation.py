"""Who leads, judged without search: material, nodes, and what is about to be taken."""

from functools import lru_cache
from math import ceil, exp

from engine.tactics import constants, legality
from engine.tactics.board import ADJACENT, BIT, JUMPS, NODES, NOWHERE, SQUARES, distance, squares_in
from engine.tactics.constants import PIECES, SIZE
from engine.tactics.state import Side, State, is_vital, living, mover, score

# The unit is about a point of the game's own score.
_WORTH = tuple(
    {"anchor": 3.0, "blade": 3.5, "nexus": 0.0, "phantom": 3.0}[piece.type] for piece in PIECES
)
_SPARE_HP = 1.3
_SHIELD = 0.8
_MINE_IN_HAND = 0.6
_MINE_LAID = 0.5
_MINE_BY_A_NODE = 0.5
_CHARGE = 0.6
_SCOUT = 0.2
_LAST_PIECE = 2.0
_NODE = 2.5
_NODE_SEIZED = 4.0
_DOMINATION = (2.0, 5.0, 14.0)
"""For holding enough nodes, by the count so far."""
_MOVE_TO_NODE = 0.25
_FAR = 4
"""A node that takes this many moves to reach might as well take more."""
_NEXUS_IN_REACH = 50.0
_BLOW_IN_HAND = 0.6
"""How much of a blow counts as struck, when the turn is the striker's."""
_BLOW_THREATENED = (0.2, 0.1)
"""And when it is not: by whether the other side has one action left to meet it, or more."""
_LAST_TURNS = 8
_LEAD_OF_THREE_TO_ONE = 7.0

NODE_SQUARES = squares_in(NODES)
_BY_NODES = sum(ADJACENT[node] for node in NODE_SQUARES)


def _moves_between(kind: str, square: int, node: int) -> int:
    """On an empty board. A nexus is not sent for nodes."""
    if square == NOWHERE or kind == "nexus":
        return _FAR
    if kind == "blade":
        gaps = (square // SIZE - node // SIZE, square % SIZE - node % SIZE)
        return sum(ceil(abs(gap) / constants.BLADE_REACH) for gap in gaps)
    if kind == "phantom":
        return 1 if JUMPS[square] & BIT[node] else 2 if JUMPS[square] & JUMPS[node] else 3
    return distance(square, node)


MOVES_TO_NODES = tuple(
    [
        tuple(_moves_between(piece.type, square, node) for node in NODE_SQUARES)
        for square in (*SQUARES, NOWHERE)
    ]
    for piece in PIECES
)
"""By piece and square, to each node."""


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
    lateness = max(0, state.turn - constants.TURN_LIMIT + _LAST_TURNS) / _LAST_TURNS
    return total + 2 * lateness * (score(first) - score(second))


@lru_cache(maxsize=4096)
def _strength(side: Side) -> float:
    total = (
        _SHIELD * side.shields.bit_count()
        + _MINE_IN_HAND * side.mines_left
        + _MINE_LAID * side.mines.bit_count()
        + _MINE_BY_A_NODE * (side.mines & _BY_NODES).bit_count()
        + _CHARGE * side.charges
        + _SCOUT * side.scout
        + _NODE * side.nodes.bit_count()
    )
    for piece, hp in enumerate(side.hp):
        if hp:
            total += _WORTH[piece] + _SPARE_HP * (hp - 1)
    if living(side) == 2:
        total -= _LAST_PIECE
    if side.nodes.bit_count() >= constants.DOMINATION_NODES:
        total += _DOMINATION[side.domination]
    nearest = map(min, *map(list.__getitem__, MOVES_TO_NODES, side.squares))
    for node, moves in zip(NODE_SQUARES, nearest, strict=True):
        if not BIT[node] & side.nodes:
            total -= _MOVE_TO_NODE * moves
    return total


def _pressure(state: State, seat: int) -> float:
    """The blows that this seat has in reach. They count for most when the turn is its own."""
    own, enemy = state.sides[seat], state.sides[1 - seat]
    if seat == mover(state):
        spent, weight = state.acted, _BLOW_IN_HAND
        actions = state.actions + (own.charges > 0 and not state.overclocked)
    else:
        spent, weight = 0, _BLOW_THREATENED[state.actions > 1]
        actions = constants.TURN_ACTIONS
    sight = legality.sight_of(state, seat)
    targets = sight.enemies | NODES & ~own.nodes
    strikers: dict[int, list[int]] = {}
    for piece, hp in enumerate(own.hp):
        if (
            hp
            and not spent >> piece & 1
            and (hits := legality.destinations(sight, piece) & targets)
        ):
            for square in squares_in(hits):
                strikers.setdefault(square, []).append(piece)
    if not strikers:
        return 0.0
    blows = [_blow(own, enemy, square, pieces, actions) for square, pieces in strikers.items()]
    total = 0.0
    for gain, needed, pieces in sorted(blows, reverse=True):
        free = [piece for piece in pieces if not spent >> piece & 1]
        if needed <= actions and needed <= len(free):
            total += gain
            actions -= needed
            for piece in free[:needed]:
                spent |= 1 << piece
    return weight * total


def _blow(
    own: Side, enemy: Side, square: int, pieces: list[int], actions: int
) -> tuple[float, int, list[int]]:
    """What these pieces can gain on a square, and how many of them that takes."""
    gain = 0.0
    if BIT[square] & NODES & ~own.nodes:
        gain = _NODE_SEIZED if BIT[square] & enemy.nodes else _NODE
    if square not in enemy.squares:
        return gain, 1, pieces
    victim = enemy.squares.index(square)
    hits = enemy.hp[victim] + (enemy.shields >> victim & 1)
    if hits > actions or hits > len(pieces):
        return _SPARE_HP, 1, pieces
    if is_vital(enemy, victim):
        return _NEXUS_IN_REACH, hits, pieces
    return gain + _WORTH[victim] + _SPARE_HP * (hits - 1), hits, pieces
