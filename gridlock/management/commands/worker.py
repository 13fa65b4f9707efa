from typing import Any

from django.core.management.base import CommandParser

from gridlock.management.celery_command import CeleryCommand


class Command(CeleryCommand):
    help = "Runs a Celery worker on Redis. Run as many as you like."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--queues", default="celery,bots", help="celery, bots, or both")
        parser.add_argument("--concurrency", type=int, help="processes; by default one per core")

    def celery_arguments(self, options: dict[str, Any]) -> list[str]:
        concurrency = [f"--concurrency={options['concurrency']}"] if options["concurrency"] else []
        quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        return ["worker", f"--queues={options['queues']}", *concurrency, *quiet]
