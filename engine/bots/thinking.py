"""What every level of bot thinks with."""

import gc
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from random import Random
from typing import Any, NamedTuple, TypeAlias

from engine.catalogue import rules_of
from engine.digest import digest
from engine.rules import Rules, SearchPlan
from engine.values import Move, View

WIN = 1e6
"""Above any appraisal of a game that is still on."""
OPENING_TURNS = 16
THINKING_SHARE = 0.92
"""Of a move's seconds. The rest is for the position in hand, and for freeing the search's tree."""
STRIDE, BRISK = 8, 0.001
"""The clock is read once in so many positions, while they take less than so many seconds."""
POSITIONS_A_SECOND = 50_000
POSITIONS_A_GUESS = 250
"""A search with fewer than this for each guess sees too little in any."""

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
    turn_salt: bytes = b""
    """Decides its guesses, so that every action of a turn is planned on the same ones."""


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
    occasion = (seed, seat, turn["turnNumber"])
    chance = Random(digest(*occasion, turn["actionsRemaining"], len(moves)))
    return Problem(rules, turn["board"], seat, moves, chance, turn_salt=digest(*occasion))


class OutOfBudget(Exception):
    pass


class Budget:
    """What one move may take: a number of positions, or failing that, seconds by the clock."""

    def __init__(self, seconds: float, nodes: int | None, clock: Clock) -> None:
        self._clock = clock
        self._started = self._glanced_at = clock()
        self._seconds = THINKING_SHARE * seconds
        self._nodes = nodes
        self._next_glance = 0
        self.positions = 0

    @classmethod
    def of_positions(cls, positions: int) -> "Budget":
        return cls(0.0, positions, clock=float)

    @property
    def size(self) -> float:
        """About how many positions it allows."""
        return self._seconds * POSITIONS_A_SECOND if self._nodes is None else self._nodes

    def allow_at_least(self, more: int) -> None:
        if self._nodes is not None:
            self._nodes = max(self._nodes, self.positions + more)

    def spend(self, share: float = 1.0) -> bool:
        """Whether one more position may be looked at, within this share of the whole."""
        self.positions += 1
        if self._nodes is not None:
            return self.positions <= share * self._nodes
        if self.positions >= self._next_glance:
            now = self._clock()
            # Reading a clock takes time too, so it is read less often while positions come fast.
            self._next_glance = self.positions + (STRIDE if now - self._glanced_at < BRISK else 1)
            self._glanced_at = now
        return self._glanced_at - self._started < share * self._seconds


Strategy: TypeAlias = Callable[[Problem, Budget], Move]


@contextmanager
def uninterrupted() -> Iterator[None]:
    """A search's tree has no cycles, and looking for them would take a quarter of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def unpaid(moves: Iterable[Move]) -> list[Move]:
    return [move for move in moves if not move.get("pay")]


def guesses_at(problem: Problem, plan: SearchPlan, budget: Budget) -> list[Any]:
    """As many as the plan asks for and the budget can search; or one, if they are all alike."""
    rules, view, seat, *_ = problem
    count = max(1, int(min(plan.guesses, budget.size / POSITIONS_A_GUESS)))
    chances = (Random(problem.turn_salt + bytes([number])) for number in range(count))
    guesses = [rules.imagine(view, seat, chance) for chance in chances]
    return guesses[:1] if guesses.count(guesses[0]) == count else guesses


def draw_whim(problem: Problem, plan: SearchPlan, state: Any) -> float:
    """A liking for one move, which fades as the opening goes by."""
    left = max(0.0, 1 - problem.rules.turn_number(state) / OPENING_TURNS)
    whim = plan.whim * left * problem.chance.random()
    return (
        whim + plan.clear_lead * problem.chance.gauss(0, problem.noise) if problem.noise else whim
    )


def worth(rules: Rules[Any], state: Any, seat: int, whim: float = 0.0) -> float:
    """How good a position looks to a seat. A result outweighs any appraisal."""
    result = rules.result(state)
    if result is None:
        return rules.appraise_roughly(state, seat) + whim
    mine = result.ranks[seat]
    return WIN * sum((rank > mine) - (rank < mine) for rank in result.ranks)
