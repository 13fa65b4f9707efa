"""A guest in a browser, who moves and loads pages, and notes how long each took."""

import asyncio
import math
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import cycle
from typing import Any

import aiohttp

from benchmarks.noisy_neighbour.cases import API

GIVE_UP_SECONDS = 15
# Practice allows ten moves a second.
PAUSE_SECONDS = 0.1
CSRF_TOKEN = "q" * 32


class QuietPlayer:
    def __init__(self, client: aiohttp.ClientSession, origin: str, opponent: str) -> None:
        self.client, self.origin, self.opponent = client, origin, opponent
        self.headers: dict[str, str] = {}
        self.turn: dict[str, Any] = {}
        self.pages = cycle(["/", "/play", "/static/img/logo.svg"])
        self.waits: defaultdict[str, list[float]] = defaultdict(list)

    async def arrive(self) -> None:
        session = (await self._call("POST", "/guests", {}))["sessionToken"]
        self.headers = {
            "Cookie": f"sessionid={session}; csrftoken={CSRF_TOKEN}",
            "X-CSRFToken": CSRF_TOKEN,
            "Origin": self.origin,
        }

    async def play_for(self, seconds: float) -> dict[str, float]:
        """The 99th centile of each kind of wait, in seconds. A failure counts as endless."""
        self.waits.clear()
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            await asyncio.gather(self._move(), self._load_page(), asyncio.sleep(PAUSE_SECONDS))
        return {
            kind: sorted(waits)[math.ceil(0.99 * len(waits)) - 1]
            for kind, waits in sorted(self.waits.items())
        }

    async def _load_page(self) -> None:
        async with self._timed("page"):
            page = self.client.get(next(self.pages), headers=self.headers, raise_for_status=True)
            async with page as response:
                await response.read()

    async def _move(self) -> None:
        if not self.turn.get("validMoves"):
            terms = {"game": "ultimate", "options": {"variant": "classic"}}
            async with self._timed("page"):
                body = terms | {"opponent": self.opponent}
                self.turn = await self._call("POST", "/sandbox/create", body)
            return
        game = f"/games/{self.turn['gameId']}"
        async with self._timed("move"):
            move = self.turn["validMoves"][0] | {"nonce": self.turn["nonce"]}
            self.turn = await self._call("POST", f"{game}/move", move)
        if self.opponent != "self":
            async with self._timed("bot"):
                while self.turn.get("toMove") and not self.turn.get("validMoves"):
                    await asyncio.sleep(0.02)
                    self.turn = await self._call("GET", f"{game}/state")

    async def _call(self, method: str, path: str, body: Any = None) -> dict[str, Any]:
        async with self.client.request(
            method, API + path, json=body, headers=self.headers, raise_for_status=True
        ) as response:
            return dict(await response.json())

    @asynccontextmanager
    async def _timed(self, kind: str) -> AsyncIterator[None]:
        began = time.monotonic()
        try:
            async with asyncio.timeout(GIVE_UP_SECONDS):
                yield
            self.waits[kind].append(time.monotonic() - began)
        except (TimeoutError, aiohttp.ClientError) as error:
            print(f"  The quiet player's {kind} failed: {type(error).__name__} {error}")
            self.waits[kind].append(math.inf)
            self.turn = {}
