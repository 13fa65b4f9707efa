"""The command line of `gridlock duel`."""

import json
import secrets
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import engine
from toolkit.arguments import MOST_JOBS, option, seconds, whole
from toolkit.duel.contestant import CannotPlay
from toolkit.duel.fixtures import Schedule
from toolkit.duel.loading import FORMS, contestant_named
from toolkit.duel.openings import MOST_TURNS
from toolkit.duel.playing import Contestants
from toolkit.duel.report import Report
from toolkit.duel.runner import run, usual_jobs
from toolkit.duel.tally import Tally
from toolkit.extras import MissingExtra

SIDES = ("A", "B")
USUAL_GAMES = 20
USUAL_GAMES_UNTIL_SURE = 10_000
MOST_GAMES = 1_000_000


def main(arguments: Sequence[str], default_game: str) -> None:
    parser = _parser(default_game)
    given = parser.parse_args(arguments)
    try:
        schedule, contestants = _schedule(given), _contestants(given)
    except ValueError as error:
        parser.exit(2, f"gridlock duel: {error}\n")
    except (MissingExtra, CannotPlay) as error:
        parser.exit(1, f"gridlock duel: {error}\n")
    games = given.games or (USUAL_GAMES_UNTIL_SURE if given.until_sure else USUAL_GAMES)
    tally = Tally(schedule, is_sequential=given.until_sure)
    names = [contestant.name for contestant in contestants.values()]
    report = Report(names, tally, games, None if given.no_replays else given.replays)
    status = 0
    try:
        report.say(f"{engine.games[schedule.game].title}, with --seed {schedule.seed}")
        _play(contestants, report, min(games, given.jobs or usual_jobs(contestants)))
    except (CannotPlay, OSError) as error:
        report.say(f"gridlock duel: {error}")
        status = 1
    except KeyboardInterrupt:
        report.say("Stopped.")
        status = 130
    if tally.total.games:
        print(json.dumps(report.as_json()) if given.json else report.as_text())
    sys.exit(status)


def _play(contestants: Contestants, report: Report, jobs: int) -> None:
    fixtures, evidence = report.tally.schedule.fixtures(report.games), report.tally.evidence
    with closing(run(fixtures, contestants, jobs=jobs, listener=report.note_news)) as games:
        for played in games:
            report.note_game(played)
            if evidence.is_sequential and evidence.is_settled:
                return


def _parser(default_game: str) -> ArgumentParser:
    parser = ArgumentParser(
        prog="gridlock duel",
        description="Plays two agents with no server, each opening from both sides.",
        epilog="Example: gridlock duel my_agent.py:choose casual --games 100",
    )
    add = parser.add_argument
    add("A", help=FORMS)
    add("B", help="the same")
    add("--game", choices=list(engine.games), default=default_game, help="default: %(default)s")
    add(
        "--games",
        type=whole(1, MOST_GAMES),
        metavar="N",
        help=f"default: {USUAL_GAMES}, or at most {USUAL_GAMES_UNTIL_SURE} with --until-sure",
    )
    add("--until-sure", action="store_true", help="stop once one is stronger, or they are even")
    add(
        "--opening",
        type=whole(0, MOST_TURNS),
        metavar="TURNS",
        help="each seat's first turns are random; default: 2 in Ultimate, and 1 in the others",
    )
    add(
        "--jobs",
        "-j",
        type=whole(1, MOST_JOBS),
        metavar="N",
        help="games at once; default: one for each core, but only one against a URL",
    )
    add("--seed", help="the same seed deals the same games; default: a new one")
    add(
        "--option",
        "-o",
        type=option,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="one of the game's options, as JSON or as bare text; may be repeated",
    )
    add("--turn-seconds", type=seconds, default=60, metavar="S", help="an agent's clock (60)")
    add("--bot-seconds", type=seconds, default=1, metavar="S", help="a bot's most per move (1)")
    add(
        "--secret",
        action="append",
        help="signs pushes to a URL; give it twice for A's and B's."
        " Default: GRIDLOCK_WEBHOOK_SECRET, or a new one",
    )
    add(
        "--replays",
        type=Path,
        default=Path("duel-replays", time.strftime("%Y%m%d-%H%M%S")),
        metavar="FOLDER",
        help="default: a new folder under duel-replays",
    )
    add("--no-replays", action="store_true", help="write no files")
    add("--json", action="store_true", help="print the score as JSON")
    return parser


def _schedule(given: Namespace) -> Schedule:
    options = dict(given.option)
    for name in options.keys() & {"players", "seed"}:
        raise ValueError(f"A duel sets the option {name!r} itself.")
    seed = secrets.token_hex(4) if given.seed is None else given.seed
    schedule = Schedule(given.game, seed, SIDES, options, given.opening, given.turn_seconds)
    schedule.fixture(1)
    return schedule


def _contestants(given: Namespace) -> Contestants:
    known = given.secret or [None]
    return {
        side: contestant_named(getattr(given, side), bot_seconds=given.bot_seconds, secret=secret)
        for side, secret in zip(SIDES, (known[0], known[-1]), strict=True)
    }
