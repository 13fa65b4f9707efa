"""Threads that go from one queued job to the next with the database connection that they have.

The pool would give each job the connection longest unused. Taking it costs Python time, and its
PostgreSQL process must wake, and may have yet to plan the job's statements.
"""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from django.db import close_old_connections, connection

_Job = tuple[Callable[[], Any], Future[Any]]


class KeepingExecutor(ThreadPoolExecutor):
    """A pooled connection goes back when the queue is empty, it has failed, or another wants it."""

    def __init__(self, threads: int, name: str, initializer: Callable[[], object]) -> None:
        super().__init__(threads, name, initializer)
        self._jobs: deque[_Job] = deque()
        self._calls_left = threading.Semaphore(threads)

    def submit(self, work: Callable[[], Any], /) -> Future[Any]:  # type: ignore[override]
        done: Future[Any] = Future()
        self._jobs.append((work, done))
        # With none left, every thread has been called, and will look at the queue after this.
        if self._calls_left.acquire(blocking=False):
            super().submit(self._work_through)
        return done

    def _work_through(self) -> None:
        self._calls_left.release()
        while job := self._next_job():
            work, done = job
            if not done.set_running_or_notify_cancel():
                continue
            try:
                if connection.errors_occurred or _is_pool_awaited():
                    close_old_connections()
                done.set_result(work())
            except BaseException as error:
                done.set_exception(error)
        close_old_connections()

    def _next_job(self) -> _Job | None:
        try:
            return self._jobs.popleft()
        except IndexError:
            return None


def _is_pool_awaited() -> bool:
    pool = getattr(connection, "pool", None)
    return bool(pool and pool.get_stats()["requests_waiting"])
