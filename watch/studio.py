"""Has pictures drawn in other processes, off the server's interpreter lock, and keeps them."""

import logging
import multiprocessing
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import cache as once
from hashlib import sha256
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from redis import RedisError

from common.background.shared_work import one_at_a_time
from common.web import rate_limits
from common.web.addresses import address_key
from common.web.lanes import aside
from common.web.rate_limits import Rate
from watch import limits
from watch.drawing import process

logger = logging.getLogger(__name__)

KEPT_SECONDS = 6 * 3600
PROCESSES = 2
LONGEST_WAIT_SECONDS = 45


class Kind(NamedTuple):
    name: str
    rate: Rate
    places: limits.Places


PREVIEW = Kind("preview", limits.PREVIEWS, limits.preview_places)
CLIP = Kind("clip", limits.CLIPS, limits.clip_places)

_starting = threading.Lock()


def drawn(kind: Kind, subject: object, job: Callable[[], Callable[[], bytes]], by: str) -> bytes:
    """`subject` is all that the picture depends on, and `by` the address that asks.

    Only if it isn't kept is `job` called, and what it returns is run in another process.
    """
    key = f"pictures:{kind.name}:{sha256(repr(subject).encode()).hexdigest()}"
    with one_at_a_time(key):
        with suppress(RedisError):
            if isinstance(kept := cache.get(key), bytes):
                return kept
        return _draw(kind, key, job, by)


def _draw(kind: Kind, key: str, job: Callable[[], Callable[[], bytes]], by: str) -> bytes:
    bucket = f"pictures:{kind.name}:{caller}" if (caller := address_key(by)) else None
    if bucket:
        rate_limits.check(bucket)
    finished = threading.Event()

    def keep(done: Future[bytes]) -> None:
        """Even if its caller has stopped waiting: the place is taken until the work is done."""
        try:
            if not done.cancelled() and not done.exception():
                with suppress(RedisError):
                    cache.set(key, done.result(), KEPT_SECONDS)
        finally:
            kind.places.give_back()
            finished.set()

    try:
        work = _begin(kind, job)
        work.add_done_callback(keep)
        if bucket:
            rate_limits.count(bucket, kind.rate)
        with aside():
            if not finished.wait(LONGEST_WAIT_SECONDS):
                raise limits.busy()
        return work.result()
    except BrokenProcessPool:
        logger.warning("A drawing process died. Another starts with the next picture.")
        _pool.cache_clear()
        raise limits.busy() from None


@once
def logo() -> str:
    return (settings.GRIDLOCK_ASSETS / "static" / "img" / "logo.svg").read_text(encoding="utf-8")


def _begin(kind: Kind, job: Callable[[], Callable[[], bytes]]) -> Future[bytes]:
    kind.places.take()
    try:
        draw = job()
        with _starting:
            return _pool().submit(draw)
    except BaseException:
        kind.places.give_back()
        raise


@once
def _pool() -> ProcessPoolExecutor:
    """It starts a process only when there is something to draw."""
    return ProcessPoolExecutor(
        max_workers=PROCESSES,
        mp_context=multiprocessing.get_context("spawn"),
        initializer=process.prepare,
        initargs=(_font_folder().name,),
    )


@once
def _font_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="gridlock-fonts-", ignore_cleanup_errors=True)
