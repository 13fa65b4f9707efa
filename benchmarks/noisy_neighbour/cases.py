"""The neighbours. Each keeps within the site's limits, and goes on until it is cancelled."""

import asyncio
import socket
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import aiohttp
import psycopg

from benchmarks.stack import AS_PROXY

API = "/api/v1"
# As static/tournaments/event.js does, for 800 entrants.
REFRESH_SECONDS = 8


@dataclass
class Neighbour:
    client: aiohttp.ClientSession
    port: int
    database_url: str
    statuses: Counter[int] = field(default_factory=Counter)

    async def ask(self, route: str, headers: dict[str, str], body: Any = None) -> bytes:
        method, path = route.split()
        async with self.client.request(method, path, headers=headers, json=body) as response:
            self.statuses[response.status] += 1
            return await response.read()

    async def leave_unread(self, path: str, headers: list[dict[str, str]]) -> None:
        loop = asyncio.get_running_loop()
        with ExitStack() as stack:
            sockets = [stack.enter_context(socket.socket()) for _ in headers]
            for each, own in zip(sockets, headers, strict=True):
                each.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
                # With loopback's huge packets, the kernel would take megabytes off the server.
                each.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1400)
                each.setblocking(False)
                await loop.sock_connect(each, ("127.0.0.1", self.port))
                sent = {"Host": "127.0.0.1", **AS_PROXY, **own}
                lines = [f"GET {path} HTTP/1.1", *map(": ".join, sent.items()), "", ""]
                await loop.sock_sendall(each, "\r\n".join(lines).encode())
            for each in sockets:
                self.statuses[int((await loop.sock_recv(each, len("HTTP/1.1 200")))[-3:])] += 1
            await asyncio.Event().wait()


def token(session: str) -> dict[str, str]:
    return {"X-Session-Token": session}


def stranger(number: int) -> dict[str, str]:
    """From an address of their own, as the proxy would report it."""
    return {"X-Forwarded-For": f"198.51.100.{number + 1}"}


async def reads(neighbour: Neighbour, seeded: Any) -> None:
    route = f"GET {API}/games/{seeded['game']}/state"
    await asyncio.gather(*(neighbour.ask(route, token(seeded["token"])) for _ in range(300)))


async def locks(neighbour: Neighbour, seats: Any) -> None:
    async with await psycopg.AsyncConnection.connect(neighbour.database_url) as database:
        lock = "SELECT 1 FROM matches_game WHERE id = ANY(%s) FOR UPDATE"
        await database.execute(lock, [[seat["game"] for seat in seats]])
        moves = asyncio.gather(
            *(
                neighbour.ask(f"POST {API}/games/{s['game']}/move", token(s["token"]), s["move"])
                for s in seats
            )
        )
        await asyncio.sleep(8)
    await moves


async def polls(neighbour: Neighbour, key: Any) -> None:
    async def poll() -> None:
        while True:
            await neighbour.ask(f"GET {API}/agents/me/turns", {"Authorization": f"Bearer {key}"})

    await asyncio.gather(*(poll() for _ in range(4)))


async def streams(neighbour: Neighbour, game_ids: Any) -> None:
    path = f"{API}/games/stream?ids={','.join(game_ids)}"
    await neighbour.leave_unread(
        path, [{"Last-Event-ID": ",".join("0" * len(game_ids)), **stranger(0)}] * 50
    )


async def downloads(neighbour: Neighbour, _seeded: Any) -> None:
    path = "/static/vendor/three/three.core.js"
    await neighbour.leave_unread(path, [stranger(number) for number in range(10)])


async def providers(neighbour: Neighbour, buyers: Any) -> None:
    reset, checkout = "POST /_allauth/app/v1/auth/password/request", f"POST {API}/wallet/checkout"
    await asyncio.gather(
        *(neighbour.ask(checkout, token(buyer), {"product": "credits_100"}) for buyer in buyers),
        *(neighbour.ask(reset, stranger(n), {"email": f"buyer{n}@example.com"}) for n in range(20)),
    )


async def event(neighbour: Neighbour, seeded: Any, prefix: str = "") -> None:
    """A game ends each second, so every refresh finds something new."""

    async def watch(number: int) -> None:
        await asyncio.sleep(REFRESH_SECONDS * number / 50)
        while True:
            headers = {**stranger(number), "X-Stamp": "earlier"}
            await neighbour.ask(f"GET {prefix}/tournaments/{seeded['id']}", headers)
            await asyncio.sleep(REFRESH_SECONDS)

    async def resign() -> None:
        for seat in {seat["game"]: seat for seat in seeded["seats"]}.values():
            await neighbour.ask(f"POST {API}/games/{seat['game']}/resign", token(seat["token"]), {})
            await asyncio.sleep(1)

    await asyncio.gather(resign(), *map(watch, range(50)))


async def leads(neighbour: Neighbour, game_ids: Any) -> None:
    route = f"GET {API}/games/{game_ids[0]}/leads"
    await asyncio.gather(*(neighbour.ask(route, stranger(number)) for number in range(10)))


async def turns(neighbour: Neighbour, game_ids: Any) -> None:
    """Ten readers each step back through a long game."""

    async def step_back(reader: int) -> None:
        for number in range(500, 490, -1):
            route = f"GET {API}/games/{game_ids[0]}/turn?number={number}"
            await neighbour.ask(route, stranger(reader))

    await asyncio.gather(*map(step_back, range(10)))


async def bots(neighbour: Neighbour, guest: Any) -> None:
    headers, terms = token(guest), {"game": "ultimate", "players": 4, "opponent": "strong"}
    for _ in range(40):
        create = neighbour.client.post(
            f"{API}/sandbox/create", headers=headers | {"Accept-Encoding": "identity"}, json=terms
        )
        async with create as response:
            game_id = (await response.json())["gameId"]
        await neighbour.ask(f"POST {API}/games/{game_id}/resign", headers, {})


@dataclass(frozen=True)
class Case:
    make_noise: Callable[[Neighbour, Any], Awaitable[None]]
    seed: str = "guest"
    seconds: float = 5


CASES = {
    "reads": Case(reads, "four_seat_game"),
    "locks": Case(locks, "twelve_games", seconds=10),
    "polls": Case(polls, "busy_agent"),
    "streams": Case(streams, "long_games"),
    "downloads": Case(downloads, seconds=3),
    "providers": Case(providers, "buyers"),
    "event": Case(event, "large_event", seconds=REFRESH_SECONDS),
    "event-api": Case(partial(event, prefix=API), "second_event", seconds=REFRESH_SECONDS),
    "turns": Case(turns, "long_games", seconds=8),
    "leads": Case(leads, "long_games", seconds=8),
    "bots": Case(bots, seconds=8),
}


def client_of(port: int, **options: Any) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        f"http://127.0.0.1:{port}",
        headers=AS_PROXY,
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        **options,
    )


def be_noisy(name: str, port: int, database_url: str, seeded: Any) -> dict[int, int]:
    """Runs the case for its time, and counts the statuses that it was answered with."""

    async def run() -> dict[int, int]:
        async with client_of(port, auto_decompress=False) as client:
            neighbour, case = Neighbour(client, port, database_url), CASES[name]
            with suppress(TimeoutError):
                await asyncio.wait_for(case.make_noise(neighbour, seeded), case.seconds)
        return dict(neighbour.statuses)

    return asyncio.run(run())
