"""Forced wins in Cat Laundry, which must come before chance next has a say."""

from engine.laundry.state import State
from engine.proof_guide import ProofGuide
from engine.values import Move


class LaundryGuide(ProofGuide):
    puzzle_positions = {"laundry": (2_000, 5_000, 10_000)}

    def is_foreseen(self, before: State, move: Move, after: State) -> bool:
        """Both a figure and a new load draw cats, and both restart the count of scoreless turns."""
        return after.scoreless > 0
