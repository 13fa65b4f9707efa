import json
import sys
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

import engine
from common.background.due import without_nudges
from common.errors import Refusal
from toolkit.arguments import option
from tournaments.changes import find_tournament
from tournaments.formats import FORMATS, USUAL_FORMAT
from tournaments.models import FEWEST_ENTRANTS, Tournament
from tournaments.planning.rehearsal import Stuck, plan_rehearsal, play_through, take_due_steps
from tournaments.running.controls import cancel


class Command(BaseCommand):
    help = "Runs a whole unrated tournament of house bots, and leaves it to browse."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--entrants", type=int, required=True, metavar="N")
        parser.add_argument("--format", choices=FORMATS, default=USUAL_FORMAT)
        parser.add_argument("--game", choices=engine.games, default=settings.GRIDLOCK_DEFAULT_GAME)
        parser.add_argument(
            "--option",
            type=option,
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help="an option of the game; VALUE is JSON or a bare word",
        )
        parser.add_argument("--best-of", type=int, choices=[1, 3, 5], default=3)
        parser.add_argument("--json", action="store_true", help='end with a line {"id": ...}')

    def handle(self, *args: Any, entrants: int, game: str, **given: Any) -> None:
        most = FORMATS[given["format"]].most_entrants
        if not FEWEST_ENTRANTS <= entrants <= most:
            raise CommandError(f"--entrants is from {FEWEST_ENTRANTS} to {most}.")
        plan = {"options": dict(given["option"]), "best_of": given["best_of"]}
        try:
            tournament = plan_rehearsal(entrants, game, format=given["format"], **plan)
            _play(tournament)
        except (Refusal, Stuck) as error:
            raise CommandError(error) from None
        champion = tournament.entries.filter(place=1).first()
        self.stdout.write(f"{champion} won. With the site running, see {tournament.url}")
        if given["json"]:
            self.stdout.write(json.dumps({"id": tournament.pk}))


def _play(tournament: Tournament) -> None:
    # In a log, each redrawing would be kept.
    seconds = 0.1 if sys.stderr.isatty() else 10
    try:
        with tqdm(desc="Matches", unit=" matches", mininterval=seconds) as bar:
            for progress in play_through(tournament):
                bar.total = progress.matches_in_all
                bar.update(progress.matches_over - bar.n)
    except KeyboardInterrupt:
        if not find_tournament(tournament.pk).is_over:
            with without_nudges():
                cancel(tournament.pk, None, "The rehearsal was interrupted.")
            take_due_steps(tournament)
        raise
