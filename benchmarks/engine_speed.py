"""How fast Ultimate's rules run. From the repository's root: python -m benchmarks.engine_speed

All times are CPU time. The two engines play in alternating rounds, so that a busy machine slows
both alike. The comparison needs `pip install open-spiel`.
"""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median
from time import process_time
from typing import Any

import engine

ROUNDS = 5
TARGET_RATIO = 1 / 15
MIDDLE_GAME_TURNS = 320


def play_gridlock(chance: Random) -> None:
    game = engine.new_game("ultimate", variant="classic")
    while to_move := game.to_move:
        game.play(to_move[0], chance.choice(game.valid_moves(to_move[0])))


def play_open_spiel(rules: Any, chance: Random) -> None:
    state = rules.new_initial_state()
    while not state.is_terminal():
        state.apply_action(chance.choice(state.legal_actions()))


def games_per_second(play: Callable[[Random], None], seconds: float) -> float:
    chance, games, started = Random(1), 0, process_time()
    while (spent := process_time() - started) < seconds:
        play(chance)
        games += 1
    return games / spent


def milliseconds(work: Callable[[], object], repeats: int = 25) -> float:
    times = []
    for _ in range(repeats):
        started = process_time()
        work()
        times.append(process_time() - started)
    return 1000 * median(times)


def middle_game() -> engine.Game:
    """Four players, with the board over a third full and every special still in hand."""
    game, chance = engine.new_game("ultimate", players=4, seed="benchmark"), Random(1)
    for _ in range(MIDDLE_GAME_TURNS):
        seat = game.to_move[0]
        moves = [move for move in game.valid_moves(seat) if move["type"] == "standard"]
        game.play(seat, chance.choice(moves))
    return game


def time_middle_game() -> None:
    game = middle_game()
    seat = game.to_move[0]
    turn, casual = game.turn(seat), engine.bot("casual")

    def fall(direction: str) -> None:
        game.copy().play(seat, {"type": "gravity", "direction": direction})

    listing = milliseconds(lambda: game.valid_moves(seat))
    gravity = max(milliseconds(partial(fall, way)) for way in ("up", "down", "left", "right"))
    print(f"Four players, turn {game.turn_number}:")
    print(f"  all {len(turn['validMoves']):,} valid moves: {listing:.1f} ms (target 10)")
    print(f"  Gravity, in its slowest direction: {gravity:.1f} ms (target 30)")
    print(f"  the casual bot's move: {milliseconds(lambda: casual(turn), repeats=5):.0f} ms")


def compare_classic(seconds: float) -> None:
    try:
        import pyspiel
    except ImportError:
        print(f"Random classic games: {games_per_second(play_gridlock, seconds):,.0f} a second")
        sys.exit("OpenSpiel is missing, so there is no ratio. Run: pip install open-spiel")
    play_peer = partial(play_open_spiel, pyspiel.load_game("ultimate_tic_tac_toe"))
    share = seconds / ROUNDS
    rounds = [
        (games_per_second(play_gridlock, share), games_per_second(play_peer, share))
        for _ in range(ROUNDS)
    ]
    ours, theirs = (median(rates) for rates in zip(*rounds, strict=True))
    ratio = median(mine / peer for mine, peer in rounds)
    print(f"Random classic games a second: Gridlock {ours:,.0f}, OpenSpiel {theirs:,.0f}")
    print(f"  ratio: {ratio:.3f}, or 1/{1 / ratio:.1f} (target 1/{1 / TARGET_RATIO:.0f})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=2.0, help="of classic games, per engine")
    seconds = parser.parse_args().seconds
    if seconds <= 0:
        parser.error("--seconds must be above 0")
    time_middle_game()
    compare_classic(seconds)


if __name__ == "__main__":
    main()
