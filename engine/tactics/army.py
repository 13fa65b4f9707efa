"""What one side is worth by itself. It is cached, since most actions change only one side."""

from collections.abc import Callable
from functools import cache, lru_cache
from math import ceil
from typing import NamedTuple

from engine.tactics import constants, fog
from engine.tactics.board import (
    BIT,
    JUMPS,
    LANES,
    NODE_SQUARES,
    NODES,
    NOWHERE,
    SLIDES,
    SQUARES,
    distance,
)
from engine.tactics.constants import ANCHOR, NEXUS, PIECES, SIZE
from engine.tactics.state import Side, occupied
from engine.tactics.weights import Weights
from engine.tuples import build

_FAR = 4
"""A node that takes this many moves to reach, or more, counts as out of reach."""


class Army(NamedTuple):
    worth: float
    items: float
    """The worth of its mines and charges."""
    score: int
    """Its score, leaving out the nexus, which both sides have while the game is on."""
    occupied: int
    watched: int
    frail: int
    """The squares of the pieces that one hit kills."""
    sturdy: int
    """The squares of the pieces that two hits kill."""
    vital: int


def moves_between(kind: str, square: int, node: int) -> int:
    """The moves that a piece needs to reach a node on an empty board. A nexus never tries."""
    if square == NOWHERE or kind == "nexus":
        return _FAR
    if kind == "blade":
        gaps = (square // SIZE - node // SIZE, square % SIZE - node % SIZE)
        return sum(ceil(abs(gap) / constants.BLADE_REACH) for gap in gaps)
    if kind == "phantom":
        return 1 if JUMPS[square] & BIT[node] else 2 if JUMPS[square] & JUMPS[node] else 3
    return min(_FAR, distance(square, node))


@cache
def _nearness(kind: str) -> list[int]:
    """By square, a few bits for each node: the fewer moves it takes, the more of them are set."""
    return [
        sum(
            (1 << _FAR - max(1, moves_between(kind, square, node))) - 1 << _FAR * index
            for index, node in enumerate(NODE_SQUARES)
        )
        for square in (*SQUARES, NOWHERE)
    ]


@cache
def _bits_of_other_nodes(nodes: int) -> int:
    others = (index for index, node in enumerate(NODE_SQUARES) if not BIT[node] & nodes)
    return sum((1 << _FAR) - 1 << _FAR * index for index in others)


def _placing(w: Weights, kind: str, seat: int) -> list[float]:
    """What such a piece gains by standing on each square."""

    def worth(square: int) -> float:
        file, rank = divmod(square, SIZE)
        if kind == "nexus":
            return w.nexus_advanced * min(3, SIZE - 1 - rank if seat else rank)
        on_node = bool(BIT[square] & NODES)
        from_edge = min(2, file, SIZE - 1 - file) + min(2, rank, SIZE - 1 - rank)
        if kind == "anchor":
            return w.anchor_on_node * on_node + w.anchor_central * from_edge
        if kind == "phantom":
            return w.piece_on_node * on_node + w.phantom_central * from_edge
        in_line = any(node in SLIDES[square] for node in NODE_SQUARES)
        return w.piece_on_node * on_node + w.blade_on_node_line * in_line

    return [*map(worth, SQUARES), 0.0]


def army_reader(w: Weights, seat: int) -> Callable[[Side], Army]:
    kinds = ("anchor", "blade", "nexus", "phantom")
    anchor_at, blade_at, nexus_at, phantom_at = (_placing(w, kind, seat) for kind in kinds)
    anchor_near, blade_near, _, phantom_near = map(_nearness, kinds)
    worths = {"anchor": w.anchor, "blade": w.blade, "nexus": 0.0, "phantom": w.phantom}
    spare_hp = {ANCHOR: w.anchor_hp, NEXUS: w.nexus_hp}

    def weigh(hp: tuple[int, ...], shields: int) -> tuple[float, int, list[tuple[int, int]]]:
        """The pieces' worth, their number less the nexus, and the hits to kill each tough one."""
        alive = [piece for piece, left in enumerate(hp) if left]
        worth = w.shield * shields.bit_count()
        for piece in alive:
            worth += worths[PIECES[piece].type] + spare_hp.get(piece, w.spare_hp) * (hp[piece] - 1)
        others = len(alive) - 1
        worth += {1: w.one_piece_left, 2: w.two_pieces_left}.get(others, 0.0)
        hits = [(piece, hp[piece] + (shields >> piece & 1)) for piece in alive]
        return worth, others, [(piece, count) for piece, count in hits if count > 1]

    material = lru_cache(maxsize=1024)(weigh)

    def read(side: Side) -> Army:
        squares, hp, shields, _, nodes, mines, mines_left, charges = side[:8]
        anchor, one, two, three, nexus, phantom = squares
        worth, others, tough = material(hp, shields)
        worth += anchor_at[anchor] + nexus_at[nexus] + phantom_at[phantom]
        worth += blade_at[one] + blade_at[two] + blade_at[three]
        near = anchor_near[anchor] | phantom_near[phantom]
        near |= blade_near[one] | blade_near[two] | blade_near[three]
        held = nodes.bit_count()
        worth += w.node * held + w.node_near * (near & _bits_of_other_nodes(nodes)).bit_count()

        items = w.mine_in_hand * mines_left + w.charge * charges
        if mines:
            items += w.mine_in_lane * (mines & LANES).bit_count()
            items += w.mine_elsewhere * (mines & ~LANES).bit_count()
        frail = pieces = occupied(side)
        sturdy = 0
        for piece, hits in tough:
            frail &= ~BIT[squares[piece]]
            if hits == 2:
                sturdy |= BIT[squares[piece]]
        vital = pieces if others == 1 else BIT[nexus]
        points = constants.NODE_POINTS * held + constants.PIECE_POINTS * others
        return build(Army, (worth, items, points, pieces, fog.watched(side), frail, sturdy, vital))

    return lru_cache(maxsize=4096)(read)
