"""A valid move on the true board: first worked out whole, then applied."""

from typing import NamedTuple

from engine.tactics.actions import MovePiece
from engine.tactics.board import BIT, NODES, SLIDES, TERRAIN
from engine.tactics.constants import PHANTOM, PIECES
from engine.tactics.state import Side, State, is_vital, mover, occupied, replaced, without


class Hit(NamedTuple):
    piece: int
    takes: str
    """`shield`, `hp` or, when a vital piece is spared, `nothing`."""
    kills: bool = False


class Advance(NamedTuple):
    """All that a move does. `end` is where the mover is left standing, or where it dies."""

    seat: int
    piece: int
    origin: int
    aimed: int
    reached: int
    end: int
    attack: Hit | None
    blast: Hit | None = None
    claims: bool = False
    gains_shield: bool = False

    @property
    def repelled(self) -> bool:
        return self.attack is not None and not self.attack.kills


def resolve_move(state: State, action: MovePiece) -> Advance:
    seat = mover(state)
    own, enemy = state.sides[seat], state.sides[1 - seat]
    piece, aimed = action
    origin = own.squares[piece]
    reached = _first_stop(origin, aimed, enemy) if PIECES[piece].type == "blade" else aimed

    attack = None
    if reached in enemy.squares:
        victim = enemy.squares.index(reached)
        shielded = bool(enemy.shields >> victim & 1)
        attack = _hit(enemy, victim, shielded=shielded, unseen=piece == PHANTOM)
        if not attack.kills:
            return Advance(seat, piece, origin, aimed, reached, origin, attack)

    blast = None
    if BIT[reached] & enemy.mines:
        blast = _hit(own, piece, shielded=False, unseen=True)
        if blast.kills:
            return Advance(seat, piece, origin, aimed, reached, reached, attack, blast)

    terrain = TERRAIN[state.terms.map]
    end = terrain.twins.get(reached, reached)
    if end != reached and BIT[end] & (occupied(own) | occupied(enemy)):
        end = reached
    claims = bool(BIT[reached] & NODES & ~own.nodes)
    gains_shield = bool(BIT[reached] & terrain.high_ground)
    return Advance(seat, piece, origin, aimed, reached, end, attack, blast, claims, gains_shield)


def _first_stop(origin: int, aimed: int, enemy: Side) -> int:
    traps = enemy.mines | BIT[enemy.squares[PHANTOM]]
    for square in SLIDES[origin][aimed]:
        if BIT[square] & traps:
            return square
    return aimed


def _hit(side: Side, piece: int, *, shielded: bool, unseen: bool) -> Hit:
    """`unseen` is a blow from a phantom or a mine."""
    if unseen and is_vital(side, piece):
        return Hit(piece, "nothing")
    if shielded:
        return Hit(piece, "shield")
    return Hit(piece, "hp", kills=side.hp[piece] == 1)


def apply_move(sides: tuple[Side, Side], advance: Advance) -> tuple[Side, Side]:
    own, enemy = sides[advance.seat], sides[1 - advance.seat]
    reached = BIT[advance.reached]
    if advance.attack:
        enemy = _after_hit(enemy, advance.attack)
    if not advance.repelled:
        piece = advance.piece
        own = own._replace(
            squares=replaced(own.squares, piece, advance.end),
            shields=own.shields & ~(1 << piece) | advance.gains_shield << piece,
        )
    if advance.blast:
        own = _after_hit(own, advance.blast)
        enemy = enemy._replace(mines=enemy.mines & ~reached)
    if advance.claims:
        own = own._replace(nodes=own.nodes | reached)
        enemy = enemy._replace(nodes=enemy.nodes & ~reached)
    return (enemy, own) if advance.seat else (own, enemy)


def _after_hit(side: Side, hit: Hit) -> Side:
    if hit.kills:
        return without(side, hit.piece)
    if hit.takes == "shield":
        return side._replace(shields=side.shields & ~(1 << hit.piece))
    if hit.takes == "hp":
        return side._replace(hp=replaced(side.hp, hit.piece, side.hp[hit.piece] - 1))
    return side
