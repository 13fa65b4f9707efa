"""Work that many ask for is done once: the second asker waits for the first, and takes its answer.

Check who may see a thing before asking for it here.
"""

import threading
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import TypeVar
from weakref import WeakValueDictionary

import orjson
from django.core.cache import cache
from redis import RedisError

from common.web.lanes import aside

KEPT_SECONDS = 6 * 3600
_SHORTEST_STINT_SECONDS, _LONGEST_STINT_SECONDS, _LONG_JOB_SECONDS = 0.001, 0.02, 0.05

Value = TypeVar("Value")

_locks: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
_finding_lock = threading.Lock()
_booked_until = 0.0


@contextmanager
def one_at_a_time(key: str) -> Iterator[None]:
    """In this process. Inside it, look for the answer first, and only then work it out."""
    with _finding_lock:
        lock = _locks.setdefault(key, threading.Semaphore())
    if not lock.acquire(blocking=False):
        with aside():
            lock.acquire()
    try:
        yield
    finally:
        lock.release()


def remembered(key: str, work_out: Callable[[], Value], seconds: int = KEPT_SECONDS) -> Value:
    """The value is plain JSON, and is kept compressed. While Redis is down, nothing is kept."""
    key, packed = f"shared:{key}", None
    with one_at_a_time(key):
        with suppress(RedisError):
            packed = cache.get(key)
        if not packed:
            value = work_out()
            with suppress(RedisError):
                cache.set(key, zlib.compress(orjson.dumps(value), 1), seconds)
            return value
    known: Value = orjson.loads(zlib.decompress(packed))
    return known


def with_rests(steps: Iterable[Value]) -> Iterator[Value]:
    """For a loop in a web process, which would keep the interpreter lock from all others.

    Those that go on for long take turns, and leave their places in the lane while they rest.
    """
    global _booked_until
    long_from, rested_at = time.thread_time() + _LONG_JOB_SECONDS, time.monotonic()
    for step in steps:
        yield step
        now = time.monotonic()
        if (worked := min(now - rested_at, _LONGEST_STINT_SECONDS)) > _SHORTEST_STINT_SECONDS:
            rest = worked / 2
            if is_long := time.thread_time() > long_from:
                rest += max(_booked_until - now, 0)
                _booked_until = now + rest + worked
            with aside() if is_long else nullcontext():
                time.sleep(rest)
            rested_at = time.monotonic()
