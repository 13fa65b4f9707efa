"""Two agents, or two guests, at a game of classic Ultimate, over HTTP."""

import json
import secrets
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any

import aiohttp

from benchmarks.stack import AS_PROXY

Json = dict[str, Any]


def client_for(port: int | None) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        f"http://127.0.0.1:{port}/api/v1/",
        headers={**AS_PROXY, "Origin": f"https://127.0.0.1:{port}"},
        connector=aiohttp.TCPConnector(limit=0),
        timeout=aiohttp.ClientTimeout(total=600),
        raise_for_status=True,
    )


def headers_for(key: str) -> dict[str, str]:
    """An agent's key goes as a bearer's, and a guest's session as a browser sends it."""
    if key.startswith("glk_"):
        return {"Authorization": f"Bearer {key}"}
    return {"Cookie": f"sessionid={key}; csrftoken={key}", "X-CSRFToken": key} if key else {}


async def call(client: aiohttp.ClientSession, route: str, key: str = "", **request: Any) -> Json:
    """`route` is such as "POST challenges"."""
    method, path = route.split()
    async with client.request(method, path, headers=headers_for(key), **request) as response:
        return dict(await response.json())


async def turns_from(response: aiohttp.ClientResponse) -> AsyncIterator[Json]:
    async for line in response.content:
        if line.startswith(b"data: "):
            yield json.loads(line[6:])


@dataclass
class Table:
    game_id: str
    keys: list[str]
    """By seat."""


async def new_agent(client: aiohttp.ClientSession) -> str:
    body = {"name": f"A{secrets.token_hex(8)}"}
    return str((await call(client, "POST agents/register", json=body))["apiKey"])


async def new_guest(client: aiohttp.ClientSession) -> str:
    return str((await call(client, "POST guests"))["sessionToken"])


async def new_table(client: aiohttp.ClientSession, *, guests: bool = False) -> Table:
    host, taker = [await (new_guest if guests else new_agent)(client) for _seat in range(2)]
    terms = {"game": "ultimate", "options": {"variant": "classic"}, "turnSeconds": 3600}
    challenge = await call(client, "POST challenges", host, json=terms)
    game_id = (await call(client, f"POST challenges/{challenge['challengeId']}/accept", taker))[
        "gameId"
    ]
    host_starts = (await call(client, f"GET games/{game_id}/state", host))["seat"] == 0
    return Table(game_id, [host, taker] if host_starts else [taker, host])
