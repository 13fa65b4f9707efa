"""uvicorn's HTTP, with limits. Left to itself it reads a header of any size into memory."""

import asyncio

from django.utils.translation import gettext as _
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from common.api.json import write_json
from common.errors import Refusal

MAX_ADDRESS_BYTES = 16 * 1024
MAX_HEADER_BYTES = 64 * 1024
MAX_HEADERS = 100
HEAD_SECONDS = 30
UNREAD_SECONDS = 60
# Many clients read no answer until they have sent everything, so some of the rest is thrown away.
MOST_DISCARDED_BYTES = 16 * 1024 * 1024
LINGER_SECONDS = 2

# This leaves room for the spaces and line ends, which the parser doesn't hand over.
_MOST_UNPARSED_BYTES = MAX_ADDRESS_BYTES + MAX_HEADER_BYTES + 1024


class BoundedProtocol(HttpToolsProtocol):
    _header_bytes = 0
    _request_bytes = 0
    _unparsed_bytes = 0
    """What has come since the end of a head, or since the last piece of a body."""
    _in_body = False
    _refusal: Refusal | None = None
    _timer: asyncio.TimerHandle | None = None
    _unread_timer: asyncio.TimerHandle | None = None

    def data_received(self, data: bytes) -> None:
        self._request_bytes += len(data)
        if self._request_bytes > MOST_DISCARDED_BYTES:
            self.transport.close()
        elif self._refusal is None:
            self._unparsed_bytes += len(data)
            super().data_received(data)
            self._check_unfinished_head()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        self._stop_unread_timer()
        super().connection_lost(exc)

    def pause_writing(self) -> None:
        """The reader has stopped taking the reply, whichever handler is sending it."""
        self._unread_timer = self.loop.call_later(UNREAD_SECONDS, self.transport.abort)
        super().pause_writing()

    def resume_writing(self) -> None:
        self._stop_unread_timer()
        super().resume_writing()

    def on_url(self, url: bytes) -> None:
        super().on_url(url)
        if len(self.url) > MAX_ADDRESS_BYTES:
            sentence = _("The address is over the limit of %d KiB.") % (MAX_ADDRESS_BYTES // 1024)
            raise self._refuse(Refusal(414, "address_too_long", sentence))

    def on_header(self, name: bytes, value: bytes) -> None:
        self._header_bytes += len(name) + len(value)
        if self._header_bytes > MAX_HEADER_BYTES or len(self.headers) >= MAX_HEADERS:
            raise self._refuse(_headers_too_large())
        super().on_header(name, value)

    def on_headers_complete(self) -> None:
        self._unparsed_bytes, self._in_body = 0, True
        self._stop_timer()
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._unparsed_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._header_bytes = self._request_bytes = self._unparsed_bytes = 0
        self._in_body = False
        super().on_message_complete()

    def send_400_response(self, msg: str) -> None:
        """uvicorn calls this whenever the parser stops, as it does for our own refusals."""
        if self._refusal is None:
            super().send_400_response(msg)

    def _check_unfinished_head(self) -> None:
        if self._refusal:
            return
        if self._unparsed_bytes > _MOST_UNPARSED_BYTES:
            self._refuse(_headers_too_large())
        elif self._unparsed_bytes and not self._in_body and not self._timer:
            sentence = _("The request's headers took over %d seconds to arrive.") % HEAD_SECONDS
            too_slow = Refusal(408, "too_slow", sentence)
            self._timer = self.loop.call_later(HEAD_SECONDS, self._refuse, too_slow)

    def _refuse(self, refusal: Refusal) -> Refusal:
        self._refusal = refusal
        self._stop_timer()
        if self.transport.is_closing() or (self.cycle and not self.cycle.response_complete):
            self.transport.close()  # An answer here would land inside another.
            return refusal
        body = write_json(refusal.as_json())
        head = b"content-type: application/json\r\nconnection: close\r\ncontent-length: %d\r\n\r\n"
        self.transport.write(STATUS_LINE[refusal.status] + head % len(body) + body)
        self.transport.write_eof()
        self._timer = self.loop.call_later(LINGER_SECONDS, self.transport.close)
        return refusal

    def _stop_unread_timer(self) -> None:
        if self._unread_timer:
            self._unread_timer.cancel()

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None


def _headers_too_large() -> Refusal:
    sentence = _("A request may have %(count)d headers, of %(kib)d KiB in all.")
    limits = {"count": MAX_HEADERS, "kib": MAX_HEADER_BYTES // 1024}
    return Refusal(431, "headers_too_large", sentence % limits)
