"""A valid move on the true board: first worked out whole, then applied."""

from typing import NamedTuple

from engine.tactics.board import BIT, NODES, NOWHERE, SLIDES, TERRAIN
from engine.tactics.constants import NEXUS, PHANTOM, PIECES
from engine.tactics.state import Side, State, has_one_escort, occupied
from engine.tuples import build, replaced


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


_IS_BLADE = tuple(piece.type == "blade" for piece in PIECES)


def resolve_move(state: State, seat: int, piece: int, aimed: int) -> Advance:
    own, enemy = state.sides[seat], state.sides[1 - seat]
    origin = own.squares[piece]
    reached = _first_stop(origin, aimed, enemy) if _IS_BLADE[piece] else aimed

    attack = None
    if reached in enemy.squares:
        victim = enemy.squares.index(reached)
        shielded = bool(enemy.shields >> victim & 1)
        attack = _hit(enemy, victim, shielded=shielded, unseen=piece == PHANTOM)
        if not attack.kills:
            return Advance(seat, piece, origin, aimed, reached, origin, attack)

    square, blast = BIT[reached], None
    if square & enemy.mines:
        blast = _hit(own, piece, shielded=False, unseen=True)
        if blast.kills:
            return Advance(seat, piece, origin, aimed, reached, reached, attack, blast)

    high_ground, _, twins, _ = TERRAIN[state.terms.map]
    end = reached
    if reached in twins and not BIT[twins[reached]] & (occupied(own) | occupied(enemy)):
        end = twins[reached]
    claims = square & NODES != square & own.nodes
    gains_shield = square & high_ground != 0
    fields = (seat, piece, origin, aimed, reached, end, attack, blast, claims, gains_shield)
    return build(Advance, fields)


def _first_stop(origin: int, aimed: int, enemy: Side) -> int:
    path, phantom = SLIDES[origin][aimed], enemy.squares[PHANTOM]
    if enemy.mines or phantom in path:
        for square in path:
            if square == phantom or BIT[square] & enemy.mines:
                return square
    return aimed


def _hit(side: Side, piece: int, *, shielded: bool, unseen: bool) -> Hit:
    """A blow from a phantom or a mine is `unseen`, and takes nothing from a vital piece."""
    if unseen and (piece == NEXUS or has_one_escort(side)):
        return Hit(piece, "nothing")
    if shielded:
        return Hit(piece, "shield")
    return Hit(piece, "hp", kills=side.hp[piece] == 1)


def apply_move(sides: tuple[Side, Side], advance: Advance) -> tuple[Side, Side]:
    seat, piece, _, _, reached, end, attack, blast, claims, gains_shield = advance
    own, enemy = sides[seat], sides[1 - seat]
    if attack:
        enemy = _after_hit(enemy, attack)
    if not attack or attack.kills:
        squares, hp, shields, lost, nodes = own[:5]
        if shields or gains_shield:
            shields = shields & ~(1 << piece) | gains_shield << piece
        if claims:
            nodes |= BIT[reached]
            if enemy.nodes & BIT[reached]:
                enemy = build(Side, (*enemy[:4], enemy.nodes ^ BIT[reached], *enemy[5:]))
        own = build(Side, (replaced(squares, piece, end), hp, shields, lost, nodes) + own[5:])  # noqa: RUF005
    if blast:
        own = _after_hit(own, blast)
        enemy = enemy._replace(mines=enemy.mines & ~BIT[reached])
    return (enemy, own) if seat else (own, enemy)


def _after_hit(side: Side, hit: Hit) -> Side:
    piece, takes, kills = hit
    squares, hp, shields, lost = side[:4]
    if takes == "hp":
        hp = replaced(hp, piece, hp[piece] - 1)
    if takes == "shield" or kills:
        shields &= ~(1 << piece)
    if kills:
        squares, lost = replaced(squares, piece, NOWHERE), lost | 1 << piece
    return build(Side, (squares, hp, shields, lost, *side[4:]))
