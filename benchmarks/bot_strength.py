"""How strong the bots are. From the repository's root: python -m benchmarks.bot_strength

The challenger plays each opening from every seat. Its seconds are CPU time, so a busy machine
doesn't weaken it. Each score comes with its 95% interval. The match with OpenSpiel needs
`pip install open-spiel`.
"""

import sys
from argparse import Namespace
from importlib.util import find_spec

from benchmarks.bot_games import TABLES, games_of, parser_for
from benchmarks.open_spiel import OpenSpielContestant
from toolkit.duel.contestant import BotContestant
from toolkit.duel.tally import Tally

PEER = "openspiel"
PEER_TABLE = "classic"
MATCHES = {"random": ("casual", 0.9), "casual": ("strong", 0.75), PEER: ("strong", 0.6)}
"""By opponent, its challenger and the score to reach in a two-player game."""
NO_TARGET = {("casual", "laundry")}


def result_of(name: str, opponent: str, asked: Namespace) -> str:
    table, (challenger, target) = TABLES[name], MATCHES[opponent]
    contestants = {
        challenger: BotContestant(challenger, asked.seconds if challenger == "strong" else 1),
        opponent: OpenSpielContestant(PEER) if opponent == PEER else BotContestant(opponent),
    }
    schedule = table.schedule([challenger, *[opponent] * (table.players - 1)], asked)
    tally, firsts = Tally(schedule), 0
    for played in games_of(schedule, contestants, asked):
        tally.add(played)
        firsts += played.replay["result"]["ranks"][played.fixture.sides.index(challenger)] == 1
    low, high = tally.interval
    score = f"{tally.total.score:.0%} ({low:.0%} to {high:.0%})"
    if table.players > 2:
        return f"{score} of opponents outranked; first in {firsts} of {asked.games}"
    score += f", {tally.total}"
    return score if (opponent, name) in NO_TARGET else f"{score}; target {target:.0%}"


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
            print(f"{match}: {result_of(name, opponent, asked)}", flush=True)


if __name__ == "__main__":
    main()
