"""An agent at a URL, which is pushed signed turns as a server would push them."""

import asyncio
import json
import secrets
import time
from contextlib import suppress

import aiohttp

from engine.values import Json, Move
from toolkit.duel.contestant import CannotPlay, Contestant, NoMove
from toolkit.replies import MOST_REPLY_BYTES, move_in, reply_text
from toolkit.signing import signed_headers

TRIES = 3
PAUSE_SECONDS = 0.2
NEWS_SECONDS = 10
GATEWAY_FAILURES = (502, 503, 504)


class _Down(NoMove):
    """The push didn't reach the agent."""


class WebhookContestant(Contestant):
    # Its server may answer one push at a time, and then other games would run its clocks down.
    games_at_once = 1
    session: aiohttp.ClientSession | None = None

    def __init__(self, url: str, secret: str) -> None:
        super().__init__(url)
        self.secret = secret

    async def get_ready(self) -> None:
        if self.session:
            return
        self.session = aiohttp.ClientSession(
            timeout=aiohttp.ClientTimeout(),
            auto_decompress=False,
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"Content-Type": "application/json", "Accept-Encoding": "identity"},
        )
        try:
            # As on a server, an agent may answer a ping as it likes.
            with suppress(NoMove, TimeoutError):
                async with asyncio.timeout(NEWS_SECONDS):
                    await self._push({"event": "ping"}, _new_id())
        except (aiohttp.ClientConnectorError, aiohttp.InvalidURL) as error:
            raise CannotPlay(f"Can't reach {self.name}: {error}") from None
        except aiohttp.ClientError:
            return

    async def choose(self, turn: Json) -> Move:
        reply = await self._deliver(turn)
        if (move := move_in(reply)) is None:
            raise NoMove(
                f"its reply held no move: {reply[:200]!r}. A duel has no API to send one to later"
            )
        return move

    async def hear(self, event: Json) -> None:
        with suppress(NoMove, TimeoutError, aiohttp.ClientError):
            async with asyncio.timeout(NEWS_SECONDS):
                await self._push(event, _new_id())

    async def close(self) -> None:
        if self.session:
            await self.session.close()

    async def _deliver(self, turn: Json) -> str:
        message_id = _new_id()
        for tried in range(TRIES):
            await asyncio.sleep(PAUSE_SECONDS * tried)
            try:
                return await self._push(turn, message_id)
            except NoMove as refused:
                failure = refused
            except aiohttp.ClientError as error:
                kind = _Down if isinstance(error, aiohttp.ClientConnectorError) else NoMove
                failure = kind(f"the push failed: {error}")
        if isinstance(failure, _Down) and self.is_excused_when_down:
            raise CannotPlay(f"Can't reach {self.name}: {failure}")
        raise failure

    async def _push(self, message: Json, message_id: str) -> str:
        assert self.session
        body = json.dumps(message, separators=(",", ":")).encode()
        headers = signed_headers(self.secret, message_id, int(time.time()), body)
        reply = bytearray()
        async with self.session.post(
            self.name, data=body, headers=headers, allow_redirects=False
        ) as response:
            async for chunk in response.content.iter_any():
                reply += chunk
                if len(reply) > MOST_REPLY_BYTES:
                    raise NoMove(f"its reply was over {MOST_REPLY_BYTES // 1024} KiB")
        text = reply_text(bytes(reply))
        if not 200 <= response.status < 300:
            hint = ". Does --secret match its own?" if response.status in (401, 403) else ""
            kind = _Down if response.status in GATEWAY_FAILURES else NoMove
            raise kind(f"it answered {response.status}: {text[:200]!r}{hint}")
        return text


def _new_id() -> str:
    return f"msg_{secrets.token_hex(12)}"
