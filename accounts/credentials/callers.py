"""Whose share of the threads a request takes: its player's, or else its address's.

A classroom shares an address, so each player has a share. A key or a cookie counts only once it
is known to be real, so making them up buys nothing. It grants no rights: views check those.
"""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.db import Error as DatabaseError
from django.http import parse_cookie

from accounts.credentials.identity import TOKEN_HEADER, player_reading
from common.errors import Refusal
from common.web import asgi, lanes
from common.web.addresses import address_key

LOOK_UP_SECONDS = 1

_player_ids = LocMemCache("callers", {"TIMEOUT": 600, "OPTIONS": {"MAX_ENTRIES": 20_000}})


async def caller_of(scope: asgi.Scope) -> str:
    headers = asgi.headers_of(scope)
    session = parse_cookie(headers.get("Cookie", "")).get(settings.SESSION_COOKIE_NAME)
    claims = (headers.get("Authorization"), headers.get(TOKEN_HEADER), session)
    digest = sha256(ascii(claims).encode()).hexdigest()
    if player_id := _player_ids.get(digest):
        return str(player_id)
    address = address_key(asgi.remote_address(scope)) or "loopback"
    if any(claims):
        with suppress(Refusal, DatabaseError, TimeoutError):
            async with asyncio.timeout(LOOK_UP_SECONDS):
                return await lanes.callers.run(address, _look_up, digest, headers) or address
    return address


def _look_up(digest: str, headers: Mapping[str, str]) -> str | None:
    if digest not in _player_ids and (player := player_reading(headers)):
        _player_ids.set(digest, player.pk)
    player_id: str | None = _player_ids.get(digest)
    return player_id
