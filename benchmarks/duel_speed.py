"""Games a second on several cores against one: python -m benchmarks.duel_speed

It times the whole `gridlock duel` command, with its start, on the same seeded games each way.
"""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from benchmarks.bot_games import above_zero

TARGET_FOR_TWO = 1.7
_MANAGE = Path(__file__).parents[1] / "manage.py"


def games_a_second(games: int, jobs: int) -> float:
    duel = f"duel casual casual --game tactics --seed speed --games {games} --jobs {jobs}"
    command = [sys.executable, str(_MANAGE), *duel.split(), "--json", "--no-replays"]
    began = time.perf_counter()
    played: int = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)[
        "games"
    ]
    return played / (time.perf_counter() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=above_zero, default=50)
    parser.add_argument("--jobs", type=above_zero, default=2)
    parser.add_argument("--runs", type=above_zero, default=1)
    asked = parser.parse_args()
    ratios = []
    for _run in range(asked.runs):
        one, many = (games_a_second(asked.games, jobs) for jobs in (1, asked.jobs))
        ratios.append(many / one)
        print(f"{one:.1f} games a second on one core, and {many:.1f} on {asked.jobs}", flush=True)
    print(f"Median ratio: {median(ratios):.2f}. The target for two cores is {TARGET_FOR_TWO}.")


if __name__ == "__main__":
    main()
