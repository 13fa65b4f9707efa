from typing import Any

from django.core.management.base import BaseCommand, CommandError

from matches.replay.audit import games_that_do_not_rebuild


class Command(BaseCommand):
    help = "Replays every game from its action log, and compares it with the stored state."

    def handle(self, *args: Any, **options: Any) -> None:
        if faults := list(games_that_do_not_rebuild()):
            raise CommandError("\n".join(faults))
        self.stdout.write("Every game rebuilds from its log.")
