"""One process's long polls. They cost one query a second between them."""

import asyncio
from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager, contextmanager
from dataclasses import dataclass, field

from accounts.models import Player
from common.background import live
from common.background.polling import polling
from common.web.asgi import in_thread
from gateway.polling.cursors import Cursor
from gateway.polling.news import standing_of


@dataclass(eq=False)
class Waiter:
    after: Cursor
    woken: asyncio.Event = field(default_factory=asyncio.Event)


class WaitingRoom:
    def __init__(self) -> None:
        self.is_closed = False
        self._waiters: dict[str, set[Waiter]] = {}

    def running(self) -> AbstractAsyncContextManager[None]:
        self.is_closed = False
        return polling("for the players who are waiting", self._poll)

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
        if not self._waiters:
            return
        standings = await in_thread(standing_of, list(self._waiters))
        for player_id, standing in standings.items():
            for waiter in self._waiters.get(player_id, ()):
                if standing.is_ahead_of(waiter.after):
                    waiter.woken.set()


waiting_room = WaitingRoom()
