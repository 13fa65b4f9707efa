"""GET /games/{id}/stream and /games/stream?ids=, as server-sent events.

Plain ASGI: an open stream holds no thread and no database connection.
"""

import asyncio
import time
from collections.abc import Mapping
from contextlib import AsyncExitStack

from django.db import Error as DatabaseError
from django.utils.translation import gettext as _

from accounts.identity import player_reading
from accounts.models import Player
from common.api.known_keys import query_for
from common.api.throttling import count_request
from common.db.ids import could_be_id
from common.errors import Refusal, malformed
from common.web import asgi
from matches import limits
from matches.access import check_visible, no_such_game
from matches.play.turn_forms import TurnForm
from matches.streams.caps import counted
from matches.streams.frames import Frame, frames_missed
from matches.streams.hub import Inbox, hub

HEARTBEAT_SECONDS = 10
CREDENTIALS_TRUSTED_SECONDS = 10
_HEADERS = {
    "Content-Type": "text/event-stream; charset=utf-8",
    "Cache-Control": "no-store",
    "X-Accel-Buffering": "no",
}


class Reader:
    """One open stream. An event's id is each game's count of actions, with commas between."""

    def __init__(
        self,
        player: Player | None,
        headers: Mapping[str, str],
        form: TurnForm,
        game_ids: list[str],
        send: asgi.Send,
    ) -> None:
        self.player = player
        self.headers = headers
        self.identified_at = time.monotonic()
        self.form = form
        self.send = send
        self.seen = dict.fromkeys(game_ids, 0)
        self.unsettled = set(game_ids)

    async def write(self, chunk: bytes) -> None:
        await self.send({"type": "http.response.body", "body": chunk, "more_body": True})

    async def write_frame(self, frame: Frame) -> None:
        snapshot = frame.snapshot
        self.seen[snapshot.game.pk] = frame.action_count
        if snapshot.is_settled and not frame.past:
            self.unsettled.discard(snapshot.game.pk)
        own = snapshot.seats_of(self.player)
        named = next((seat for seat in own if seat.number == self.form.seat), None)
        data = frame.data(named or snapshot.seat_for(self.player), self.form)
        await self.write(b"id: %s\n%s\n" % (",".join(map(str, self.seen.values())).encode(), data))

    async def follow(self, inbox: Inbox) -> None:
        while self.unsettled:
            try:
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    frame = await inbox.get()
            except TimeoutError:
                await self.write(b": heartbeat\n\n")
                continue
            if frame is None or not await self._may_see(frame):
                return
            await self.write_frame(frame)
        # Nothing more will come, and a browser would otherwise reconnect at once.
        await self.write(b"retry: 3600000\n\n")

    async def _may_see(self, frame: Frame) -> bool:
        """A seat's view stops when its session or key does, though nothing was announced."""
        is_fresh = time.monotonic() - self.identified_at < CREDENTIALS_TRUSTED_SECONDS
        if is_fresh or not frame.snapshot.seats_of(self.player):
            return True
        self.identified_at = time.monotonic()
        try:
            return await asgi.in_thread(player_reading, self.headers) == self.player
        except (Refusal, DatabaseError):
            return False


async def stream_games(
    scope: asgi.Scope, receive: asgi.Receive, send: asgi.Send, game_id: str | None = None
) -> None:
    """Raises a Refusal only before the response has begun."""
    query = query_for("streamGame" if game_id else "streamGames", scope["query_string"])
    headers = asgi.headers_of(scope)
    form = TurnForm.from_query(query)
    game_ids = _game_ids(game_id or query.get("ids", ""))
    last_id = headers.get("Last-Event-ID") or query.get("lastEventId")
    seen = _counts_seen(last_id, len(game_ids))
    player, caller = await asgi.in_thread(_admit, headers, asgi.remote_address(scope), game_ids)
    reader, inbox = Reader(player, headers, form, game_ids, send), Inbox()
    async with AsyncExitStack() as stack:
        stack.enter_context(counted(caller))
        if player:
            stack.enter_context(hub.signed_in(player.pk, inbox))
        backlog: list[Frame] = []
        for each, count in zip(game_ids, seen, strict=True):
            latest = await stack.enter_async_context(hub.following(each, inbox))
            latest.snapshot.seat_for(player, form.seat)
            backlog += await _catch_up(reader, latest, count)
        if not backlog and not reader.unsettled:
            await asgi.start_response(send, 204, {})
        else:
            await asgi.start_response(send, 200, _HEADERS)
            await _serve(reader, backlog, inbox, receive)
    await send({"type": "http.response.body", "body": b""})


async def _serve(reader: Reader, backlog: list[Frame], inbox: Inbox, receive: asgi.Receive) -> None:
    leaving = asyncio.create_task(asgi.until_disconnect(receive))
    leaving.add_done_callback(lambda _task: inbox.put_nowait(None))
    try:
        await reader.write(b"retry: 1000\n\n")
        while backlog and not leaving.done():
            await reader.write_frame(backlog.pop(0))
            await asyncio.sleep(0)  # A long catch-up must not hold the loop.
        await reader.follow(inbox)
    finally:
        leaving.cancel()


async def _catch_up(reader: Reader, latest: Frame, seen: int | None) -> list[Frame]:
    game = latest.snapshot.game
    if seen is None or seen > game.action_count:
        reader.seen[game.pk] = max(0, game.action_count - 1)
        return [latest]
    reader.seen[game.pk] = seen
    if seen < game.action_count or game.amended:
        return [*await asgi.in_thread(frames_missed, latest.snapshot, seen), latest]
    if latest.snapshot.is_settled:
        reader.unsettled.discard(game.pk)
    return []


def _admit(
    headers: Mapping[str, str], address: str, game_ids: list[str]
) -> tuple[Player | None, str | None]:
    player = player_reading(headers)
    caller = count_request(player.pk if player else None, address)
    for game_id in game_ids:
        check_visible(player, game_id)
    return player, caller


def _game_ids(text: str) -> list[str]:
    game_ids = list(dict.fromkeys(filter(None, map(str.strip, text.split(",")))))
    if not 1 <= len(game_ids) <= limits.MOST_GAMES_PER_STREAM:
        message = _("ids: give 1 to %d game ids, with commas between.")
        raise malformed(message % limits.MOST_GAMES_PER_STREAM)
    if not all(map(could_be_id, game_ids)):
        raise no_such_game()
    return game_ids


def _counts_seen(last_event_id: str | None, games: int) -> list[int | None]:
    """An id that isn't ours is read as none: the reader starts from the present."""
    counts = (last_event_id or "").split(",")
    if len(counts) == games and all(c.isascii() and c.isdigit() and len(c) < 10 for c in counts):
        return [int(count) for count in counts]
    return [None] * games
