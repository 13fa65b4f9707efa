from typing import Any

from gridlock.management.celery_command import CeleryCommand


class Command(CeleryCommand):
    help = "Runs Celery beat on Redis, which starts the sweep and the nightly jobs. Run one."

    def celery_arguments(self, options: dict[str, Any]) -> list[str]:
        return ["beat"]
