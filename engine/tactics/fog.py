"""What a side can see of its enemy."""

from engine.tactics import constants
from engine.tactics.board import ADJACENT, BIT
from engine.tactics.constants import PHANTOM
from engine.tactics.state import Side, occupied


def watched(side: Side) -> int:
    """The squares on which this side would see a phantom."""
    a, b, c, d, e, f = side.squares
    return ADJACENT[a] | ADJACENT[b] | ADJACENT[c] | ADJACENT[d] | ADJACENT[e] | ADJACENT[f]


def seen(side: Side, watcher: Side) -> int:
    """The squares on which `watcher` sees a piece of `side`."""
    return occupied(side) & ~(BIT[side.squares[PHANTOM]] & ~watched(watcher))


def shown_hp(side: Side, piece: int, *, scouted: bool) -> int:
    if scouted or piece != side.fortified:
        return side.hp[piece]
    return max(1, side.hp[piece] - constants.FORTIFY_HP)
