"""What every level of bot thinks with."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any, NamedTuple, TypeAlias

from engine.catalogue import rules_of
from engine.digest import digest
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
    noise: float = 0.0
    """How far it misjudges each move: a standard deviation, in log odds of winning."""


def problem_in(turn: Mapping[str, Any], seed: int | str) -> Problem:
    """Raises ValueError for a turn that a bot can't play."""
    rules, seat = rules_of(turn.get("game"), turn.get("rulesVersion")), turn.get("seat")
    listed = turn.get("validMoves") or []
    if isinstance(listed, Mapping):
        raise ValueError("A bot needs validMoves as a list, not grouped.")
    moves = unpaid(listed)
    if seat is None or not moves:
        raise ValueError("That turn has no valid moves: it is not this seat's to play.")
    if missing := {"board", "turnNumber", "actionsRemaining"} - turn.keys():
        raise ValueError(f"That turn has no {', '.join(sorted(missing))}.")
    salt = digest(seed, seat, turn["turnNumber"], turn["actionsRemaining"], len(moves))
    return Problem(rules, turn["board"], seat, moves, Random(salt))


class Budget:
    """What one move may take: a number of positions, or failing that, seconds by the clock."""

    def __init__(self, seconds: float, nodes: int | None, clock: Clock) -> None:
        self._clock = clock
        self._started = clock()
        # The rest is for the position in hand, and for a busy machine's other work.
        self._seconds = min(0.85 * seconds, max(seconds - LEAST_RESERVE, seconds / 2))
        self._nodes = nodes
        self.positions = 0

    @classmethod
    def of_positions(cls, positions: int) -> "Budget":
        return cls(0.0, positions, clock=float)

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
    whim = plan.whim * left * problem.chance.random()
    return (
        whim + plan.clear_lead * problem.chance.gauss(0, problem.noise) if problem.noise else whim
    )


def worth(rules: Rules[Any], state: Any, seat: int, whim: float = 0.0) -> float:
    """How good a position is for a seat. A result outweighs any appraisal."""
    result = rules.result(state)
    if result is None:
        return rules.appraise(state, seat) + whim
    mine = result.ranks[seat]
    return WIN * sum((rank > mine) - (rank < mine) for rank in result.ranks)
