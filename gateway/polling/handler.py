"""GET /agents/me/turns. Plain ASGI: a poll that waits holds no thread and no connection."""

import asyncio
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from django.utils.translation import gettext as _

from accounts.credentials.identity import player_reading
from accounts.models import Player
from common.api.known_keys import query_for
from common.api.throttling import count_request
from common.errors import malformed, unauthenticated
from common.web import asgi, backlog, lanes
from gateway import limits
from gateway.polling.cursors import Cursor
from gateway.polling.news import news_for, standing_of
from gateway.polling.waiting import waiting_room
from gateway.presence import note_reachable
from matches.play.turn_forms import TurnForm
from matches.streams.caps import counted


@dataclass(frozen=True)
class Poll:
    caller: str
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
        player = player or self.player()
        if not is_last_look and not standing_of([player.pk])[player.pk].is_ahead_of(self.after):
            return None
        backlog.check_room(self.caller, has_queued=True)
        body = news_for(player, self.after, self.form).body()
        return asgi.reply_of(body, self.headers, self.form.content_type)


async def poll_turns(scope: asgi.Scope, receive: asgi.Receive, send: asgi.Send) -> None:
    query = query_for("waitForTurns", scope["query_string"])
    form, after = TurnForm.from_query(query), Cursor.read(query.get("after"))
    poll = Poll(scope["caller"], asgi.headers_of(scope), form, after)
    seconds = _seconds_to_wait(query.get("wait"))
    player = await lanes.requests.run(poll.caller, poll.admit, asgi.remote_address(scope))
    with counted(player.pk):
        reply = await _wait_for_news(poll, player, seconds, receive)
    if reply:
        await asgi.start_response(send, 200, reply[0])
        await backlog.send_body(poll.caller, send, reply[1])


async def _wait_for_news(
    poll: Poll, player: Player, seconds: float, receive: asgi.Receive
) -> asgi.Reply | None:
    """None if the caller has gone."""
    ends_at = asyncio.get_running_loop().time() + seconds
    look = partial(lanes.requests.run, poll.caller, poll.look)
    # In the room before the first look, so that nothing falls between the two.
    with waiting_room.waiting(player, poll.after) as woken:
        reply = await look(player, not seconds or waiting_room.is_closed)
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
                reply = await look(None, is_late or waiting_room.is_closed)
        finally:
            leaving.cancel()
    return reply


def _seconds_to_wait(text: str | None) -> float:
    if not text:
        return limits.USUAL_WAIT_SECONDS
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,20})?", text):
        raise malformed(_("wait: it is a number of seconds, 0 to %d.") % limits.MOST_WAIT_SECONDS)
    return min(float(text), limits.MOST_WAIT_SECONDS)
