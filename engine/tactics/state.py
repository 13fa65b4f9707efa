"""A position of Gridlock Tactics, with nothing hidden, and the plain facts that follow from it."""

from typing import NamedTuple, TypeAlias

from engine.tactics import constants
from engine.tactics.board import ADJACENT, BIT, NOWHERE
from engine.tactics.constants import ANCHOR, NEXUS, Perk
from engine.values import Ending

Basket: TypeAlias = tuple[str, ...]
"""The items that a seat buys, sorted."""


class Terms(NamedTuple):
    """The options, which are public and never change. `gold` includes all that the rules add."""

    version: int
    map: str
    commanders: tuple[str | None, ...]
    gold: tuple[int, ...]
    earlier: tuple[tuple[Basket, ...], ...]
    perks: tuple[Perk, ...]
    """What each seat's commander gives it, in this version."""


class Side(NamedTuple):
    """`squares` and `hp` go by piece. `shields` and `lost` are masks of pieces, and `nodes` and
    `mines` masks of squares. A piece lives while it has HP."""

    squares: tuple[int, ...]
    hp: tuple[int, ...]
    shields: int = 0
    lost: int = 0
    nodes: int = 0
    mines: int = 0
    mines_left: int = 0
    charges: int = 0
    fortified: int | None = None
    scout: bool = False
    purchases: Basket | None = None
    """None until the seat has been to the shop."""
    lockdown_turn: int | None = None
    domination: int = 0


class Mark(NamedTuple):
    """An action, as it stays marked on the board."""

    turn: int
    seat: int
    action: str
    piece: int | None = None
    origin: int = NOWHERE
    end: int = NOWHERE
    hit: int = NOWHERE


class Noted(NamedTuple):
    """An action as its own seat knows it, and as everyone else does."""

    own: Mark
    told: Mark


class State(NamedTuple):
    terms: Terms
    sides: tuple[Side, Side]
    turn: int = 0
    actions: int = 0
    acted: int = 0
    """A mask of the mover's pieces that have acted this turn."""
    overclocked: bool = False
    recent: tuple[Noted, ...] = ()
    """The actions of this turn and of the one before."""
    ending: Ending | None = None


def mover(state: State) -> int:
    return (state.turn - 1) % 2


def to_move(state: State) -> tuple[int, ...]:
    if state.ending:
        return ()
    if state.turn:
        return (0,) if state.turn % 2 else (1,)
    return tuple(seat for seat, side in enumerate(state.sides) if side.purchases is None)


def with_side(state: State, seat: int, side: Side) -> State:
    return state._replace(sides=(state.sides[0], side) if seat else (side, state.sides[1]))


def occupied(side: Side) -> int:
    a, b, c, d, e, f = side.squares
    return BIT[a] | BIT[b] | BIT[c] | BIT[d] | BIT[e] | BIT[f]


def living(side: Side) -> int:
    return len(side.hp) - side.hp.count(0)


def has_one_escort(side: Side) -> bool:
    """Whether only one piece is left beside the nexus, which makes that piece vital too."""
    return living(side) == 2


def zone(side: Side, turn: int) -> int:
    """The squares that this side's lockdown holds now. A dead anchor has no neighbours."""
    if side.lockdown_turn is None or turn > side.lockdown_turn + constants.LOCKDOWN_LASTS:
        return 0
    return ADJACENT[side.squares[ANCHOR]]


def lockdown_ready_turn(side: Side) -> int:
    if side.lockdown_turn is None:
        return 0
    return side.lockdown_turn + constants.LOCKDOWN_READY_AFTER


def score(side: Side) -> int:
    nexus = 1 if side.hp[NEXUS] else 0
    return (
        constants.NODE_POINTS * side.nodes.bit_count()
        + constants.NEXUS_POINTS * nexus
        + constants.PIECE_POINTS * (living(side) - nexus)
    )
