"""For the few handlers that run on the event loop, outside Django."""

import gzip
import re
from collections.abc import Awaitable, Callable, Mapping, MutableMapping
from typing import Any, TypeVar

from django.utils.datastructures import CaseInsensitiveMapping

from common.api.json import write_json
from common.errors import Refusal
from common.web import lanes
from common.web.languages import reply_language

Scope = MutableMapping[str, Any]
Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Reply = tuple[dict[str, str], bytes]
Value = TypeVar("Value")

# A few packets leave together, so a reply this short would arrive no sooner for being smaller.
_SMALLEST_COMPRESSED_BYTES = 4096


async def in_thread(work: Callable[..., Value], *args: Any) -> Value:
    """For database work that is no one caller's."""
    return await lanes.shared.run("", work, *args)


def headers_of(scope: Scope) -> Mapping[str, str]:
    return CaseInsensitiveMapping(
        (name.decode("latin-1"), value.decode("latin-1")) for name, value in scope["headers"]
    )


def remote_address(scope: Scope) -> str:
    return str(scope["client"][0]) if scope.get("client") else ""


async def start_response(send: Send, status: int, headers: Mapping[str, str]) -> None:
    raw = [(name.lower().encode(), value.encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": status, "headers": raw})


def reply_of(
    body: bytes, request_headers: Mapping[str, str], content_type: str = "application/json"
) -> Reply:
    headers = {
        "Content-Type": content_type,
        "Content-Language": reply_language(),
        "Cache-Control": "no-store",
        "X-Content-Type-Options": "nosniff",
        "Vary": "Accept-Encoding",
    }
    is_long = len(body) >= _SMALLEST_COMPRESSED_BYTES
    if is_long and re.search(r"\bgzip\b", request_headers.get("Accept-Encoding", "")):
        body, headers["Content-Encoding"] = gzip.compress(body, compresslevel=1), "gzip"
    return {**headers, "Content-Length": str(len(body))}, body


async def send_refusal(send: Send, refusal: Refusal) -> None:
    body = write_json(refusal.as_json())
    headers = {"Content-Type": "application/json", "Content-Length": str(len(body))}
    headers["Content-Language"] = reply_language()
    await start_response(send, refusal.status, headers | refusal.headers())
    await send({"type": "http.response.body", "body": body})


async def until_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
