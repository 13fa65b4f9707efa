import asyncio
import logging
import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import Error as DatabaseError
from django.utils import timezone

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gridlock.settings")
_django = get_wsgi_application()

# These import models, which need the set-up above.
from common.background import heartbeats  # noqa: E402
from common.db import disk  # noqa: E402
from common.web import lanes  # noqa: E402
from common.web.sockets import allow_many_sockets  # noqa: E402
from gateway.polling.waiting import waiting_room  # noqa: E402
from gridlock.router import Router  # noqa: E402
from matches.play.arrivals import arrivals  # noqa: E402
from matches.play.outages import account_for_outages  # noqa: E402
from matches.streams.hub import hub  # noqa: E402

if settings.STRIPE_SECRET_KEY:
    import stripe  # noqa: F401  # Loading it for the first buyer would slow every page.

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 0.5


async def _keep_beating() -> None:
    beaten_at = None
    while True:
        try:
            await arrivals.report()
            now = timezone.now()
            await lanes.heartbeat.run("", heartbeats.beat, heartbeats.WEB)
            if beaten_at is None or now < beaten_at:
                # The sweep may start too late to tell turns begun before a jump from the rest.
                await lanes.heartbeat.run("", account_for_outages)
            beaten_at = now
        except DatabaseError as error:
            disk.note(error)
            logger.warning("Could not write the web's heartbeat: %s", error)
        await asyncio.sleep(HEARTBEAT_SECONDS)


@asynccontextmanager
async def _lifespan() -> AsyncIterator[None]:
    allow_many_sockets()
    beating = asyncio.create_task(_keep_beating())
    try:
        async with hub.running(), waiting_room.running(), AsyncExitStack() as stack:
            if settings.GRIDLOCK_COURIER_IN_SERVER:
                # Their HTTP client takes 8 MB, which a web process with no courier is spared.
                from gateway.courier import courier
                from notifications.pushing import pusher

                await stack.enter_async_context(courier.running())
                await stack.enter_async_context(pusher.running())
            yield
    finally:
        beating.cancel()
        with suppress(DatabaseError):
            await arrivals.sign_off()


application = Router(_django, _lifespan)
