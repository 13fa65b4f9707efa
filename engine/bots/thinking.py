"""What every level of bot thinks with."""

from collections.abc import Callable, Iterable
from random import Random
from time import monotonic
from typing import Any, NamedTuple, TypeAlias

from engine.rules import Rules
from engine.values import Move, View

WIN = 1e6
"""Above any appraisal of a game that is still on."""


class Problem(NamedTuple):
    """A seat's view, never the state, and the moves that it may make without paying."""

    rules: Rules[Any]
    view: View
    seat: int
    moves: list[Move]
    chance: Random


class Budget:
    """The time and the positions that one move may take. `nodes` of None leaves it to the level."""

    def __init__(self, seconds: float, nodes: int | None) -> None:
        # The rest is for the position in hand when the time is up.
        self._deadline = monotonic() + 0.85 * seconds
        self._nodes = nodes
        self._used = 0

    def spend(self) -> bool:
        """Whether one more position may be looked at."""
        self._used += 1
        return (self._nodes is None or self._used <= self._nodes) and monotonic() < self._deadline


Strategy: TypeAlias = Callable[[Problem, Budget], Move]


def unpaid(moves: Iterable[Move]) -> list[Move]:
    return [move for move in moves if not move.get("pay")]


def worth(rules: Rules[Any], state: Any, seat: int) -> float:
    """How good a position is for a seat. A result outweighs any appraisal."""
    result = rules.result(state)
    if result is None:
        return rules.appraise(state, seat)
    mine = result.ranks[seat]
    return WIN * sum((rank > mine) - (rank < mine) for rank in result.ranks)
