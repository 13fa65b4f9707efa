"""The twelve kinds of move.

Each has a `resolve`, which refuses a move or works out its effect, and `choices`, which lists the
moves that `resolve` accepts. Uses, cooldowns and payment are checked before either is called, and
so is the reach of a move's `cell` before `resolve`.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from engine.ultimate.effect import Effect
from engine.ultimate.moves import (
    anchor,
    bait,
    dictator,
    gravity,
    mirror,
    overwrite,
    push,
    sandwich,
    standard,
    strikes,
)
from engine.ultimate.shapes import UltimateMove
from engine.ultimate.state import State
from engine.values import Move


class Kind(NamedTuple):
    resolve: Callable[[State, int, Move], Effect]
    choices: Callable[[State, int], list[UltimateMove]]


MOVES: Mapping[str, Kind] = {
    "standard": Kind(standard.resolve, standard.choices),
    "anchor": Kind(anchor.resolve, anchor.choices),
    "dictator": Kind(dictator.resolve, dictator.choices),
    "placement": Kind(standard.resolve, standard.placement_choices),
    "emp": Kind(strikes.resolve_emp, strikes.emp_choices),
    "push": Kind(push.resolve, push.choices),
    "overwrite": Kind(overwrite.resolve, overwrite.choices),
    "sandwich": Kind(sandwich.resolve, sandwich.choices),
    "bait": Kind(bait.resolve, bait.choices),
    "mirror": Kind(mirror.resolve, mirror.choices),
    "nuke": Kind(strikes.resolve_nuke, strikes.nuke_choices),
    "gravity": Kind(gravity.resolve, gravity.choices),
}
