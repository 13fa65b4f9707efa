"""Calls to other people's services, which may take as long as they like to answer."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from common.errors import Refusal
from common.web.lanes import aside

logger = logging.getLogger(__name__)

MOST_CALLS = 2
MOST_WAITING = 8
WAIT_SECONDS = 1.0
REST_SECONDS = 15


class ServiceUnavailable(Refusal):
    """The call was not made."""

    def __init__(self, name: str) -> None:
        message = _("%(name)s isn't answering just now. Try again in a moment.") % {"name": name}
        super().__init__(503, "unavailable", message, retry_after=REST_SECONDS)


class OutsideService:
    """Make each call `with service.call():`, and give its client the same timeout."""

    def __init__(self, name: str, *, timeout_seconds: float) -> None:
        self.name, self.timeout_seconds = name, timeout_seconds
        self._calling = threading.BoundedSemaphore(MOST_CALLS)
        self._admitted = threading.BoundedSemaphore(MOST_CALLS + MOST_WAITING)
        self._rests_until = 0.0

    @contextmanager
    def call(self) -> Iterator[None]:
        if time.monotonic() < self._rests_until:
            raise ServiceUnavailable(self.name)
        # A short wait spares the third buyer a refusal while the service is answering well.
        with self._place(self._admitted, 0), aside(), self._place(self._calling, WAIT_SECONDS):
            began = time.monotonic()
            try:
                yield
            finally:
                # Each client reports a timeout in its own way, and some don't, so time decides.
                if time.monotonic() - began >= self.timeout_seconds:
                    logger.warning("%s timed out, and is left for %d s.", self.name, REST_SECONDS)
                    self._rests_until = time.monotonic() + REST_SECONDS

    @contextmanager
    def _place(self, places: threading.Semaphore, wait_seconds: float) -> Iterator[None]:
        if not places.acquire(timeout=wait_seconds):
            raise ServiceUnavailable(self.name)
        try:
            yield
        finally:
            places.release()
