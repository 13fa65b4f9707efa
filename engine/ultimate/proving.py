"""Forced wins in Ultimate, where suspects hide a trap and a sentence can be chosen many ways."""

from collections.abc import Sequence

from engine.proof_guide import MOST_TURNS, ProofGuide
from engine.ultimate.state import State
from engine.values import Move, View


class UltimateGuide(ProofGuide):
    puzzle_positions = {"ultimate": (3_000, 3_000, 6_000), "classic": (2_000, 10_000, 20_000)}

    @staticmethod
    def provable_turns(view: View, seat: int) -> int:
        if any(cell and cell.get("suspect") for cell in view["cells"]):
            return 0
        # The valid moves list one sentence for each Dictator, so a search would miss the others.
        tiers = [tier for tier, specials in view["tiers"].items() if "dictator" in specials]
        may_dictate = any(uses[tier] for uses in view["uses"] + view["paidUses"] for tier in tiers)
        return 1 if may_dictate else MOST_TURNS

    def is_foreseen(self, before: State, move: Move, after: State) -> bool:
        return move["type"] not in ("bait", "dictator")

    def hunches(self, state: State, mover: int) -> Sequence[Move]:
        if mover == self.seat or state.terms.classic:
            return ()
        return self.rules.continuations(state, mover)[:2]
