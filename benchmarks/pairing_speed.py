"""How fast is a middle Swiss round paired? Compares 800 with py4swiss, and 8,000 with 800.

    python benchmarks/pairing_speed.py [--without-py4swiss]

py4swiss (`pip install py4swiss`) pairs by FIDE's Dutch rules, which ask for more than ours do. It
gets the same results, scored 3/1/0. Times are CPU time. Exits with 1 if a ratio misses its target.
"""

import argparse
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tournaments.formats.swiss import usual_rounds
from tournaments.rules.pairing import Contender, pair_round
from tournaments.rules.standings import DRAW, LOSS, WIN

SMALL, LARGE = 800, 8000
LEAST_LEAD, MOST_GROWTH = 100, 15
DRAWN_SHARE = 0.1
REPEATS = 7


@dataclass
class Past:
    opponents: list[int] = field(default_factory=list)
    first_moves: list[bool] = field(default_factory=list)
    points: list[int] = field(default_factory=list)


def contenders(history: dict[int, Past]) -> list[Contender]:
    return [
        Contender(key, sum(past.points), set(past.opponents), str(key), past.first_moves)
        for key, past in history.items()
    ]


def history_of(entrants: int, rounds: int) -> dict[int, Past]:
    chance, history = Random(entrants), {key: Past() for key in range(1, entrants + 1)}
    for number in range(rounds):
        for pair in pair_round(contenders(history), str(number)).pairs:
            is_drawn = chance.random() < DRAWN_SHARE
            scored = [DRAW, DRAW] if is_drawn else chance.sample([WIN, LOSS], 2)
            for seat, key in enumerate(pair):
                history[key].opponents.append(pair[1 - seat])
                history[key].first_moves.append(seat == 0)
                history[key].points.append(scored[seat])
    return history


def cpu_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def our_seconds(history: dict[int, Past]) -> float:
    return statistics.median(
        cpu_seconds(partial(pair_round, contenders(history), str(seed))) for seed in range(REPEATS)
    )


def py4swiss_seconds(history: dict[int, Past]) -> float:
    from py4swiss.engines import DutchEngine
    from py4swiss.trf import TrfParser

    lines = [f"XXR {usual_rounds(len(history))}", "XXS W=3.0 D=1.0"]
    for key, past in history.items():
        rounds = "".join(
            f"  {opponent:4} {'w' if started else 'b'} {({WIN: '1', DRAW: '=', LOSS: '0'})[points]}"
            for opponent, started, points in zip(*vars(past).values(), strict=True)
        )
        lines.append(f"001 {key:4}{'':72}{sum(past.points):4.1f} {key:4}{rounds}")
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "event.trf")).write_text("\n".join(lines))
        return cpu_seconds(partial(DutchEngine.generate_pairings, TrfParser.parse(path)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--without-py4swiss", action="store_true")
    wants_py4swiss = not parser.parse_args().without_py4swiss
    seconds, middles = {}, {}
    for size in (SMALL, LARGE):
        rounds = usual_rounds(size)
        middles[size] = history_of(size, rounds // 2)
        seconds[size] = our_seconds(middles[size])
        print(f"{size:>5}, round {rounds // 2 + 1:>2} of {rounds}: {seconds[size]:8.3f} s")
        last = our_seconds(history_of(size, rounds - 1))
        print(f"{size:>5}, round {rounds:>2} of {rounds}: {last:8.3f} s")
    growth = seconds[LARGE] / seconds[SMALL]
    print(f"{LARGE} costs {growth:.1f} times what {SMALL} does (at most {MOST_GROWTH})", flush=True)
    if not wants_py4swiss:
        return int(growth > MOST_GROWTH)
    theirs = py4swiss_seconds(middles[SMALL])
    lead = theirs / seconds[SMALL]
    print(f"py4swiss takes {theirs:.1f} s: {lead:.0f} times as long (at least {LEAST_LEAD})")
    return int(growth > MOST_GROWTH or lead < LEAST_LEAD)


if __name__ == "__main__":
    sys.exit(main())
