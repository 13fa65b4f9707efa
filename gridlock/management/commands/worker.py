import os
from typing import Any

from django.core.management.base import CommandError, CommandParser

from gridlock.management.celery_command import CeleryCommand
from matches.bots import claims
from matches.bots.processes import FOR_SPARE_TIME

QUEUES = ("celery", "bots")


class Command(CeleryCommand):
    help = "Runs a Celery worker on Redis for each queue. Run as many as you like."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--queues", default=",".join(QUEUES), help="celery, bots, or both")
        parser.add_argument(
            "--concurrency", type=int, help="processes for each queue; by default one per core"
        )

    def celery_commands(self, options: dict[str, Any]) -> list[list[str]]:
        """No two queues share processes, or clocks would wait while bots think."""
        queues = {name.strip() for name in options["queues"].split(",")}
        if not queues.issubset(QUEUES):
            raise CommandError(f"--queues is celery, bots or both, not {options['queues']!r}.")
        asked = options["concurrency"] or os.cpu_count() or 1
        claims.start_worker(asked)
        processes = {"celery": asked, "bots": asked + FOR_SPARE_TIME}
        quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        workers = [
            [f"--queues={name}", f"--concurrency={processes[name]}"] for name in sorted(queues)
        ]
        if "celery" in queues:
            workers.append(["--queues=errands", "--pool=threads", "--concurrency=4"])
        return [["worker", *arguments, *quiet] for arguments in workers]
