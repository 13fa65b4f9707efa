"""Moves and streams go to plain ASGI handlers, and all else to Django on a pool of threads."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager

from django.db import Error as DatabaseError
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.credentials.callers import caller_of
from common.api import API_PREFIX, MAX_BODY_BYTES
from common.errors import Refusal, malformed, too_large, unavailable
from common.web import asgi, wsgi
from common.web.languages import language_for
from gateway.polling.handler import poll_turns
from gridlock import metrics
from matches.api import move
from matches.play.move_bodies import MOST_MOVE_BYTES
from matches.streams.handler import stream_games

MAX_FORM_BYTES = 1024 * 1024
UPLOAD_SECONDS = 30

Handler = Callable[..., Awaitable[None]]

STREAMS: list[tuple[re.Pattern[str], Handler]] = [
    (re.compile(rf"{API_PREFIX}games/(?:(?P<game_id>[^/,]+)/)?stream/?"), stream_games),
    (re.compile(rf"{API_PREFIX}agents/me/turns/?"), poll_turns),
]


class Router:
    def __init__(
        self, django: wsgi.Application, lifespan: Callable[[], AbstractAsyncContextManager[None]]
    ) -> None:
        self.django = django
        self.lifespan = lifespan

    async def __call__(self, scope: asgi.Scope, receive: asgi.Receive, send: asgi.Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
        elif scope["type"] == "http":
            accepted = (value for name, value in scope["headers"] if name == b"accept-language")
            translation.activate(language_for(scope["path"], b",".join(accepted).decode("latin-1")))
            kind = metrics.kind_of(scope["path"])
            send = metrics.measured(scope, send, kind)
            try:
                with metrics.OPEN_REQUESTS.labels(kind).track_inprogress():
                    await self._route(scope, receive, send)
            except Refusal as refusal:
                await asgi.send_refusal(send, refusal)
        else:
            await send({"type": "websocket.close"})

    async def _live(self, receive: asgi.Receive, send: asgi.Send) -> None:
        await receive()
        async with self.lifespan():
            await send({"type": "lifespan.startup.complete"})
            await receive()
        await send({"type": "lifespan.shutdown.complete"})

    async def _route(self, scope: asgi.Scope, receive: asgi.Receive, send: asgi.Send) -> None:
        if not scope["query_string"].isascii():
            raise malformed(_("Percent-encode the query: it must be ASCII."))
        most = MAX_BODY_BYTES if scope["path"].startswith(API_PREFIX) else MAX_FORM_BYTES
        if moved_in := move.ROUTE.fullmatch(scope["path"]):
            most = MOST_MOVE_BYTES
        if any(name == b"content-length" and float(size) > most for name, size in scope["headers"]):
            raise too_large(most)
        if (body := await _whole_body(receive, most)) is None:
            return
        if moved_in:
            await move.take_move(scope, body, send, moved_in[1])
            return
        scope["caller"] = await caller_of(scope)
        for pattern, handler in STREAMS:
            if match := pattern.fullmatch(scope["path"]):
                await _stream(handler, scope, receive, send, match.groupdict())
                return
        await wsgi.serve(self.django, scope, body, receive, send)


async def _stream(
    handler: Handler,
    scope: asgi.Scope,
    receive: asgi.Receive,
    send: asgi.Send,
    arguments: dict[str, str | None],
) -> None:
    if scope["method"] != "GET":
        raise Refusal(405, "method_not_allowed", _("A stream is read with GET."))
    try:
        await handler(scope, receive, send, **arguments)
    except DatabaseError as error:
        raise unavailable(error) from None


async def _whole_body(receive: asgi.Receive, most_bytes: int) -> bytes | None:
    """Read here, so that a slow upload holds no thread. None if the caller has gone."""
    body = bytearray()
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                if len(body) > most_bytes:
                    raise too_large(most_bytes)
                if not message.get("more_body"):
                    return bytes(body)
    except TimeoutError:
        sentence = _("The request's body took over %d seconds to arrive.") % UPLOAD_SECONDS
        raise Refusal(408, "too_slow", sentence) from None
    return None
