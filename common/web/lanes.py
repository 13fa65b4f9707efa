"""A web process's threads, in lanes, so that one kind of work never waits behind another."""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from django.db import close_old_connections, connection
from django.utils import translation

from common.background import one_core
from common.db.keeping_executor import KeepingExecutor
from common.web.languages import reply_language

Value = TypeVar("Value")

# A caller who keeps their whole share busy with dear work gets about half of the process.
DEAR_SECONDS, REST_PER_SECOND, LONGEST_REST_SECONDS = 0.01, 3, 1
HEAD_START_SECONDS = 0.2

_this_thread = threading.local()
_running: dict[asyncio.Future[Any], float] = {}
"""The work of every lane, with when it was started."""


class Lane:
    """One caller has at most `share` of its threads, and the rest of their work waits in order."""

    def __init__(
        self, name: str, *, threads: int, share: int, waiters: int = 0, is_hot: bool = False
    ) -> None:
        """Beside the threads at work, `waiters` more may be standing `aside`.

        A hot lane's threads keep their connections while it has a queue, and keep to one core
        while it has more callers than threads.
        """
        self.threads, self.share, self.is_hot = threads, share, is_hot
        self._places = threading.Semaphore(threads)
        executor = KeepingExecutor if is_hot else ThreadPoolExecutor
        self._executor = executor(
            threads + waiters, name, one_core.join if is_hot else one_core.leave
        )
        self._paths: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._shares: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def run(
        self, caller: str, work: Callable[..., Value], *args: Any, path: str = ""
    ) -> Value:
        """Runs the work off the loop, and then hands its database connection back."""
        spent, language = 0.0, reply_language()

        def run() -> Value:
            nonlocal spent
            _this_thread.places, began = self._places, time.thread_time()
            translation.activate(language)  # A thread keeps the language of its last request.
            with self._places:
                try:
                    return work(*args)
                finally:
                    if not self.is_hot:
                        close_old_connections()
                    spent = time.thread_time() - began

        def release(done: asyncio.Future[Value]) -> None:
            if self is requests and spent > DEAR_SECONDS and share.locked():
                rest = min(REST_PER_SECOND * spent, LONGEST_REST_SECONDS)
                resting = asyncio.ensure_future(_give_way(after_seconds=rest))
                resting.add_done_callback(lambda _: share.release())
            else:
                share.release()
            if not done.cancelled():
                done.exception()  # Unless it is read, asyncio logs it as never retrieved.

        share = self._shares.setdefault(caller, asyncio.Semaphore(self.share))
        if self.is_hot and len(self._shares) > self.threads:
            one_core.hold()
        await share.acquire()
        running = asyncio.ensure_future(self._in_turn(path, run) if path else self._start(run))
        # A thread can't be cancelled, so hanging up must not give the share back early.
        running.add_done_callback(release)
        return await asyncio.shield(running)

    def has_this_thread(self) -> bool:
        return getattr(_this_thread, "places", None) is self._places

    def _start(self, run: Callable[[], Value]) -> asyncio.Future[Value]:
        running = asyncio.get_running_loop().run_in_executor(self._executor, run)
        _running[running] = time.monotonic()
        running.add_done_callback(_running.pop)
        return running

    async def _in_turn(self, path: str, run: Callable[[], Value]) -> Value:
        """A crowd at one path starts one by one, or it would take every thread from other paths."""
        turn = self._paths.setdefault(path, asyncio.Lock())
        is_in_a_crowd = turn.locked()
        async with turn:
            if is_in_a_crowd:
                await _give_way()
            running = self._start(run)
            await asyncio.wait([running], timeout=HEAD_START_SECONDS)
        return await running


async def _give_way(after_seconds: float = 0) -> None:
    """Python's threads share one core, so queued work that began now would slow what is running."""
    await asyncio.sleep(after_seconds)
    since = time.monotonic() - HEAD_START_SECONDS
    if fresh := [work for work, started_at in _running.items() if started_at > since]:
        await asyncio.wait(fresh, timeout=HEAD_START_SECONDS)


@contextmanager
def aside() -> Iterator[None]:
    """For a wait. Meanwhile another request has this thread's place and database connection."""
    places = getattr(_this_thread, "places", None)
    # One that may hold a database lock must not have to queue behind those who want it.
    if places is None or connection.in_atomic_block:
        yield
        return
    close_old_connections()
    _this_thread.places = None
    places.release()
    try:
        yield
    finally:
        places.acquire()
        _this_thread.places = places


moves = Lane("moves", threads=4, share=2, is_hot=True)
heartbeat = Lane("heartbeat", threads=1, share=1)
requests = Lane("requests", threads=10, share=2, waiters=90)
"""All else that a caller asks for: pages, the API, and their own part of a stream or a poll."""
callers = Lane("callers", threads=1, share=1)
"""Finds out whose share a request belongs to."""
shared = Lane("shared", threads=4, share=4)
"""What the process does for everybody, such as reading a watched game or claiming pushes."""
