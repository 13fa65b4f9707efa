"""Rates the levels by their games with each other: python -m benchmarks.calibrate_levels

Each level plays the two below it, from paired openings. Levels count positions, so every machine
gives the same games. --write keeps the tallies, from which `engine.level_ratings` derives.
Brackets hold 95% intervals, from resampling the pairs of games.
"""

import json
from argparse import Namespace
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from statistics import fmean, quantiles
from typing import TypeAlias

import engine
from benchmarks.bot_games import TABLES, LevelContestant, above_zero, games_of, parser_for
from engine.bots.ratings import TALLIES, Tally, fit
from toolkit.duel.tally import points_of

RESAMPLES = 400
LEAST_GAP, MOST_GAP = 80, 350

Points: TypeAlias = Mapping[tuple[str, str], Sequence[float]]
"""By a higher and a lower level, the higher one's points in each game."""


def play(form: str, asked: Namespace) -> tuple[Points, dict[str, list[float]]]:
    """The points, and by level the seconds that each of its moves took."""
    points, seconds = defaultdict(list), defaultdict(list)
    for step in range(1, asked.reach + 1):
        for pair in zip(engine.LEVELS[step:], engine.LEVELS, strict=False):
            games = min(asked.games, asked.top_games) if engine.LEVELS[-1] in pair else asked.games
            schedule = replace(TABLES[form].schedule(pair, asked), seed=" ".join(pair))
            contestants = {level: LevelContestant(level, form) for level in pair}
            for fixture, replay in games_of(
                schedule, contestants, Namespace(**vars(asked) | {"games": games})
            ):
                points[pair].append(points_of(replay, fixture.sides.index(pair[0])))
                for action in replay["actions"]:
                    if "seconds" in action:
                        seconds[fixture.sides[action["seat"]]].append(action["seconds"])
            print("  {} against {}: +{} ={} -{}".format(*tallied(points)[-1]), flush=True)
    return points, seconds


def tallied(points: Points) -> list[Tally]:
    return [
        Tally(higher, lower, each.count(1), each.count(0.5), each.count(0))
        for (higher, lower), each in points.items()
    ]


def resampled(points: Points, chance: Random) -> Points:
    """The two games of an opening stay together."""
    drawn = {}
    for pair, each in points.items():
        starts = range(0, len(each), 2)
        picked = chance.choices(starts, k=len(starts))
        drawn[pair] = [point for start in picked for point in each[start : start + 2]]
    return drawn


def report(points: Points, seconds: Mapping[str, Sequence[float]]) -> None:
    chance, below = Random(0), None
    others = [fit(tallied(resampled(points, chance))) for _ in range(RESAMPLES)]
    for level, rating in fit(tallied(points)).items():
        low, *_, high = quantiles((other[level] for other in others), n=40)
        line = f"  {level}: {rating:.0f} ({low:.0f} to {high:.0f})"
        line += f", {fmean(seconds[level]):.3f} s a move"
        if below is not None:
            line += f", {rating - below:.0f} above the last"
            if not LEAST_GAP <= rating - below <= MOST_GAP:
                line += f"; target {LEAST_GAP} to {MOST_GAP}"
        print(line, flush=True)
        below = rating


def write(form: str, points: Points) -> None:
    version = engine.games[engine.forms[form].game].version
    rows = ",\n".join(f"  {json.dumps(tally._asdict())}" for tally in tallied(points))
    heading = f'"scale": {engine.level_scale(form)}, "rulesVersion": {version}'
    (TALLIES / f"{form}.json").write_text(f'{{{heading}, "tallies": [\n{rows}\n]}}\n')


def main() -> None:
    parser = parser_for(__doc__, games=100)
    parser.add_argument("--top-games", type=above_zero, default=60, help="for a pair with level 8")
    parser.add_argument("--reach", type=int, choices=(1, 2), default=2, help="1: neighbours only")
    parser.add_argument("--write", action="store_true", help="replace the kept tallies")
    asked = parser.parse_args()
    if unrated := [name for name in asked.tables if name not in engine.forms]:
        parser.error(f"levels are rated with two seats, so not at {', '.join(unrated)}")
    for form in asked.tables:
        print(f"{form}, scale {engine.level_scale(form)}", flush=True)
        points, seconds = play(form, asked)
        report(points, seconds)
        if asked.write:
            write(form, points)


if __name__ == "__main__":
    main()
