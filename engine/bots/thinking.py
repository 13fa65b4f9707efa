"""What every level of bot thinks with."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any, NamedTuple, TypeAlias

from engine.rules import Rules, SearchPlan
from engine.values import Move, View

WIN = 1e6
"""Above any appraisal of a game that is still on."""
OPENING_TURNS = 16
LEAST_RESERVE = 0.06
"""Seconds."""

Clock: TypeAlias = Callable[[], float]
"""Seconds since any fixed moment."""


class Problem(NamedTuple):
    """A seat's view, never the state, and the moves that it may make without paying."""

    rules: Rules[Any]
    view: View
    seat: int
    moves: list[Move]
    chance: Random


class Budget:
    """What one move may take: a number of positions, or failing that, seconds by the clock."""

    def __init__(self, seconds: float, nodes: int | None, clock: Clock) -> None:
        self._clock = clock
        self._started = clock()
        # The rest is for the position in hand, and for a busy machine's other work.
        self._seconds = min(0.85 * seconds, max(seconds - LEAST_RESERVE, seconds / 2))
        self._nodes = nodes
        self.positions = 0

    def spend(self, share: float = 1.0) -> bool:
        """Whether one more position may be looked at, within this share of the whole."""
        self.positions += 1
        if self._nodes is not None:
            return self.positions <= share * self._nodes
        return self._clock() - self._started < share * self._seconds


Strategy: TypeAlias = Callable[[Problem, Budget], Move]


def unpaid(moves: Iterable[Move]) -> list[Move]:
    return [move for move in moves if not move.get("pay")]


def draw_whim(problem: Problem, plan: SearchPlan, state: Any) -> float:
    """A liking for one move, which fades as the opening goes by."""
    left = max(0.0, 1 - problem.rules.turn_number(state) / OPENING_TURNS)
    return plan.whim * left * problem.chance.random()


def worth(rules: Rules[Any], state: Any, seat: int, whim: float = 0.0) -> float:
    """How good a position is for a seat. A result outweighs any appraisal."""
    result = rules.result(state)
    if result is None:
        return rules.appraise(state, seat) + whim
    mine = result.ranks[seat]
    return WIN * sum((rank > mine) - (rank < mine) for rank in result.ranks)
