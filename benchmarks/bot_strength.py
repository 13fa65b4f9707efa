"""How strong the bots are. From the repository's root: python -m benchmarks.bot_strength

The challenger plays each opening from every seat. Seconds are CPU time, so a busy machine weakens
nobody, and what each side really spent on a move is printed. Each score comes with its 95%
interval. The match with OpenSpiel needs `pip install open-spiel`.
"""

import sys
from argparse import Namespace
from collections import defaultdict
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from benchmarks.bot_games import TABLES, MeteredBot, above_zero, cpu_noted, games_of, parser_for
from benchmarks.open_spiel import OpenSpielContestant
from benchmarks.released_bot import RELEASED, ReleasedContestant, unpack
from toolkit.duel.contestant import Contestant
from toolkit.duel.tally import Tally
from toolkit.scoring import score_interval

PEER = "openspiel"
PEER_TABLE = "classic"
MATCHES = {
    "random": ("casual", 0.9),
    "casual": ("strong", 0.75),
    "released": ("strong", 0.6),
    PEER: ("strong", 0.7),
}
"""By opponent, its challenger and the score to reach in a two-player game."""
FIRSTS_TARGET = 1.5
"""With more seats, how many times its share of first places to reach."""


def opponent_named(name: str, asked: Namespace) -> Contestant:
    if name == PEER:
        return OpenSpielContestant(asked.seconds)
    if name == "released":
        return ReleasedContestant(asked.released, asked.released_folder, asked.seconds)
    return MeteredBot(name)


def result_of(name: str, opponent: str, asked: Namespace) -> str:
    table, (challenger, target) = TABLES[name], MATCHES[opponent]
    pace = (asked.seconds, asked.nodes) if challenger == "strong" else ()
    contestants = {
        challenger: MeteredBot(challenger, *pace),
        opponent: opponent_named(opponent, asked),
    }
    schedule = table.schedule([challenger, *[opponent] * (table.players - 1)], asked)
    if version := asked.rules_version or (1 if opponent == "released" else None):
        schedule = replace(schedule, options={**schedule.options, "rules_version": version})
    tally, firsts, spent = Tally(schedule), 0.0, defaultdict(list)
    for played in games_of(schedule, contestants, asked):
        tally.add(played)
        sides, ranks = played.fixture.sides, played.replay["result"]["ranks"]
        firsts += (ranks[sides.index(challenger)] == 1) / ranks.count(1)
        for seat, seconds in cpu_noted(played.replay):
            spent[sides[seat]].append(seconds)
    low, high = tally.interval
    score = f"{tally.total.score:.0%} ({low:.0%} to {high:.0%})"
    cpu = f"{fmean(spent[challenger]):.4f} s of CPU a move against {fmean(spent[opponent]):.4f} s"
    if table.players == 2:
        return f"{score}, {tally.total}; target {target:.0%}; {cpu}"
    games = asked.games
    _, fewest, most = score_interval(round(firsts), 0, games - round(firsts))
    return (
        f"{score} of opponents outranked; first in {firsts:.1f} of {games} "
        f"({fewest * games:.0f} to {most * games:.0f}), ties shared; "
        f"target {FIRSTS_TARGET * games / table.players:.1f}; {cpu}"
    )


def play_matches(asked: Namespace) -> None:
    for opponent in asked.against:
        challenger, _ = MATCHES[opponent]
        pace = f"{asked.nodes} positions" if asked.nodes else f"{asked.seconds:g} s"
        challenger += f" at {pace}" if challenger == "strong" else ""
        for name in [PEER_TABLE] if opponent == PEER else asked.tables:
            result = result_of(name, opponent, asked)
            print(f"{name}: {challenger} against {opponent}: {result}", flush=True)


def main() -> None:
    parser = parser_for(__doc__, games=20)
    parser.add_argument("--against", nargs="+", choices=MATCHES, default=list(MATCHES))
    parser.add_argument("--seconds", type=float, default=0.1, help="for each timed side's moves")
    parser.add_argument("--nodes", type=above_zero, help="strong's positions, in place of seconds")
    parser.add_argument(
        "--released", default=RELEASED, help="that opponent's commit, or a folder with its engine/"
    )
    parser.add_argument(
        "--rules-version", type=above_zero, help="default: 1 against released, or else the latest"
    )
    asked = parser.parse_args()
    if not asked.seconds > 0:
        parser.error("--seconds must be above 0")
    if PEER in asked.against and not find_spec("pyspiel"):
        sys.exit("OpenSpiel is missing. Run: pip install open-spiel")
    with TemporaryDirectory() as scratch:
        asked.released_folder = Path(asked.released).resolve()
        if "released" in asked.against and not (asked.released_folder / "engine").is_dir():
            asked.released_folder = Path(scratch)
            unpack(asked.released, asked.released_folder)
        play_matches(asked)


if __name__ == "__main__":
    main()
