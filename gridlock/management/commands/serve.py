import os
import signal
from contextlib import ExitStack, suppress
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser
from django.db import connection

from accounts.signing_in.sign_in_links import local_admin, sign_in_path
from gridlock.defaults import DEFAULT_HOST
from gridlock.server import Server, listen

EVERY_ADDRESS = ("0.0.0.0", "::", "")


class Command(BaseCommand):
    help = "Serves Gridlock. In local mode this one process is everything."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default=DEFAULT_HOST)
        parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")
        parser.add_argument("--no-demo", action="store_true", help="add no demo games or player")

    def handle(self, *args: Any, host: str, port: int, no_demo: bool, **options: Any) -> None:
        # uvicorn raises the signal again once it has stopped, and there is more to stop after it.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt), ExitStack() as stack:
            listener = stack.enter_context(listen(host, port))
            address = _address(host, listener.getsockname()[1])
            if settings.GRIDLOCK_IS_LOCAL:
                from gridlock.embedded import background_work

                _answer_to(host, address)
                stack.enter_context(background_work())

            def when_ready() -> None:
                self._say(f"Gridlock is at {address}")
                if settings.GRIDLOCK_IS_LOCAL:
                    self._say(f"  Admin (one-time link): {address}{sign_in_path(local_admin())}")
                    if not no_demo:
                        from portal.demo import site

                        link = sign_in_path(site.demo_player())
                        self._say(f"  Demo player (one-time link): {address}{link}")
                        stack.enter_context(site.running())
                self._say("Ctrl-C stops it.")
                connection.close()

            Server(when_ready).run([listener])

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def _address(host: str, port: int) -> str:
    shown = "127.0.0.1" if host in EVERY_ADDRESS else host
    return f"http://[{shown}]:{port}" if ":" in shown else f"http://{shown}:{port}"


def _answer_to(host: str, address: str) -> None:
    if not os.environ.get("GRIDLOCK_URL"):
        settings.GRIDLOCK_URL = address
    if not os.environ.get("ALLOWED_HOSTS"):
        settings.ALLOWED_HOSTS.append("*" if host in EVERY_ADDRESS else host)
