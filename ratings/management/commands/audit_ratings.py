from typing import Any

from django.core.management.base import BaseCommand, CommandError

from ratings.scoring.ledger import ratings_that_drifted


class Command(BaseCommand):
    help = "Checks that every rating is the sum of its own changes."

    def handle(self, *args: Any, **options: Any) -> None:
        if drifted := [str(rating.pk) for rating in ratings_that_drifted()]:
            raise CommandError(f"These ratings differ from their changes: {', '.join(drifted)}")
        self.stdout.write("Every rating is the sum of its changes.")
