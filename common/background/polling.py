import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from django.db import Error as DatabaseError

logger = logging.getLogger(__name__)

POLL_SECONDS = 1.0


@asynccontextmanager
async def polling(what: str, look: Callable[[], Awaitable[None]]) -> AsyncIterator[None]:
    """Looks again and again until the block ends, so that a lost announcement costs a second."""

    async def keep_looking() -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            try:
                await look()
            except DatabaseError as error:
                logger.warning("Could not poll %s: %s", what, error)

    looking = asyncio.create_task(keep_looking())
    try:
        yield
    finally:
        looking.cancel()
