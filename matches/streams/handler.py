"""GET /games/{id}/stream and /games/stream?ids=, as server-sent events.

Plain ASGI: an open stream holds no thread and no database connection.
"""

from contextlib import AsyncExitStack

from django.utils import translation
from django.utils.translation import gettext as _

from accounts.credentials.identity import player_reading
from accounts.models import Player
from common.api.known_keys import query_for
from common.api.throttling import count_request
from common.db.ids import could_be_id
from common.errors import malformed
from common.web import asgi, lanes
from common.web.languages import language_for
from matches import limits
from matches.access import no_such_game
from matches.play.turn_forms import TurnForm
from matches.streams.caps import counted
from matches.streams.hub import hub
from matches.streams.reader import Reader

_HEADERS = {
    "Content-Type": "text/event-stream; charset=utf-8",
    "Cache-Control": "no-store",
    "X-Accel-Buffering": "no",
}


async def stream_games(
    scope: asgi.Scope, receive: asgi.Receive, send: asgi.Send, game_id: str | None = None
) -> None:
    """Raises a Refusal only before the response has begun."""
    query = query_for("streamGame" if game_id else "streamGames", scope["query_string"])
    if language := query.get("language"):
        translation.activate(language_for(scope["path"], language))
    form = TurnForm.from_query(query)
    game_ids = _game_ids(game_id or query.get("ids", ""))
    last_id = asgi.headers_of(scope).get("Last-Event-ID") or query.get("lastEventId")
    seen = _counts_seen(last_id, len(game_ids))
    player, caller = await lanes.requests.run(scope["caller"], _admit, scope)
    reader = Reader(scope, player, form, send)
    reader.must_be_renewed = query.get("renew") == "true"
    async with AsyncExitStack() as stack:
        stack.enter_context(counted(caller))
        if player:
            stack.enter_context(hub.signed_in(player, reader.inbox))
        for each, count in zip(game_ids, seen, strict=True):
            feed = await stack.enter_async_context(hub.following(each, reader.inbox))
            snapshot = feed.latest.snapshot
            if snapshot.series.is_private:
                await lanes.requests.run(scope["caller"], snapshot.check_may_see, player)
            snapshot.seat_for(player, form.seat)
            reader.start(feed, count)
        if reader.unsettled:
            await asgi.start_response(send, 200, {**_HEADERS, "Content-Language": form.language})
            await reader.follow(receive)
        else:
            await asgi.start_response(send, 204, {})
    await send({"type": "http.response.body", "body": b""})


def _admit(scope: asgi.Scope) -> tuple[Player | None, str | None]:
    player = player_reading(asgi.headers_of(scope))
    return player, count_request(player.pk if player else None, asgi.remote_address(scope))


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
