"""OpenSpiel's C++ MCTSBot, with the settings of its own example, as a contestant in classic."""

from itertools import pairwise, permutations
from math import ceil
from random import Random
from time import process_time
from typing import Any

from benchmarks.bot_games import with_cpu_noted
from engine.ultimate.grid import grid_of
from engine.values import Json, Move
from toolkit.duel.contestant import CannotPlay, Contestant

_FIRST_SIMULATIONS = 200
"""A trial that times a simulation before the game."""
_CHEAPENING = 0.95
"""Games played out get shorter, so a simulation costs about this much of the last move's."""
_GRID = grid_of(3)


class OpenSpielContestant(Contestant):
    """It counts simulations, so it is given as many as fill its CPU time at their latest cost."""

    is_timed = False

    def __init__(self, seconds: float) -> None:
        super().__init__(f"OpenSpiel at {seconds} s")
        self._seconds = seconds

    def begin(self, seed: str) -> None:
        import pyspiel

        self._chance = Random(seed)
        self._state = pyspiel.load_game("ultimate_tic_tac_toe").new_initial_state()
        self._known: set[int] = set()
        self._search(_FIRST_SIMULATIONS)

    async def choose(self, turn: Json) -> Move:
        state = self._state
        for cell in self._played_since(turn["board"]):
            if self._macro() is None:
                state.apply_action(_GRID.macro_of[cell])
            self._place(cell)
        began = process_time()
        best = self._search(ceil(self._seconds / self._simulation_seconds)).best_child()
        if self._macro() is None:
            # One search serves for both halves of a free move.
            state.apply_action(best.action)
            best = (best if best.children else self._search(_FIRST_SIMULATIONS)).best_child()
        spent, macro = process_time() - began, self._macro()
        assert macro is not None
        offered = {move["cell"] for move in turn["validMoves"]} & set(_GRID.cells_of[macro])
        if offered != {_GRID.cells_of[macro][place] for place in state.legal_actions()}:
            raise CannotPlay("Gridlock and OpenSpiel disagree about the valid moves.")
        cell = _GRID.cells_of[macro][best.action]
        self._place(cell)
        return with_cpu_noted({"type": "standard", "cell": cell}, spent)

    def _search(self, simulations: int) -> Any:
        """The root of its tree."""
        import pyspiel

        number, began = self._chance.getrandbits(31), process_time()
        root = pyspiel.MCTSBot(
            self._state.get_game(),
            pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=number),
            uct_c=2.0,
            max_simulations=max(simulations, 2),
            max_memory_mb=1000,
            solve=True,
            seed=number,
            verbose=False,
        ).mcts_search(self._state)
        self._simulation_seconds = _CHEAPENING * (process_time() - began) / root.explore_count
        return root

    def _played_since(self, board: Json) -> tuple[int, ...]:
        """The opponent's move; or at first the opening's, in an order that leads to this board."""
        cells = board["cells"]
        fresh = [cell for cell, piece in enumerate(cells) if piece and cell not in self._known]
        for order in permutations(fresh):
            seats = (cells[cell]["seat"] for cell in order)
            if (
                all(seat == n % 2 for n, seat in enumerate(seats, len(self._known)))
                and all(_GRID.place_of[a] == _GRID.macro_of[b] for a, b in pairwise(order))
                and (not order or [order[-1]] == board["lastMove"]["cells"])
            ):
                return order
        raise CannotPlay("OpenSpiel can't follow that opening. Try a shorter one.")

    def _place(self, cell: int) -> None:
        self._state.apply_action(_GRID.place_of[cell])
        self._known.add(cell)

    def _macro(self) -> int | None:
        """Where the next marker goes. In OpenSpiel a free choice of macro is an action itself."""
        words = self._state.action_to_string(self._state.legal_actions()[0])
        return None if words.startswith("Choose") else int(words.split(":")[0].split()[-1])
