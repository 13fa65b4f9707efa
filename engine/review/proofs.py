"""Short forced results, proved on every reply. The search skips some, and so can miss them."""

from collections.abc import Sequence
from random import Random

from engine.bots.thinking import Problem
from engine.puzzle.prover import OutOfPositions, Prover, Verdict
from engine.values import Move

GUESSES = 4
"""At what is hidden. A result counts only if it holds in all of them."""
MOST_POSITIONS = 5000
MOST_FOR_ONE_PROOF = 1500
QUIET_TURNS = 2
"""In a quiet ending, wins of this length are sought among all the moves, whoever seems to lead."""
QUIET_ALLOWANCE = 3
"""How many times the usual positions it gets."""


class Proofs:
    """About the moves of one turn. Once its positions are spent, it finds nothing more."""

    def __init__(self, problem: Problem) -> None:
        rules, view, seat, *_ = problem
        self._seat = seat
        self._guesses = [rules.imagine(view, seat, Random(guess)) for guess in range(GUESSES)]
        self._provers = [Prover(rules, self._guesses[0], winner, 0) for winner in (0, 1)]
        is_quiet = self._provers[seat].guide.is_quiet_ending(problem.moves)
        allowance = QUIET_ALLOWANCE if is_quiet else 1
        self._full_turns = QUIET_TURNS if is_quiet else 1
        self._left = allowance * MOST_POSITIONS
        self._most_for_one = allowance * MOST_FOR_ONE_PROOF

    def missed_win(self, played: Move, others: Sequence[Move], most_turns: int) -> Move | None:
        """A move that wins, where the played one doesn't, even a turn later."""
        for turns in self._lengths(most_turns):
            # Only the shortest wins are cheap enough to seek among all the moves.
            for move in others if turns <= self._full_turns else others[:1]:
                if self._wins(self._seat, move, turns):
                    return move if self._escapes(self._seat, played, turns) else None
        return None

    def missed_defence(self, played: Move, others: Sequence[Move], most_turns: int) -> Move | None:
        """A move that holds out, and a turn longer too, where the played one loses."""
        rival = 1 - self._seat
        for turns in self._lengths(most_turns):
            if self._wins(rival, played, turns):
                return next((move for move in others if self._escapes(rival, move, turns)), None)
        return None

    def _lengths(self, most_turns: int) -> range:
        return range(1, max(most_turns, self._full_turns) + 1)

    def _escapes(self, winner: int, move: Move, turns: int) -> bool:
        return self._wins(winner, move, turns) is False and not self._wins(winner, move, turns + 1)

    def _wins(self, winner: int, move: Move, turns: int) -> bool | None:
        """None if it depends on what is hidden or on chance, or is too dear to settle."""
        prover, allowed = self._provers[winner], min(self._left, self._most_for_one)
        prover.positions_left = allowed
        verdicts = (prover.verdict_after(each, self._seat, move, turns) for each in self._guesses)
        try:
            first = next(verdicts)
            is_settled = first is not Verdict.LUCKY and all(each is first for each in verdicts)
            return first is Verdict.PROVED if is_settled else None
        except OutOfPositions:
            return None
        finally:
            self._left -= allowed - max(prover.positions_left, 0)
