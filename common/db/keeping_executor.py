"""Threads that go from one queued job to the next with the database connection that they have.

The pool would give each job the connection longest unused, which costs both sides more.
"""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from django.db import close_old_connections, connection

# Others may be waiting for the pool.
KEPT_SECONDS = 0.1

_Job = tuple[Callable[[], Any], Future[Any]]


class KeepingExecutor(ThreadPoolExecutor):
    """A thread never goes idle with a connection, nor uses one again that has failed."""

    def __init__(self, threads: int, name: str, initializer: Callable[[], None]) -> None:
        super().__init__(threads, name, initializer)
        self._most_workers = threads
        self._jobs: deque[_Job] = deque()

    def submit(self, work: Callable[[], Any], /) -> Future[Any]:  # type: ignore[override]
        done: Future[Any] = Future()
        self._jobs.append((work, done))
        # With a longer queue every thread has been called already, and stays until it is empty.
        if len(self._jobs) <= self._most_workers:
            super().submit(self._work_through)
        return done

    def _work_through(self) -> None:
        taken_at = time.monotonic()
        while job := self._next_job():
            work, done = job
            if not done.set_running_or_notify_cancel():
                continue
            try:
                if connection.errors_occurred or time.monotonic() - taken_at > KEPT_SECONDS:
                    close_old_connections()
                    taken_at = time.monotonic()
                done.set_result(work())
            except BaseException as error:
                done.set_exception(error)
        close_old_connections()

    def _next_job(self) -> _Job | None:
        try:
            return self._jobs.popleft()
        except IndexError:
            return None
