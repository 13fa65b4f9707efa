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


class Proofs:
    """About the moves of one turn. Once its positions are spent, it finds nothing more."""

    def __init__(self, problem: Problem) -> None:
        rules, view, seat, *_ = problem
        self._seat = seat
        self._guesses = [rules.imagine(view, seat, Random(guess)) for guess in range(GUESSES)]
        self._provers = [Prover(rules, self._guesses[0], winner, 0) for winner in (0, 1)]
        self._left = MOST_POSITIONS

    def missed_win(self, played: Move, others: Sequence[Move], most_turns: int) -> Move | None:
        """A move that wins, where the played one doesn't, even a turn later."""
        for turns in range(1, most_turns + 1):
            # Only the shortest wins are cheap enough to seek among all the moves.
            for move in others if turns == 1 else others[:1]:
                if self._wins(self._seat, move, turns):
                    return move if self._escapes(self._seat, played, turns) else None
        return None

    def missed_defence(self, played: Move, others: Sequence[Move], most_turns: int) -> Move | None:
        """A move that holds out, and a turn longer too, where the played one loses."""
        rival = 1 - self._seat
        for turns in range(1, most_turns + 1):
            if self._wins(rival, played, turns):
                return next((move for move in others if self._escapes(rival, move, turns)), None)
        return None

    def _escapes(self, winner: int, move: Move, turns: int) -> bool:
        return self._wins(winner, move, turns) is False and not self._wins(winner, move, turns + 1)

    def _wins(self, winner: int, move: Move, turns: int) -> bool | None:
        """None if it depends on what is hidden or on chance, or is too dear to settle."""
        prover, allowed = self._provers[winner], min(self._left, MOST_FOR_ONE_PROOF)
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
