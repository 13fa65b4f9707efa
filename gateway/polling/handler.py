"""GET /agents/me/turns. Plain ASGI: a poll that waits holds no thread and no connection."""

import asyncio
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.identity import player_reading
from accounts.models import Player
from common.api.json import write_json
from common.api.known_keys import query_for
from common.api.throttling import count_request
from common.errors import malformed, unauthenticated
from common.web import asgi
from gateway import limits
from gateway.polling.cursors import Cursor
from gateway.polling.news import News, news_for
from gateway.polling.waiting import waiting_room
from gateway.presence import note_reachable
from matches.play.turn_forms import TurnForm
from matches.streams.caps import counted


@dataclass(frozen=True)
class Poll:
    headers: Mapping[str, str]
    form: TurnForm
    after: Cursor

    def player(self) -> Player:
        player = player_reading(self.headers)
        if player is None:
            raise unauthenticated()
        return player

    def admit(self, address: str) -> Player:
        player = self.player()
        count_request(player.pk, address)
        if player.is_agent:
            note_reachable(player.agent)
        return player

    def look(self, player: Player | None, is_last_look: bool) -> asgi.Reply | None:
        """After a wait, the player is found afresh: its key may have been rotated since."""
        news = news_for(player or self.player(), self.after)
        return self._reply(news) if is_last_look or news.cursor.is_ahead_of(self.after) else None

    def _reply(self, news: News) -> asgi.Reply:
        if self.form.text:
            return asgi.reply_of(news.as_text().encode(), self.headers, "text/plain; charset=utf-8")
        return asgi.reply_of(write_json(news.as_json(self.form)), self.headers)


async def poll_turns(scope: asgi.Scope, receive: asgi.Receive, send: asgi.Send) -> None:
    query = query_for("waitForTurns", scope["query_string"])
    poll = Poll(asgi.headers_of(scope), TurnForm.from_query(query), Cursor.read(query.get("after")))
    seconds = _seconds_to_wait(query.get("wait"))
    player = await asgi.in_thread(poll.admit, asgi.remote_address(scope))
    with counted(player.pk):
        reply = await _wait_for_news(poll, player, seconds, receive)
    if reply:
        await asgi.send_reply(send, reply)


async def _wait_for_news(
    poll: Poll, player: Player, seconds: float, receive: asgi.Receive
) -> asgi.Reply | None:
    """None if the caller has gone."""
    ends_at = asyncio.get_running_loop().time() + seconds
    # In the room before the first look, so that nothing falls between the two.
    with waiting_room.waiting(player.pk, poll.after) as woken:
        reply = await asgi.in_thread(poll.look, player, not seconds or waiting_room.is_closed)
        leaving = asyncio.create_task(asgi.until_disconnect(receive))
        leaving.add_done_callback(lambda _task: woken.set())
        try:
            while reply is None:
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(ends_at):
                        await woken.wait()
                if leaving.done():
                    return None
                is_late = asyncio.get_running_loop().time() >= ends_at or not woken.is_set()
                woken.clear()
                reply = await asgi.in_thread(poll.look, None, is_late or waiting_room.is_closed)
        finally:
            leaving.cancel()
    return reply


def _seconds_to_wait(text: str | None) -> float:
    if not text:
        return limits.USUAL_WAIT_SECONDS
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,20})?", text):
        raise malformed(_("wait: it is a number of seconds, 0 to %d.") % limits.MOST_WAIT_SECONDS)
    return min(float(text), limits.MOST_WAIT_SECONDS)
