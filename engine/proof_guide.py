"""What a game may tell the prover of forced wins, to make it sound and quick."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Protocol

from engine.values import Json, Move, View

MOST_TURNS = 3


class MoveLister(Protocol):
    """The part of a game's `Rules` that its guide asks."""

    def valid_moves(self, state: Any, seat: int) -> list[Move]: ...

    def continuations(self, state: Any, seat: int) -> Sequence[Move]: ...


class ProofGuide:
    """Made for one seat of one game. These defaults suit a game with no secrets and no chance."""

    puzzle_positions: ClassVar[Mapping[str, tuple[int, int, int]]] = {}
    """For each form that has puzzles, what the search for one of 1, 2 and 3 turns may cost."""

    def __init__(self, rules: MoveLister, state: Any, seat: int) -> None:
        self.rules = rules
        self.seat = seat

    @staticmethod
    def deal(chance: Random) -> tuple[Json, list[Move]]:
        """The options and the first moves of a game that is played to find puzzles in."""
        return {}, []

    @staticmethod
    def provable_turns(view: View, seat: int) -> int:
        """The longest win that can be settled from this view, or 0 if it hides what matters."""
        return MOST_TURNS

    def suits_a_long_proof(self, view: View, moves: Sequence[Move]) -> bool:
        """Whether a proof of `MOST_TURNS` from here is likely to finish. It only saves time."""
        return True

    def is_quiet_ending(self, moves: Sequence[Move]) -> bool:
        """Whether a win may hang on a move that the search skips, and all can be tried instead."""
        return False

    def is_foreseen(self, before: Any, move: Move, after: Any) -> bool:
        """Whether the seat, knowing the position before this move, knows the one after it."""
        return True

    def may_win(self, state: Any, turns: int) -> bool:
        """False only if no play of the seat's can force a win. `turns` counts one in progress."""
        return True

    def hunches(self, state: Any, mover: int) -> Sequence[Move]:
        """A few valid moves to try first, where listing them all is dear."""
        return ()

    def moves(self, state: Any, mover: int) -> list[Move]:
        """Every valid move, the most forcing first."""
        return self.rules.valid_moves(state, mover)
