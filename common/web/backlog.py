"""The memory that each caller's waiting requests and unread replies take up, which is bounded."""

from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from django.utils.translation import gettext as _

from common.errors import Refusal
from common.web.asgi import Send

PIECE_BYTES = 64 * 1024
MOST_HELD_BYTES = 32 * 1024 * 1024
REQUEST_BYTES = 32 * 1024
"""About what a request takes up beside its body."""

_held_bytes: Counter[str] = Counter()


def check_room(caller: str, *, has_queued: bool = False) -> None:
    """Replies pile up while a request waits. The margin lets a full queue that is read drain."""
    if _held_bytes[caller] >= MOST_HELD_BYTES * (1.5 if has_queued else 1):
        message = _("Too many of your requests are waiting, or their replies are unread.")
        raise Refusal(429, "rate_limited", message, retry_after=1)


def queued(caller: str, body: bytes) -> AbstractContextManager[None]:
    check_room(caller)
    return holding(caller, REQUEST_BYTES + len(body))


@contextmanager
def holding(caller: str, size: int) -> Iterator[None]:
    _held_bytes[caller] += size
    try:
        yield
    finally:
        _held_bytes[caller] -= size
        if not _held_bytes[caller]:
            del _held_bytes[caller]


async def send_body(caller: str, send: Send, body: bytes, *, more: bool = False) -> None:
    """Each piece waits until the one before it has been read. Until then the body counts."""
    with holding(caller, len(body)):
        for at in range(0, len(body) or 1, PIECE_BYTES):
            piece, is_last = body[at : at + PIECE_BYTES], at + PIECE_BYTES >= len(body)
            message = {"type": "http.response.body", "body": piece}
            await send({**message, "more_body": more or not is_last})
