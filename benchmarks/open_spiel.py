"""OpenSpiel's C++ MCTSBot, with the settings of its own example, as a contestant in classic."""

from itertools import pairwise, permutations
from random import Random

from engine.ultimate.grid import grid_of
from engine.values import Json, Move
from toolkit.duel.contestant import CannotPlay, Contestant

SIMULATIONS = 2000
_GRID = grid_of(3)


class OpenSpielContestant(Contestant):
    is_timed = False

    def begin(self, seed: str) -> None:
        import pyspiel

        rules, number = pyspiel.load_game("ultimate_tic_tac_toe"), Random(seed).getrandbits(31)
        self._state = rules.new_initial_state()
        self._known: set[int] = set()
        self._bot = pyspiel.MCTSBot(
            rules,
            pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=number),
            uct_c=2.0,
            max_simulations=SIMULATIONS,
            max_memory_mb=1000,
            solve=True,
            seed=number,
            verbose=False,
        )

    async def choose(self, turn: Json) -> Move:
        state = self._state
        for cell in self._played_since(turn["board"]):
            if self._macro() is None:
                state.apply_action(_GRID.macro_of[cell])
            self._place(cell)
        if self._macro() is None:
            state.apply_action(self._bot.step(state))
        macro = self._macro()
        assert macro is not None
        offered = {move["cell"] for move in turn["validMoves"]} & set(_GRID.cells_of[macro])
        if offered != {_GRID.cells_of[macro][place] for place in state.legal_actions()}:
            raise CannotPlay("Gridlock and OpenSpiel disagree about the valid moves.")
        cell = _GRID.cells_of[macro][self._bot.step(state)]
        self._place(cell)
        return {"type": "standard", "cell": cell}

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
