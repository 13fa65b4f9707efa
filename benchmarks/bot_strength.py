"""How strong the bots are. From the repository's root: python -m benchmarks.bot_strength

The challenger takes each seat in turn. Its seconds are CPU time, so a busy machine doesn't weaken
it. Each score comes with its 95% interval. The match with OpenSpiel needs `pip install open-spiel`.
"""

import sys
from functools import partial
from importlib.util import find_spec
from time import process_time

import engine
from benchmarks.bot_games import (
    TABLES,
    Player,
    margin,
    outcome,
    parser_for,
    play_out,
    records_of,
    score_text,
)
from engine.ultimate.grid import grid_of
from engine.values import Json, Move

PEER = "openspiel"
PEER_TABLE = "classic"
PEER_SIMULATIONS = 2000
MATCHES = {"random": ("casual", 0.9), "casual": ("strong", 0.75), PEER: ("strong", 0.6)}
"""By opponent, its challenger and the score to reach in a two-player game."""
NO_TARGET = {("casual", "laundry")}


class OpenSpielPlayer:
    """OpenSpiel's C++ MCTSBot, with the settings of its own example, in one classic game."""

    def __init__(self, seed: int) -> None:
        import pyspiel

        rules = pyspiel.load_game("ultimate_tic_tac_toe")
        self._state = rules.new_initial_state()
        self._bot = pyspiel.MCTSBot(
            rules,
            pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=seed),
            uct_c=2.0,
            max_simulations=PEER_SIMULATIONS,
            max_memory_mb=1000,
            solve=True,
            seed=seed,
            verbose=False,
        )

    def __call__(self, turn: Json) -> Move:
        grid, state = grid_of(3), self._state
        if last := turn["board"]["lastMove"]:
            (cell,) = last["cells"]
            if self._macro() is None:
                state.apply_action(grid.macro_of[cell])
            state.apply_action(grid.place_of[cell])
        if self._macro() is None:
            state.apply_action(self._bot.step(state))
        macro = self._macro()
        assert macro is not None
        offered = {move["cell"] for move in turn["validMoves"]} & set(grid.cells_of[macro])
        if offered != {grid.cells_of[macro][place] for place in state.legal_actions()}:
            raise RuntimeError("Gridlock and OpenSpiel disagree about the valid moves.")
        place = self._bot.step(state)
        state.apply_action(place)
        return {"type": "standard", "cell": grid.cells_of[macro][place]}

    def _macro(self) -> int | None:
        """Where the next marker goes. In OpenSpiel a free choice of macro is an action itself."""
        words = self._state.action_to_string(self._state.legal_actions()[0])
        return None if words.startswith("Choose") else int(words.split(":")[0].split()[-1])


def play(name: str, opponent: str, seconds: float, number: int) -> Json:
    table = TABLES[name]
    game, seat = table.new_game(number), number % table.players
    challenger, _ = MATCHES[opponent]

    def player(place: int) -> Player:
        if place == seat:
            limit = seconds if challenger == "strong" else 1.0
            return engine.bot(challenger, number, limit, clock=process_time)
        if opponent == PEER:
            return OpenSpielPlayer(number)
        return engine.bot(opponent, f"{number}-{place}", clock=process_time)

    play_out(game, [player(place) for place in range(table.players)])
    return {"seat": seat, **outcome(game)}


def report(name: str, opponent: str, records: list[Json]) -> str:
    if TABLES[name].players > 2:
        return "ranks " + ", ".join(str(record["ranks"][record["seat"]]) for record in records)
    score = score_text(margin(record, record["seat"]) for record in records)
    return score if (opponent, name) in NO_TARGET else f"{score}; target {MATCHES[opponent][1]:.0%}"


def main() -> None:
    parser = parser_for(__doc__, games=20)
    parser.add_argument("--against", nargs="+", choices=MATCHES, default=list(MATCHES))
    parser.add_argument("--seconds", type=float, default=1.0, help="for each move of strong's")
    asked = parser.parse_args()
    if not asked.seconds > 0:
        parser.error("--seconds must be above 0")
    for opponent in asked.against:
        if opponent == PEER and not find_spec("pyspiel"):
            sys.exit("OpenSpiel is missing, so that match is unplayed. Run: pip install open-spiel")
        challenger, _ = MATCHES[opponent]
        pace = f" at {asked.seconds:g} s" if challenger == "strong" else ""
        for name in [PEER_TABLE] if opponent == PEER else asked.tables:
            match = f"{name}: {challenger}{pace} against {opponent}"
            one_game = partial(play, name, opponent, asked.seconds)
            records = records_of(match, asked.games, one_game, asked.log)
            print(f"{match}: {report(name, opponent, records)}", flush=True)


if __name__ == "__main__":
    main()
