"""What agents' pushes and people's have in common: a task for each row that has been claimed."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Collection, Coroutine, Iterable
from contextlib import asynccontextmanager, suppress
from typing import Any, Generic, TypeVar

from common.background import live
from common.errors import DATABASE_IS_AWAY
from common.web.asgi import in_thread

logger = logging.getLogger(__name__)

Claim = TypeVar("Claim")
Value = TypeVar("Value")


class Carrier(ABC, Generic[Claim]):
    def __init__(
        self, hand_back: Callable[[Collection[Claim]], None], give_up: Callable[[Claim], object]
    ) -> None:
        self._hand_back, self._give_up = hand_back, give_up
        self._loop = asyncio.get_running_loop()
        self._woken = asyncio.Event()
        self._carrying: dict[Claim, asyncio.Task[None]] = {}

    @asynccontextmanager
    async def working(self, topic: str, *jobs: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
        """Runs the jobs until the block ends. Another courier then takes over what is unsent."""
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            with live.listening(topic, self._hear):
                yield
        finally:
            await _cancel(tasks)
            if unfinished := dict(self._carrying):
                await _cancel(unfinished.values())
                await unless_it_fails(self._hand_back, list(unfinished))

    @abstractmethod
    async def _deliver(self, claim: Claim) -> None:
        """Sends one push, and records what came of it."""

    async def _carry(self, claim: Claim) -> None:
        try:
            await self._deliver(claim)
        except DATABASE_IS_AWAY as error:
            logger.warning("A push waits for its lease to run out: %s", error)
        except Exception:
            # It might fail for ever, and no clock runs out while its turn's push is owed.
            logger.exception("Gave up a push: %s", claim)
            await unless_it_fails(self._give_up, claim)
        finally:
            del self._carrying[claim]

    def _hear(self, _about: object) -> None:
        self._loop.call_soon_threadsafe(self._woken.set)

    def _start(self, claims: Iterable[Claim]) -> None:
        for claim in claims:
            self._carrying[claim] = asyncio.create_task(self._carry(claim))

    async def _sleep_unless_woken(self, seconds: float) -> None:
        with suppress(TimeoutError):
            # Python 3.11's `wait_for` can swallow the order to stop.
            async with asyncio.timeout(seconds):
                await self._woken.wait()


async def unless_it_fails(work: Callable[..., Value], *args: Any) -> Value | None:
    """The courier outlives any one failure: its rows are still there to be found."""
    try:
        return await in_thread(work, *args)
    except DATABASE_IS_AWAY as error:
        logger.warning("The courier could not reach the database: %s", error)
    except Exception:
        logger.exception("The courier failed in %s", work.__name__)
    return None


async def _cancel(tasks: Collection[asyncio.Task[None]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
