"""The command line of `gridlock bench`."""

import json
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import closing
from itertools import combinations
from pathlib import Path

import engine
from toolkit.arguments import MOST_JOBS, cost, seconds, whole
from toolkit.bench.budget import Budget
from toolkit.bench.dispatch import Dispatcher
from toolkit.bench.entrants import Entrant, entrants_in
from toolkit.bench.folder import Asked, Folder, kept_terms, opened
from toolkit.bench.matches import Exam, Meeting
from toolkit.bench.progress import Progress
from toolkit.bench.puzzles import Quiz, unasked
from toolkit.bench.results import as_json, as_text, write_results
from toolkit.commentary import cost_in_words
from toolkit.duel.loading import FORMS
from toolkit.duel.runner import usual_jobs
from toolkit.exam import TURN_SECONDS, USUAL_GAMES
from toolkit.extras import MissingExtra

MOST_GAMES = 2000
MOST_PUZZLES = 2000
USUAL_MOST_JOBS = 32
USUAL_FOLDER = Path("bench-results")
_AGAIN = "Run the same command to carry on."


def main(arguments: Sequence[str], default_game: str) -> None:
    parser = _parser(default_game)
    given = parser.parse_intermixed_args(arguments)
    if given.games % 2:
        parser.error("argument --games: it is even, since games come in pairs")
    on_termination = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        kept = kept_terms(given.out) if given.out else None
        game = given.game or (kept.game if kept else default_game)
        entrants = entrants_in(given.A, game, given.commander)
        asked = Asked(game, given.seed, given.turn_seconds)
        with opened(given.out or USUAL_FOLDER / game, asked, entrants) as folder:
            status = _play(folder, entrants, given)
            _conclude(folder, entrants, given)
    except ValueError as error:
        parser.exit(2, f"gridlock bench: {error}\n")
    except (MissingExtra, OSError) as error:
        parser.exit(1, f"gridlock bench: {error}\n")
    except KeyboardInterrupt:
        status = 130
    finally:
        signal.signal(signal.SIGTERM, on_termination)
    sys.exit(status)


def _play(folder: Folder, entrants: list[Entrant], given: Namespace) -> int:
    """The exit status."""
    exams = [Exam(folder, entrant, given.games) for entrant in entrants]
    couples = combinations(entrants, 2) if given.round_robin else ()
    matches = [*exams, *(Meeting(folder, couple, given.games, exams) for couple in couples)]
    budget = Budget([folder.standings[entrant.name] for entrant in entrants], given.max_cost)
    total = len(matches) * given.games + len(entrants) * given.puzzles
    left = sum(len(match.unplayed) for match in matches)
    left += sum(len(unasked(folder, entrant.name, given.puzzles)) for entrant in entrants)
    with closing(Progress(folder, budget, total - left, total)) as progress:
        resumed = f", with {total - left} of {total} done already" if left < total else ""
        progress.say(f"{engine.forms[folder.terms.game].title}, in {folder.path}{resumed}")
        try:
            jobs = given.jobs or _usual_jobs(entrants)
            Dispatcher(folder, entrants, budget, progress).play(matches, jobs)
            able = [each for each, exam in zip(entrants, exams, strict=True) if not exam.failure]
            Quiz(folder, budget, progress).hold(able, given.puzzles)
        except KeyboardInterrupt:
            progress.say(f"Stopped. {_AGAIN}")
            return 130
        if budget.has_held_back:
            spent = cost_in_words(budget.spent)
            progress.say(f"Stopped for --max-cost, with {spent} spent. Raise it to carry on.")
        if progress.has_failures:
            progress.say(f"Not everything could be played. {_AGAIN}")
        return int(progress.has_failures)


def _conclude(folder: Folder, entrants: list[Entrant], given: Namespace) -> None:
    standings = [folder.standings[entrant.name] for entrant in entrants]
    if given.json:
        extras = {"puzzles": bool(given.puzzles), "meetings": given.round_robin}
        print(json.dumps(as_json(folder, standings, **extras)))
    else:
        # A name may have letters that a redirected stream on Windows can't take.
        encoding = sys.stdout.encoding
        print(as_text(folder, standings).encode(encoding, "replace").decode(encoding))
    write_results(folder)


def _usual_jobs(entrants: list[Entrant]) -> int:
    """A model's games mostly wait for its endpoint, so they come on top of one for each core."""
    waiting = sum(entrant.jobs for entrant in entrants if entrant.is_model)
    return min(waiting, USUAL_MOST_JOBS) + usual_jobs({})


def _parser(default_game: str) -> ArgumentParser:
    parser = ArgumentParser(
        prog="gridlock bench",
        description="Rates agents against the house levels, with no server. A rerun resumes.",
        epilog="Example: gridlock bench model:my-model agent.py --game laundry",
    )
    add = parser.add_argument
    add("A", nargs="+", help=f"{FORMS}; or a .toml file of entrants")
    add("--game", choices=list(engine.forms), help=f"default: that of --out, or {default_game}")
    add(
        "--games",
        type=whole(2, MOST_GAMES),
        default=USUAL_GAMES,
        metavar="N",
        help="for each entrant, and for each meeting of two; even (%(default)s)",
    )
    add("--out", type=Path, metavar="DIR", help=f"default: {USUAL_FOLDER / 'GAME'}")
    add("--max-cost", type=cost, metavar="COST", help="for these entrants in all, in this DIR")
    add("--round-robin", action="store_true", help="the entrants also play each other")
    add(
        "--puzzles",
        type=whole(0, MOST_PUZZLES),
        default=0,
        metavar="N",
        help="each entrant is also asked N puzzles, once each",
    )
    add("--commander", help="the entrants' in Tactics; default: each in turn")
    add(
        "--jobs",
        "-j",
        type=whole(1, MOST_JOBS),
        metavar="N",
        help="games at once in all; default: one for each core, and four for each model",
    )
    add("--seed", help="decides the deals and the levels' chances; default: that of --out, or new")
    add("--turn-seconds", type=seconds, metavar="S", help=f"an agent's clock ({TURN_SECONDS})")
    add("--json", action="store_true", help="print the results as JSON")
    return parser
