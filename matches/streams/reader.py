"""One open stream. It is a place in each of its games, so falling behind costs no memory."""

import asyncio
import time
from datetime import timedelta

from django.db import Error as DatabaseError
from django.utils import timezone

from accounts.credentials.identity import player_reading
from accounts.models import Player
from common.errors import Refusal
from common.web import asgi, lanes
from matches.play.attendance import attend, is_attended
from matches.play.snapshots import Snapshot
from matches.play.turn_forms import TurnForm
from matches.streams.frames import Frame
from matches.streams.hub import Feed, Inbox

HEARTBEAT_SECONDS = 10
CREDENTIALS_TRUSTED_SECONDS = 10
RENEWED_AFTER = timedelta(seconds=15)


class Reader:
    """An event's id is each game's count of actions, with commas between."""

    def __init__(
        self, scope: asgi.Scope, player: Player | None, form: TurnForm, send: asgi.Send
    ) -> None:
        self.scope = scope
        self.caller: str = scope["caller"]
        self.player = player
        self.identified_at = time.monotonic()
        self.form = form
        self.send = send
        self.inbox = Inbox()
        self.seen: dict[str, int] = {}
        self.unsettled: set[str] = set()
        self.feeds: list[Feed] = []
        self.opened_at = timezone.now()
        self.must_be_renewed = False

    def start(self, feed: Feed, seen: int | None) -> None:
        """From `seen` actions, or else from the present."""
        self.feeds.append(feed)
        snapshot, count = feed.latest.snapshot, feed.latest.snapshot.game.action_count
        self.seen[feed.game_id] = max(0, count - 1) if seen is None or seen > count else seen
        if is_behind := seen != count or snapshot.game.amended:
            self.inbox.put(feed)
        if is_behind or not snapshot.is_settled:
            self.unsettled.add(feed.game_id)

    async def follow(self, receive: asgi.Receive) -> None:
        leaving = asyncio.create_task(asgi.until_disconnect(receive))
        leaving.add_done_callback(lambda _task: self.inbox.close())
        self._beat_later()
        try:
            await self._write(b"retry: 1000\n\n")
            await self._attend()
            while self.unsettled:
                feed = await self.inbox.get()
                if feed is None:
                    if not self.inbox.is_closed and self._is_due_for_renewal():
                        return
                    await self._attend()  # With each heartbeat, and once more on leaving.
                if self.inbox.is_closed or (feed and not await self._may_see(feed.latest)):
                    return
                await (self._tell(feed) if feed else self._write(b": heartbeat\n\n"))
            # Nothing more will come, and a browser would otherwise reconnect at once.
            await self._write(b"retry: 3600000\n\n")
        except DatabaseError:
            return  # The reader resumes from its last event's id, and misses nothing.
        finally:
            leaving.cancel()
            self._next_beat.cancel()

    def _beat_later(self) -> None:
        """By a timer, which takes less memory than a task."""
        self._next_beat = asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, self._beat)

    def _beat(self) -> None:
        self.inbox.put(None)
        self._beat_later()

    def _is_due_for_renewal(self) -> bool:
        """A dead connection can look open for minutes, but only a live reader opens another.

        In the reader's own turn no move is on its way to them, so the gap costs them nothing.
        """
        if not self.must_be_renewed or abs(timezone.now() - self.opened_at) < RENEWED_AFTER:
            return False
        snapshots = (feed.latest.snapshot for feed in self.feeds)
        own = (seat for each in snapshots for seat in each.seats_of(self.player))
        return any(seat.seen_at and seat.awaited_since for seat in own)

    async def _attend(self) -> None:
        for feed in self.feeds:
            if is_attended(snapshot := feed.latest.snapshot, self.player):
                await lanes.requests.run(self.caller, attend, snapshot, self.player)

    async def _tell(self, feed: Feed) -> None:
        """The game as it stands; or, to a reader who is behind, the next few turns of its past."""
        frame, seen = feed.latest, self.seen[feed.game_id]
        snapshot, own = frame.snapshot, frame.snapshot.seats_of(self.player)
        named = next((seat for seat in own if seat.number == self.form.seat), None)
        seat = named or snapshot.seat_for(self.player)
        if seen >= snapshot.game.action_count - 1:
            self.inbox.waiting.pop(feed, None)
            if snapshot.is_settled:
                self.unsettled.discard(feed.game_id)
            await self._write_event(feed, snapshot.game.action_count, frame.data(seat, self.form))
            return
        past = await frame.past(seen, seat, self.form, self.caller)
        for count, data in enumerate(past, seen + 1):
            await self._write_event(feed, count, data)
            await asyncio.sleep(0)  # A long catch-up must not hold the loop.
        self.inbox.put(feed)

    async def _write_event(self, feed: Feed, count: int, data: bytes) -> None:
        self.seen[feed.game_id] = count
        await self._write(b"id: %s\n%s\n" % (",".join(map(str, self.seen.values())).encode(), data))

    async def _write(self, chunk: bytes) -> None:
        await self.send({"type": "http.response.body", "body": chunk, "more_body": True})

    async def _may_see(self, frame: Frame) -> bool:
        """A seat's view, or a private game, stops when the right to it does, unannounced."""
        snapshot = frame.snapshot
        is_fresh = time.monotonic() - self.identified_at < CREDENTIALS_TRUSTED_SECONDS
        if is_fresh or not (snapshot.series.is_private or snapshot.seats_of(self.player)):
            return True
        self.identified_at = time.monotonic()
        try:
            return await lanes.requests.run(self.caller, self._is_still_admitted, snapshot)
        except Refusal:
            return False

    def _is_still_admitted(self, snapshot: Snapshot) -> bool:
        player = player_reading(asgi.headers_of(self.scope))
        snapshot.check_may_see(player)
        return player == self.player
