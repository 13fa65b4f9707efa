"""Whether an exam's interval is right, and narrow enough: python -m benchmarks.exam_truth

Simulated exams draw each result from Elo's curve, for true ratings spread from level 1's to level
8's, and are set and scored by the exam's own code. The interval should hold the truth in 92% to 98%
of them, and be ±125 or less.

With --real, house levels are entered in `gridlock bench` as outside agents, and so is an agent with
no chance of its own, whose games should all differ. The run resumes from that folder.
"""

import argparse
import sys
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import fmean, median

import engine
from benchmarks.bot_games import above_zero
from engine.values import Json, Move
from toolkit.bench.budget import Budget
from toolkit.bench.dispatch import Dispatcher
from toolkit.bench.entrants import Entrant, entrants_in
from toolkit.bench.folder import Asked, opened
from toolkit.bench.matches import Exam
from toolkit.bench.progress import Progress
from toolkit.bench.results import write_results
from toolkit.bench.standing import Standing
from toolkit.duel.contestant import Contestant
from toolkit.duel.runner import usual_jobs
from toolkit.exam import (
    USUAL_GAMES,
    Outcome,
    Ratings,
    Score,
    games_known_before,
    next_pair,
    score_of,
)

MOST_MARGIN = 125
LEAST_HELD, MOST_HELD = 0.92, 0.98
DRAW_RATES = (0.0, 0.15, 0.4)
"""Between equals."""


class FirstMove(Contestant):
    async def choose(self, turn: Json) -> Move:
        move: Move = turn["validMoves"][0]
        return move


def simulated_exam(
    form: str, truth: float, draws: float, ratings: Ratings, chance: Random
) -> Score:
    """Each pair is set before the one ahead of it has ended, as with four games at once."""
    outcomes: list[Outcome] = []
    for number in range(USUAL_GAMES // 2):
        level = next_pair(form, number, outcomes[: games_known_before(number)], ratings).level
        expected = 1 / (1 + 10 ** ((ratings[level] - truth) / 400))
        drawn = draws * 4 * expected * (1 - expected)
        weights = expected - drawn / 2, drawn, 1 - expected - drawn / 2
        outcomes += [Outcome(level, points) for points in chance.choices((1, 0.5, 0), weights, k=2)]
    return score_of(outcomes, ratings)


def simulate(form: str, draws: float, exams: int) -> bool:
    ratings, chance = engine.level_ratings(form), Random(f"{form} {draws}")
    least, most = min(ratings.values()), max(ratings.values())
    truths = [least + (most - least) * (index + 0.5) / exams for index in range(exams)]
    scores = [simulated_exam(form, truth, draws, ratings, chance) for truth in truths]
    held = fmean(s.low <= truth <= s.high for s, truth in zip(scores, truths, strict=True))
    margins = [score.margin for score in scores]
    wide = sum(margin > MOST_MARGIN for margin in margins)
    is_met = LEAST_HELD <= held <= MOST_HELD and not wide
    print(
        f"{form}, {draws:.0%} draws: held the truth in {held:.1%} of {exams}; median"
        f" ±{median(margins):.0f}, widest ±{max(margins)}, {wide} over ±{MOST_MARGIN}"
        f"{_mark(is_met)}"
    )
    return is_met


def sit(form: str, asked: argparse.Namespace) -> bool:
    entrants = entrants_in([f"level-{number}" for number in asked.levels], form, None)
    entrants.append(Entrant("first-move", FirstMove("first-move"), jobs=1))
    with opened(asked.real / form, Asked(form, "benchmark", None), entrants) as folder:
        standings = [folder.standings[entrant.name] for entrant in entrants]
        exams = [Exam(folder, entrant, asked.games) for entrant in entrants]
        budget, left = Budget(standings, None), sum(len(exam.unplayed) for exam in exams)
        with closing(Progress(folder, budget, 0, left)) as progress:
            Dispatcher(folder, entrants, budget, progress).play(exams, asked.jobs)
        write_results(folder)
    return all([_judge(form, standing) for standing in standings])  # noqa: C419


def _judge(form: str, standing: Standing) -> bool:
    score, truth = standing.score, standing.ratings.get(standing.name)
    assert score
    distinct = len({game.fingerprint for game in standing.games.in_order})
    line = f"{form}, {standing.name}: {distinct} distinct games of {score.games}"
    if truth is None:
        is_met = distinct == score.games
    else:
        # One interval in twenty should miss, so a miss is told, and fails nothing.
        is_met = score.margin <= MOST_MARGIN
        holds = "holds" if score.low <= truth <= score.high else "misses"
        line += f"; {score.rating} ±{score.margin} ({score.low} to {score.high}) {holds} {truth}"
    print(f"{line}{_mark(is_met)}", flush=True)
    return is_met


def _mark(is_met: bool) -> str:
    return "" if is_met else "  MISSED"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--forms", nargs="+", choices=engine.forms, default=list(engine.forms))
    add("--exams", type=above_zero, default=200, help="simulated, for each rate of draws")
    add("--real", type=Path, metavar="FOLDER", help="play real games, and keep them there")
    add("--levels", nargs="+", type=int, choices=range(1, 9), default=[2, 4, 6])
    add("--games", type=above_zero, default=USUAL_GAMES, help="of each real exam")
    add("--jobs", type=above_zero, default=usual_jobs({}))
    asked = parser.parse_args()
    if asked.real:
        met = [sit(form, asked) for form in asked.forms]
    else:
        met = [simulate(form, draws, asked.exams) for form in asked.forms for draws in DRAW_RATES]
    sys.exit(not all(met))


if __name__ == "__main__":
    # Workers must find `FirstMove` under its module's own name.
    from benchmarks import exam_truth

    exam_truth.main()
