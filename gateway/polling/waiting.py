"""One process's long polls. They cost one query a second between them."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field

from django.db import Error as DatabaseError

from accounts.models import Player
from common.background import live
from common.web.asgi import in_thread
from gateway.polling.cursors import Cursor
from gateway.polling.news import standing_of

logger = logging.getLogger(__name__)

POLL_SECONDS = 1.0


@dataclass(eq=False)
class Waiter:
    after: Cursor
    woken: asyncio.Event = field(default_factory=asyncio.Event)


class WaitingRoom:
    def __init__(self) -> None:
        self.is_closed = False
        self._waiters: dict[str, set[Waiter]] = {}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self.is_closed = False
        polling = asyncio.create_task(self._poll())
        try:
            yield
        finally:
            polling.cancel()

    @contextmanager
    def waiting(self, player: Player, after: Cursor) -> Iterator[asyncio.Event]:
        """The event is set whenever there may be something newer than `after`."""
        waiter, soon = Waiter(after), asyncio.get_running_loop().call_soon_threadsafe
        self._waiters.setdefault(player.pk, set()).add(waiter)
        try:
            with live.listening(player.topic, lambda _about: soon(waiter.woken.set)):
                yield waiter.woken
        finally:
            self._waiters[player.pk].remove(waiter)
            if not self._waiters[player.pk]:
                del self._waiters[player.pk]

    def close(self) -> None:
        """Every poll is answered now, as if its time were up."""
        self.is_closed = True
        for waiters in self._waiters.values():
            for waiter in waiters:
                waiter.woken.set()

    async def _poll(self) -> None:
        """A lost announcement costs a second."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if not self._waiters:
                continue
            try:
                standings = await in_thread(standing_of, list(self._waiters))
            except DatabaseError as error:
                logger.warning("Could not look for the players who are polling: %s", error)
                continue
            for player_id, standing in standings.items():
                for waiter in self._waiters.get(player_id, ()):
                    if standing.is_ahead_of(waiter.after):
                        waiter.woken.set()


waiting_room = WaitingRoom()
