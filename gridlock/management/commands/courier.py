import asyncio
import signal
from contextlib import suppress
from typing import Any

from django.core.management.base import BaseCommand
from django.db import connection

from gateway.courier import courier
from notifications.pushing import pusher


class Command(BaseCommand):
    help = "Pushes to agents' callbacks and to people's devices. Run as many as you like."

    def handle(self, *args: Any, **options: Any) -> None:
        connection.close()
        with suppress(KeyboardInterrupt):
            asyncio.run(self._run())

    async def _run(self) -> None:
        stopped = asyncio.Event()
        with suppress(NotImplementedError):  # Windows has only Ctrl-C.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopped.set)
        async with courier.running(), pusher.running():
            self.stdout.write("The courier is running. Ctrl-C stops it.")
            self.stdout.flush()
            await stopped.wait()
