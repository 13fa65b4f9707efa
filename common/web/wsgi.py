"""Runs Django for the event loop. A thread makes a piece of a reply, and the loop sends it.

So a slow reader holds no thread, and a long reply is made only as fast as it is read. Its pieces
come from different threads and connections, so it can keep no cursor or transaction open.
"""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ
from django.http import HttpResponseBase

from common.web import asgi, backlog, lanes

Application = Callable[[Any, Any], Any]


async def serve(
    django: Application, scope: asgi.Scope, body: bytes, receive: asgi.Receive, send: asgi.Send
) -> None:
    caller = scope["caller"]
    reply = _Reply(django, scope, body)
    with backlog.queued(caller, body):
        path = scope["method"] + scope["path"]
        made = await lanes.requests.run(caller, reply.begin, path=path)
    await send(reply.start)
    if reply.response is None:
        return await backlog.send_body(caller, send, made)
    gone = asyncio.create_task(asgi.until_disconnect(receive))
    try:
        while reply.response is not None and not gone.done():
            await backlog.send_body(caller, send, made, more=True)
            made = await lanes.requests.run(caller, reply.make_more)
        await backlog.send_body(caller, send, made)
    finally:
        gone.cancel()
        if reply.response is not None:
            await lanes.requests.run(caller, reply.response.close)


class _Reply:
    start: asgi.Message
    response: HttpResponseBase | None = None
    """None again once all of it has been made."""
    _chunks: Iterator[bytes]

    def __init__(self, django: Application, scope: asgi.Scope, body: bytes) -> None:
        self._django, self._caller = django, scope["caller"]
        # Django reads only as much as Content-Length says, and a chunked request has none.
        environ = build_environ(scope, BytesIO(body))  # type: ignore[arg-type]
        self._environ = {**environ, "CONTENT_LENGTH": str(len(body))}

    def begin(self) -> bytes:
        backlog.check_room(self._caller, has_queued=True)
        self.response = response = self._django(self._environ, self._start_response)
        self._chunks = iter(response)
        return self.make_more()

    def make_more(self) -> bytes:
        made = bytearray()
        is_whole = not getattr(self.response, "streaming", False)
        for chunk in self._chunks:
            made += chunk
            if len(made) >= backlog.PIECE_BYTES and not is_whole:
                return bytes(made)
        if self.response is not None:
            self.response.close()
        self.response, self._chunks = None, iter(())
        return bytes(made)

    def _start_response(self, status: str, headers: Iterable[tuple[str, str]]) -> None:
        raw = [
            (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
            for name, value in headers
        ]
        self.start = {"type": "http.response.start", "status": int(status[:3]), "headers": raw}
