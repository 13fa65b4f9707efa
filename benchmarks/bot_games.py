"""What the benchmarks of bots share: their tables, their options, and the wording of scores."""

import argparse
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from time import process_time
from typing import Any, NamedTuple

import engine
from engine.bots.levels import TABLE
from engine.values import Json, Move
from toolkit.duel.contestant import BotContestant, CannotPlay
from toolkit.duel.fixtures import Fixture, Schedule
from toolkit.duel.playing import Contestants, News
from toolkit.duel.referee import Fault
from toolkit.duel.runner import Played, run
from toolkit.shapes import Replay


class Table(NamedTuple):
    game: str
    players: int = 2
    options: Mapping[str, Any] = {}

    def schedule(self, sides: Sequence[str], asked: argparse.Namespace) -> Schedule:
        return Schedule(self.game, asked.seed, sides, self.options, asked.opening)


TABLES = {
    "classic": Table("ultimate", options={"variant": "classic"}),
    "ultimate": Table("ultimate"),
    "tactics": Table("tactics"),
    "laundry": Table("laundry"),
    "ultimate-3": Table("ultimate", players=3),
    "ultimate-4": Table("ultimate", players=4),
}


class MeteredBot(BotContestant):
    async def choose(self, turn: Json) -> Move:
        began = process_time()
        return with_cpu_noted(self.bot(turn), process_time() - began)


def with_cpu_noted(move: Move, seconds: float) -> Move:
    """As the move's reasoning, which a log keeps, so that a resumed run still knows it."""
    return {**move, "reasoning": f"{seconds:.5f} s of CPU"}


def cpu_noted(replay: Replay) -> Iterator[tuple[int, float]]:
    """The seat and the seconds of each move."""
    for action in replay["actions"]:
        if note := action.get("reasoning"):
            yield action["seat"], float(note.split()[0])


class LevelContestant(BotContestant):
    """A log's games stand for as long as their two rows of the table do."""

    def __init__(self, level: str, form: str) -> None:
        super().__init__(level)
        self.form = form

    @property
    def identity(self) -> str:
        strategy, *numbers = TABLE[self.form][engine.LEVELS.index(self.name)]
        return f"{strategy.__name__}, {numbers}, scale {engine.level_scale(self.form)}"


def games_of(
    schedule: Schedule, contestants: Contestants, asked: argparse.Namespace
) -> Iterator[Played]:
    fixtures = schedule.fixtures(asked.games)
    try:
        yield from run(
            fixtures, contestants, jobs=asked.jobs, log=asked.log, listener=_stop_at_fault
        )
    except (CannotPlay, OSError, ValueError) as error:
        sys.exit(str(error))


def _stop_at_fault(fixture: Fixture, news: News) -> None:
    if isinstance(news, Fault):
        raise CannotPlay(f"In game {fixture.number}, {news.player_id} {news.sentence}")


def above_zero(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be above 0")
    return int(text)


def parser_for(description: str | None, games: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    two_player = [name for name, table in TABLES.items() if table.players == 2]
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=two_player)
    parser.add_argument("--games", type=above_zero, default=games, help="at each table")
    parser.add_argument(
        "--log", type=Path, help="a file that keeps each result, and from which a run resumes"
    )
    parser.add_argument("--jobs", type=above_zero, help="games at once; default: one for each core")
    parser.add_argument("--opening", type=int, help="each seat's random turns, as in a duel")
    parser.add_argument("--seed", default="benchmark", help="decides the deals and the openings")
    return parser
