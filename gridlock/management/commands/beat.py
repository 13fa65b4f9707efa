from typing import Any

from gridlock.management.celery_command import CeleryCommand


class Command(CeleryCommand):
    help = "Runs Celery beat on Redis, which starts the sweep and the nightly jobs. Run one."

    def celery_commands(self, options: dict[str, Any]) -> list[list[str]]:
        return [["beat"]]
