"""Requests that are too large, sent to a real server. None is sent whole before its answer."""

import asyncio
import json
import socket
from contextlib import closing
from http.client import HTTPResponse

import pytest
import uvicorn
from uvicorn.server import ServerState

from gridlock import protocol

GET = b"GET /api/v1/games/active HTTP/1.1\r\nHost: localhost\r\n"
MIB = 1024 * 1024


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=10)


def answer(connection, request):
    connection.sendall(request)
    response = HTTPResponse(connection)
    response.begin()
    return response.status, json.loads(response.read()).get("error", {}).get("code")


def announcing_a_body(line):
    return line + b" HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % (8 * MIB)


TOO_LARGE = {
    "unfinished header": (GET + b"X-Note: " + b"a" * MIB, (431, "headers_too_large")),
    "whole header": (GET + b"X-Note: " + b"a" * 8 * MIB + b"\r\n\r\n", (431, "headers_too_large")),
    "just over": (GET + b"X-Note: " + b"a" * 65_536 + b"\r\n\r\n", (431, "headers_too_large")),
    "many headers": (GET + b"A: b\r\n" * 101, (431, "headers_too_large")),
    "blank lines": (b"\r\n" * MIB, (431, "headers_too_large")),
    "address": (b"GET /?" + b"a" * 20_000, (414, "address_too_long")),
    "move": (announcing_a_body(b"POST /api/v1/games/a/move"), (413, "too_large")),
    "stream": (announcing_a_body(b"GET /api/v1/games/a/stream"), (413, "too_large")),
    "poll": (announcing_a_body(b"GET /api/v1/agents/me/turns"), (413, "too_large")),
}


@pytest.mark.parametrize("kind", TOO_LARGE)
def test_it_is_refused_at_once(server, kind):
    request, refusal = TOO_LARGE[kind]
    with connect(server) as connection:
        assert answer(connection, request) == refusal


def test_the_limits_are_for_each_request_and_not_for_its_connection(server):
    large = GET + b"X-Note: " + b"a" * 60_000 + b"\r\n" + b"A: b\r\n" * 90 + b"\r\n"
    with connect(server) as connection:
        assert [answer(connection, large) for _ in range(3)] == [(200, None)] * 3
        assert answer(connection, GET + b"X-Note: " + b"a" * MIB)[0] == 431


@pytest.mark.parametrize("start", [b"0\r\nX-Trailer: ", b"ffffffff\r\n"])
def test_a_trailer_or_a_refused_body_that_never_ends_is_cut_off(server, start):
    head = b"POST /api/v1/guests HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n"
    with connect(server) as connection, pytest.raises(ConnectionError):
        connection.sendall(head + start + b"a" * 64 * MIB)


def test_headers_that_stop_half_way_are_given_up_on(monkeypatch):
    monkeypatch.setattr(protocol, "HEAD_SECONDS", 0)
    config = uvicorn.Config(print, ws="none", log_config=None)

    async def ask():
        ours, theirs = socket.socketpair()
        await asyncio.get_running_loop().connect_accepted_socket(
            lambda: protocol.BoundedProtocol(config, ServerState(), {}), theirs
        )
        reader, writer = await asyncio.open_connection(sock=ours)
        with closing(writer):
            writer.write(GET)
            return await asyncio.wait_for(reader.read(), 10)

    assert asyncio.run(ask()).startswith(b"HTTP/1.1 408 ")
