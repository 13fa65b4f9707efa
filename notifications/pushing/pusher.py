"""Carries people's pushes, in each courier. A push that waits holds no lock or thread."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any, TypeVar

import aiohttp

from common.web.asgi import in_thread
from gateway.courier.carrier import Carrier, unless_it_fails
from gateway.courier.connections import Sessions, checked_sessions, seconds_asked_for
from notifications import limits
from notifications.delivery.sweep import TOPIC
from notifications.models import Device
from notifications.pushing import claims
from notifications.pushing.claims import Claim
from notifications.pushing.outcomes import Answer, conclude
from notifications.pushing.parcels import Parcel, pack

LOOK_EVERY_SECONDS = 2.0
_FAILURES = (aiohttp.ClientError, aiohttp.http.HttpProcessingError, OSError, ValueError)

Value = TypeVar("Value")


class Pusher(Carrier[Claim]):
    def __init__(self, public: Sessions, own: aiohttp.ClientSession) -> None:
        """`public` obey the address rule. `own` is for the one address that the host has set."""
        super().__init__(claims.hand_back, lambda claim: claim.row.delete())
        self._public, self._own = public, own
        # One job at a time leaves the shared threads to streams and agents' turns.
        self._database = asyncio.Lock()

    async def keep_looking(self) -> None:
        while True:
            self._woken.clear()
            async with self._database:
                found = await unless_it_fails(claims.claim_due, list(self._carrying)) or []
            self._start(found)
            if found:
                await asyncio.sleep(0)  # These queue for the database ahead of the next look.
            else:
                await self._sleep_unless_woken(LOOK_EVERY_SECONDS)

    async def send(self, parcel: Parcel) -> Answer:
        """A redirect is not followed, and no reply is read."""
        is_app = parcel.device.type == Device.Type.APP
        session = self._own if is_app else self._public[parcel.url.scheme]
        headers = {"User-Agent": "Gridlock-Courier", **parcel.headers}
        try:
            async with (
                asyncio.timeout(limits.PUSH_SECONDS),
                session.post(
                    parcel.url, data=parcel.body, headers=headers, allow_redirects=False
                ) as response,
            ):
                return Answer(response.status, seconds_asked_for(response))
        except _FAILURES as error:
            # Its words may quote the address, which is a secret.
            return Answer(failure=type(error).__name__)

    async def _deliver(self, claim: Claim) -> None:
        try:
            if parcel := await self._in_turn(pack, claim):
                await self._in_turn(conclude, parcel, await self.send(parcel))
        finally:
            self._woken.set()  # There is room for another now.

    async def _in_turn(self, work: Callable[..., Value], *args: Any) -> Value:
        async with self._database:
            return await in_thread(work, *args)


@asynccontextmanager
async def running() -> AsyncIterator[None]:
    async with (
        checked_sessions() as public,
        aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as own,
    ):
        pusher = Pusher(public, own)
        async with pusher.working(TOPIC, pusher.keep_looking()):
            yield
