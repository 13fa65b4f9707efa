"""A move that reached a web process in time counts, however long it waits there.

With each heartbeat a process says which games have a move waiting in it. A turn is timed out only
once every process has reported since its deadline, and none holds a move from before that.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.utils import timezone

from common.background.heartbeats import SILENT_AFTER
from common.db.ids import new_id
from common.web import lanes
from matches.models import WebProcess

# Long enough for the event loop to read the requests that had reached its sockets.
_READING_SECONDS = 0.05


class Arrivals:
    """This process's. It is used on the event loop."""

    def __init__(self) -> None:
        self._id = new_id()
        self._heard_until = timezone.now()
        self._waiting: dict[object, tuple[str, float]] = {}

    @contextmanager
    def waiting(self, game_id: str) -> Iterator[None]:
        # It may have lain unread while the loop was busy, but not since before the last report.
        self._waiting[ticket := object()] = (game_id, self._heard_until.timestamp())
        try:
            yield
        finally:
            del self._waiting[ticket]

    async def report(self) -> None:
        now = timezone.now()
        await asyncio.sleep(_READING_SECONDS)
        self._heard_until = now
        row = WebProcess(self._id, now, dict(reversed(self._waiting.values())))
        row._state.adding = False  # So that it is updated, and inserted only if it isn't there.
        await lanes.heartbeat.run("", row.save)

    async def sign_off(self) -> None:
        """Removes this process's row, so that timeouts need not wait for it to fall silent."""
        dead = WebProcess.objects.filter(heard_until__lt=timezone.now() - SILENT_AFTER)
        await lanes.heartbeat.run("", (dead | WebProcess.objects.filter(pk=self._id)).delete)


def may_be_waiting(game_id: str, deadline: datetime) -> bool:
    """Whether some process may hold a move for this game that reached it in time."""
    now = timezone.now()
    alive = WebProcess.objects.filter(heard_until__range=(now - SILENT_AFTER, now + SILENT_AFTER))
    return any(
        each.waiting.get(game_id, each.heard_until.timestamp()) < deadline.timestamp()
        for each in alive
    )


arrivals = Arrivals()
