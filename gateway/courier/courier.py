"""Carries every push that is due. A push that waits holds no lock, connection or thread."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.notices import PUSHES
from common.background import heartbeats
from common.background.due import RENEW_EVERY_SECONDS
from common.db.locks import Busy
from common.web.asgi import in_thread
from common.web.sockets import allow_many_sockets
from gateway import limits
from gateway.courier import claims
from gateway.courier.carrier import Carrier, unless_it_fails
from gateway.courier.claims import Claim
from gateway.courier.connections import Sessions, checked_sessions
from gateway.courier.outcomes import conclude
from gateway.courier.parcels import Parcel, TooSoon, pack
from gateway.courier.sending import Answer, send
from gateway.models import Verdict

LOOK_EVERY_SECONDS = 1.0
LOCKED_PAUSE_SECONDS = 0.05
CLAIMED_AT_ONCE = 200
# Fewer than there are database threads, so that leases are renewed through any burst.
DATABASE_JOBS = 3

Value = TypeVar("Value")


class Courier(Carrier[Claim]):
    def __init__(self, sessions: Sessions) -> None:
        super().__init__(claims.hand_back, claims.release)
        self._sessions = sessions
        self._database = asyncio.Semaphore(DATABASE_JOBS)
        self._open: dict[Claim, asyncio.Timeout] = {}
        self._slots: WeakValueDictionary[tuple[str, bool], asyncio.Semaphore]
        self._slots = WeakValueDictionary()

    async def keep_looking(self) -> None:
        """A lost announcement costs a second."""
        while True:
            self._woken.clear()
            room = min(CLAIMED_AT_ONCE, limits.MOST_PUSHES_PER_COURIER - len(self._carrying))
            found = await unless_it_fails(claims.claim_due, room) or []
            self._start(found)
            if len(found) < CLAIMED_AT_ONCE:
                await self._sleep_unless_woken(LOOK_EVERY_SECONDS)

    async def keep_leases(self) -> None:
        while True:
            await asyncio.sleep(RENEW_EVERY_SECONDS)
            await unless_it_fails(heartbeats.beat, heartbeats.COURIER)
            for lost in await unless_it_fails(claims.renew, list(self._carrying)) or ():
                # The agent moved by the API, or the game ended. Its slot is wanted for the next.
                if (request := self._open.get(lost)) and not request.expired():
                    request.reschedule(self._loop.time())

    async def _deliver(self, claim: Claim) -> None:
        sent = await self._send_in_its_turn(claim)
        if sent and (again_at := await self._at_pace(conclude, *sent)):
            wait = (again_at - timezone.now()).total_seconds()
            self._loop.call_later(wait + 0.005, self._woken.set)

    async def _send_in_its_turn(self, claim: Claim) -> tuple[Parcel, Answer] | None:
        slots, began = self._slots_for(claim), time.monotonic()
        try:
            async with asyncio.timeout(claim.seconds_on_clock if slots.locked() else None):
                await slots.acquire()
        except TimeoutError:
            return await self._turn_away(claim, timedelta(seconds=time.monotonic() - began))
        try:
            queued = timedelta(seconds=time.monotonic() - began)
            parcel = await self._at_pace(pack, claim, queued)
            return (parcel, await self._send(parcel)) if parcel else None
        finally:
            slots.release()

    async def _send(self, parcel: Parcel) -> Answer:
        answer = Answer()
        try:
            async with asyncio.timeout(None) as self._open[parcel.claim]:
                await send(self._sessions, parcel, answer)
        except TimeoutError:
            answer.judge(Verdict.OVERTAKEN, _("The turn ended before the reply came."))
        finally:
            del self._open[parcel.claim]
        return answer

    async def _turn_away(self, claim: Claim, queued: timedelta) -> tuple[Parcel, Answer] | None:
        parcel = await self._at_pace(pack, claim, queued)
        detail = _("Never sent: %d earlier turns were still unanswered when its time ran out.")
        answer = Answer(verdict=Verdict.BUSY, detail=detail % limits.MOST_TURNS_OPEN_PER_AGENT)
        return (parcel, answer) if parcel else None

    def _slots_for(self, claim: Claim) -> asyncio.Semaphore:
        """Events have slots of their own, so that no turn waits behind one."""
        turns, events = limits.MOST_TURNS_OPEN_PER_AGENT, limits.MOST_EVENTS_OPEN_PER_AGENT
        fresh = asyncio.Semaphore(turns if claim.is_turn else events)
        return self._slots.setdefault((claim.agent_id, claim.is_turn), fresh)

    async def _at_pace(self, work: Callable[..., Value], *args: Any) -> Value:
        while True:
            try:
                async with self._database:
                    return await in_thread(work, *args)
            except TooSoon as too_soon:
                await asyncio.sleep(too_soon.seconds)
            except Busy:
                await asyncio.sleep(LOCKED_PAUSE_SECONDS)


@asynccontextmanager
async def running() -> AsyncIterator[None]:
    allow_many_sockets()
    await unless_it_fails(heartbeats.beat, heartbeats.COURIER)
    async with checked_sessions() as sessions:
        courier = Courier(sessions)
        async with courier.working(PUSHES, courier.keep_looking(), courier.keep_leases()):
            yield
