"""How much drawing a visitor may ask for, and how much a server does at once."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from common.errors import Refusal
from common.web.rate_limits import Rate

MOST_CLIP_ACTIONS = 60
CLIP_SPEEDS = {"0.5": 2000, "1": 1000, "2": 500, "4": 250}
"""To the milliseconds that an action is shown for."""
CLIPS = Rate(per_second=1 / 20, burst=5)
PREVIEWS = Rate(per_second=1, burst=30)
RETRY_SECONDS = 3


class Places:
    """For slow work. Whoever finds none free is refused at once, and so holds no thread."""

    def __init__(self, count: int) -> None:
        self._free = threading.BoundedSemaphore(count)

    def take(self) -> None:
        if not self._free.acquire(blocking=False):
            raise busy()

    def give_back(self) -> None:
        self._free.release()

    @contextmanager
    def one(self) -> Iterator[None]:
        self.take()
        try:
            yield
        finally:
            self.give_back()


preview_places, clip_places, reel_places = Places(2), Places(1), Places(1)


def busy() -> Refusal:
    message = _("The server is busy drawing. Try again in a few seconds.")
    return Refusal(429, "busy", message, retry_after=RETRY_SECONDS)
