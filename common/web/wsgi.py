"""Runs Django for the event loop. A thread makes a piece of a reply, and the loop sends it.

So a slow reader holds no thread, and a long reply is made only as fast as it is read. Its pieces
come from different threads and connections, so it can keep no cursor or transaction open.
"""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ
from django.http import HttpResponseBase
from django.utils.translation import gettext as _

from common.errors import Refusal
from common.web import asgi, lanes

PIECE_BYTES = 64 * 1024
MOST_HELD_BYTES = 32 * 1024 * 1024
"""What one caller's waiting requests and unread replies may take up."""
REQUEST_BYTES = 32 * 1024
"""About what a request takes up beside its body."""

Application = Callable[[Any, Any], Any]

_held_bytes: Counter[str] = Counter()


async def serve(
    django: Application, scope: asgi.Scope, body: bytes, receive: asgi.Receive, send: asgi.Send
) -> None:
    caller = scope["caller"]
    _check_room(caller)
    reply = _Reply(django, scope, body)
    held = REQUEST_BYTES + len(body)
    _held_bytes[caller] += held
    gone = None
    try:
        made = await lanes.requests.run(caller, reply.begin)
        _held_bytes[caller] += len(made)
        held += len(made)
        await send(reply.start)
        if reply.is_made and len(made) <= PIECE_BYTES:
            await send({"type": "http.response.body", "body": made})
            return
        gone = asyncio.create_task(asgi.until_disconnect(receive))
        while made and not gone.done():
            for at in range(0, len(made), PIECE_BYTES):
                piece = made[at : at + PIECE_BYTES]
                await send({"type": "http.response.body", "body": piece, "more_body": True})
            made = b"" if reply.is_made else await lanes.requests.run(caller, reply.make_more)
        await send({"type": "http.response.body"})
    finally:
        _held_bytes[caller] -= held
        if not _held_bytes[caller]:
            del _held_bytes[caller]
        if gone:
            gone.cancel()
        if reply.response is not None and not reply.is_made:
            await lanes.requests.run(caller, reply.response.close)


def _check_room(caller: str, spare_bytes: int = 0) -> None:
    if _held_bytes[caller] >= MOST_HELD_BYTES + spare_bytes:
        message = _("Too many of your requests are waiting, or their replies are unread.")
        raise Refusal(429, "rate_limited", message, retry_after=1)


class _Reply:
    start: asgi.Message
    response: HttpResponseBase | None = None
    is_made = False
    _chunks: Iterator[bytes]

    def __init__(self, django: Application, scope: asgi.Scope, body: bytes) -> None:
        self._django, self._caller = django, scope["caller"]
        # Django reads only as much as Content-Length says, and a chunked request has none.
        environ = build_environ(scope, BytesIO(body))  # type: ignore[arg-type]
        self._environ = {**environ, "CONTENT_LENGTH": str(len(body))}

    def begin(self) -> bytes:
        # Replies have piled up while this waited. The margin lets a full queue that is read drain.
        _check_room(self._caller, spare_bytes=MOST_HELD_BYTES // 2)
        self.response = response = self._django(self._environ, self._start_response)
        self._chunks = iter(response)
        return self.make_more()

    def make_more(self) -> bytes:
        made = bytearray()
        is_whole = not getattr(self.response, "streaming", False)
        for chunk in self._chunks:
            made += chunk
            if len(made) >= PIECE_BYTES and not is_whole:
                return bytes(made)
        if self.response is not None:
            self.response.close()
        self.is_made, self.response, self._chunks = True, None, iter(())
        return bytes(made)

    def _start_response(self, status: str, headers: Iterable[tuple[str, str]]) -> None:
        raw = [
            (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
            for name, value in headers
        ]
        self.start = {"type": "http.response.start", "status": int(status[:3]), "headers": raw}
