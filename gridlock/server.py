"""uvicorn, on a socket that we bind first so that a taken port is one clear line."""

import asyncio
import errno
import gc
import socket
import sys
from collections.abc import Callable

import uvicorn
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from gateway.polling.waiting import waiting_room
from gridlock.protocol import BoundedProtocol
from matches.streams.hub import hub

# After each query a request waits this long for every busy thread. Python's own is ten times it.
SWITCH_SECONDS = 0.0005


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = f"port {port} is already in use. Choose another with --port."
        else:
            message = f"can't listen on {host}, port {port}: {error}"
        raise ImproperlyConfigured(message) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Server(uvicorn.Server):
    def __init__(self, when_ready: Callable[[], None]) -> None:
        super().__init__(
            uvicorn.Config(
                "gridlock.asgi:application",
                lifespan="on",
                http=BoundedProtocol,
                ws="none",
                log_config=None,
                access_log=False,
                server_header=False,
                forwarded_allow_ips=settings.GRIDLOCK_TRUSTED_PROXIES,
                timeout_keep_alive=75,
                timeout_graceful_shutdown=5,
            )
        )
        self.when_ready = when_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        sys.setswitchinterval(SWITCH_SECONDS)
        await super().startup(sockets)
        gc.freeze()  # Full collections stop every thread, and now skip all that is loaded.
        if self.started:
            await asyncio.to_thread(self.when_ready)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for open responses, and a stream's would never end.
        hub.end_streams()
        waiting_room.close()
        await super().shutdown(sockets)
