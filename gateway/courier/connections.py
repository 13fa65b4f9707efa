"""Connections to addresses that players give, which may lead only where the address rule allows."""

import errno
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import aiohttp
from aiohttp import AddrInfoType
from django.conf import settings

from gateway import limits
from gateway.address_rule import may_connect

NOT_ALLOWED = "not an address that pushes may go to"
# Shorter than servers keep an idle connection, or we would blame them for closing one.
_KEEP_ALIVE_SECONDS = 1.5

Sessions = dict[str, aiohttp.ClientSession]
"""One for each scheme."""


@asynccontextmanager
async def checked_sessions() -> AsyncIterator[Sessions]:
    # Not the threaded resolver: one player's slow DNS would take all its threads.
    resolver = aiohttp.AsyncResolver()
    try:
        async with (
            _session(resolver, is_https=True) as https,
            _session(resolver, is_https=False) as http,
        ):
            yield {"https": https, "http": http}
    finally:
        await resolver.close()


def seconds_asked_for(response: aiohttp.ClientResponse) -> int:
    """By `Retry-After`, or else 0."""
    wait = response.headers.get("Retry-After", "")
    return int(wait[:6]) if wait.isascii() and wait.isdigit() else 0


def _session(resolver: aiohttp.AsyncResolver, *, is_https: bool) -> aiohttp.ClientSession:
    connector = aiohttp.TCPConnector(
        limit=0,
        resolver=resolver,
        keepalive_timeout=_KEEP_ALIVE_SECONDS,
        socket_factory=partial(_checked_socket, is_https=is_https),
    )
    return aiohttp.ClientSession(
        connector=connector,
        timeout=aiohttp.ClientTimeout(total=None, connect=limits.CONNECT_SECONDS),
        cookie_jar=aiohttp.DummyCookieJar(),
        auto_decompress=False,
    )


def _checked_socket(info: AddrInfoType, *, is_https: bool) -> socket.socket:
    """Sees the very number that will be connected to, so a name can't change its answer after."""
    family, kind, protocol, _name, address = info
    if not may_connect(str(address[0]), is_https=is_https, is_local=settings.GRIDLOCK_IS_LOCAL):
        raise PermissionError(errno.EACCES, NOT_ALLOWED)
    return socket.socket(family, kind, protocol)
