import multiprocessing
import os
import signal
import threading
from multiprocessing.connection import wait
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from gridlock.celery import app


class CeleryCommand(BaseCommand):
    def celery_commands(self, options: dict[str, Any]) -> list[list[str]]:
        """The arguments of each Celery program to run."""
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("This needs REDIS_URL. Without it, `gridlock serve` does this work.")
        # A worker forks, and its children must not share this process's connections.
        connection.close()
        if connection.vendor == "postgresql":
            connection.close_pool()  # type: ignore[attr-defined]
        commands = [["--quiet", *arguments] for arguments in self.celery_commands(options)]
        if len(commands) == 1:
            app.start(commands[0])
        else:
            _run_together(commands)


def _run_together(commands: list[list[str]]) -> None:
    """When one ends they all do, so that a supervisor starts them all again."""
    forking = multiprocessing.get_context("fork")
    children = [forking.Process(target=_run_as_child, args=[command]) for command in commands]
    for child in children:
        child.start()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        # A dead worker's own children keep its sentinel open, so its exit is asked after too.
        while all(child.is_alive() for child in children):
            wait([child.sentinel for child in children], timeout=1)
    except KeyboardInterrupt:
        return
    finally:
        for child in children:
            child.terminate()
        for child in children:
            child.join()
    raise CommandError("One queue's worker ended, so the others were stopped too.")


def _run_as_child(command: list[str]) -> None:
    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=end_with_parent, daemon=True).start()
    app.start(command)
