"""One process's view of the games being watched: each is read once, however many watch it."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import (
    AbstractAsyncContextManager,
    AbstractContextManager,
    ExitStack,
    asynccontextmanager,
)

from django.db import Error as DatabaseError

from accounts.models import Player
from common.background import live
from common.background.polling import polling
from common.web.asgi import in_thread
from matches.models import Game
from matches.play.snapshots import Snapshot
from matches.streams.frames import Frame, read_frame

logger = logging.getLogger(__name__)


class Inbox:
    """The feeds that have news for one reader, each at most once. None asks for a heartbeat."""

    def __init__(self) -> None:
        self.waiting: dict[Feed | None, None] = {}
        self.is_closed = False
        self._woken = asyncio.Event()

    def put(self, feed: "Feed | None") -> None:
        self.waiting[feed] = None
        self._woken.set()

    def close(self) -> None:
        self.is_closed = True
        self.put(None)

    async def get(self) -> "Feed | None":
        while not self.waiting:
            self._woken.clear()
            await self._woken.wait()
        del self.waiting[feed := next(iter(self.waiting))]
        return feed


class Feed:
    latest: Frame
    """Set by the first refresh."""

    def __init__(self, game_id: str) -> None:
        self.game_id = game_id
        self.revision = -1
        self.inboxes: set[Inbox] = set()
        self.holders = 0
        self.listening = ExitStack()
        self._reading = asyncio.Lock()
        self._reads_begun = 0

    async def refresh(self) -> None:
        """Callers who queue behind one read share the next."""
        asked_during = self._reads_begun
        async with self._reading:
            if self.revision < 0 or self._reads_begun == asked_during:
                self._reads_begun += 1
                if frame := await in_thread(read_frame, self.game_id, self.revision):
                    self.take(frame)

    def take(self, frame: Frame) -> None:
        if frame.snapshot.game.revision > self.revision:
            self.latest, self.revision = frame, frame.snapshot.game.revision
            for inbox in self.inboxes:
                inbox.put(self)


class Hub:
    def __init__(self) -> None:
        self._feeds: dict[str, Feed] = {}
        self._refreshes: set[asyncio.Task[None]] = set()

    def running(self) -> AbstractAsyncContextManager[None]:
        return polling("the games being watched", self._poll)

    @asynccontextmanager
    async def following(self, game_id: str, inbox: Inbox) -> AsyncIterator[Feed]:
        """Gives the game as it stands. The inbox is told of every later change."""
        feed = self._feeds.get(game_id) or self._new_feed(game_id)
        feed.holders += 1
        try:
            await feed.refresh()
            feed.inboxes.add(inbox)
            yield feed
        finally:
            feed.inboxes.discard(inbox)
            feed.holders -= 1
            if not feed.holders:
                self._feeds.pop(game_id).listening.close()

    def signed_in(self, player: Player, inbox: Inbox) -> AbstractContextManager[None]:
        """Ends the stream if the player's key is revoked, so that it has to be shown again."""
        soon = asyncio.get_running_loop().call_soon_threadsafe
        return live.listening(player.revoked_topic, lambda _about: soon(inbox.close))

    def end_streams(self) -> None:
        for feed in self._feeds.values():
            for inbox in feed.inboxes:
                inbox.close()

    def _new_feed(self, game_id: str) -> Feed:
        feed = self._feeds[game_id] = Feed(game_id)
        soon = asyncio.get_running_loop().call_soon_threadsafe

        def hear(about: object) -> None:
            if isinstance(about, Snapshot):
                soon(feed.take, Frame(about))  # A move made in this process is not read back.
            else:
                soon(self._refresh_soon, feed)

        feed.listening.enter_context(live.listening(Game(pk=game_id).topic, hear))
        return feed

    def _refresh_soon(self, feed: Feed) -> None:
        async def refresh() -> None:
            try:
                await feed.refresh()
            except DatabaseError as error:
                logger.warning("Could not read game %s: %s", feed.game_id, error)

        task = asyncio.create_task(refresh())
        self._refreshes.add(task)
        task.add_done_callback(self._refreshes.discard)

    async def _poll(self) -> None:
        if not self._feeds:
            return
        for game_id, revision in await in_thread(_revisions, list(self._feeds)):
            feed = self._feeds.get(game_id)
            if feed and 0 <= feed.revision < revision:
                self._refresh_soon(feed)


def _revisions(game_ids: list[str]) -> list[tuple[str, int]]:
    return list(Game.objects.filter(pk__in=game_ids).values_list("pk", "revision"))


hub = Hub()
