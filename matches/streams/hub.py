"""One process's view of the games being watched: each is read once, however many watch it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from django.db import Error as DatabaseError

from common.background import live
from common.web.asgi import in_thread
from matches.models import Game
from matches.play.snapshots import Snapshot
from matches.streams.frames import Frame, frame_of, read_frames

logger = logging.getLogger(__name__)

POLL_SECONDS = 1.0
MOST_FRAMES_QUEUED = 500

Inbox = asyncio.Queue[Frame | None]
"""None ends the stream. The reader resumes from its last event's id, and misses nothing."""


class Feed:
    def __init__(self, game_id: str) -> None:
        self.game_id = game_id
        self.latest: Frame | None = None
        self.inboxes: set[Inbox] = set()
        self.holders = 0
        self._reading = asyncio.Lock()
        self._reads_begun = 0

    async def refresh(self) -> Frame:
        """Callers who queue behind one read share the next."""
        asked_during = self._reads_begun
        async with self._reading:
            if self.latest is None or self._reads_begun == asked_during:
                self._reads_begun += 1
                known = self.latest.snapshot if self.latest else None
                for frame in await in_thread(read_frames, self.game_id, known):
                    self._deliver(frame)
        if self.latest is None:
            raise LookupError(self.game_id)
        return self.latest

    def took(self, frame: Frame) -> bool:
        """A move made in this process need not be read back, if it is the very next change."""
        is_next = (
            self.latest is not None
            and not self._reading.locked()
            and frame.snapshot.game.revision == self.latest.snapshot.game.revision + 1
        )
        if is_next:
            self._deliver(frame)
        return is_next

    def _deliver(self, frame: Frame) -> None:
        self.latest = frame
        for inbox in tuple(self.inboxes):
            if inbox.qsize() < MOST_FRAMES_QUEUED:
                inbox.put_nowait(frame)
            else:
                self.inboxes.discard(inbox)
                inbox.put_nowait(None)


class Hub:
    def __init__(self) -> None:
        self._feeds: dict[str, Feed] = {}
        self._readers: dict[Inbox, str] = {}
        self._refreshes: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()
        polling = asyncio.create_task(self._poll())

        def hear(topic: str, about: object) -> None:
            kind, _, subject = topic.partition(":")
            if kind == "game" and subject in self._feeds:
                frame = frame_of(about) if isinstance(about, Snapshot) else None
                loop.call_soon_threadsafe(self._follow_change, subject, frame)
            elif kind == "revoked":
                loop.call_soon_threadsafe(self._end_streams_of, subject)

        try:
            with live.listening(hear):
                yield
        finally:
            polling.cancel()

    @asynccontextmanager
    async def following(self, game_id: str, inbox: Inbox) -> AsyncIterator[Frame]:
        """Gives the game as it stands. Every later frame goes to the inbox."""
        feed = self._feeds.setdefault(game_id, Feed(game_id))
        feed.holders += 1
        try:
            latest = await feed.refresh()
            feed.inboxes.add(inbox)
            yield latest
        finally:
            feed.inboxes.discard(inbox)
            feed.holders -= 1
            if not feed.holders:
                del self._feeds[game_id]

    @contextmanager
    def signed_in(self, player_id: str, inbox: Inbox) -> Iterator[None]:
        """Ends the stream if the player's key is revoked, so that it has to be shown again."""
        self._readers[inbox] = player_id
        try:
            yield
        finally:
            del self._readers[inbox]

    def end_streams(self) -> None:
        for feed in self._feeds.values():
            for inbox in feed.inboxes:
                inbox.put_nowait(None)

    def _follow_change(self, game_id: str, frame: Frame | None) -> None:
        feed = self._feeds.get(game_id)
        if feed and not (frame and feed.took(frame)):
            self._refresh_soon(feed)

    def _end_streams_of(self, player_id: str) -> None:
        for inbox, reader_id in self._readers.items():
            if reader_id == player_id:
                inbox.put_nowait(None)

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
        """A lost announcement costs a second."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if not self._feeds:
                continue
            try:
                revisions = await in_thread(_revisions, list(self._feeds))
            except DatabaseError as error:
                logger.warning("Could not poll the games being watched: %s", error)
                continue
            for game_id, revision in revisions:
                feed = self._feeds.get(game_id)
                if feed and feed.latest and feed.latest.snapshot.game.revision < revision:
                    self._refresh_soon(feed)


def _revisions(game_ids: list[str]) -> list[tuple[str, int]]:
    return list(Game.objects.filter(pk__in=game_ids).values_list("pk", "revision"))


hub = Hub()
