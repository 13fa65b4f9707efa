"""Celery's workers and beat, as threads of a local server."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery.beat import Service as Beat
from celery.concurrency.base import apply_target
from celery.concurrency.thread import TaskPool
from celery.worker import state as worker_state

from gridlock.celery import app
from matches import tasks
from matches.bots import processes

# Bots and errands have workers of their own, so that no clock waits behind one.
BOT_THREADS = processes.PROCESSES + processes.FOR_SPARE_TIME + 1
THREADS_BY_QUEUE = {"celery": 3, "bots": BOT_THREADS, "errands": 4}
_DONE = (False, None, 0.0)
"""A task's outcome, as Celery takes it: whether it failed, its value, and its seconds."""


class Threads(TaskPool):
    """Tasks never expire in this pool's queue, and every sweep sends again what is still undone.

    So only as many copies of a task may wait as there are threads, or a busy server would fall ever
    further behind.
    """

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._waiting = Counter[str]()
        self._counting = threading.Lock()

    def on_apply(self, target: Any, args: Any = (), *rest: Any, **options: Any) -> Any:
        task = str(args[:1] + args[3:4])  # Its name, and its message's body.

        def begin(*given: Any, **named: Any) -> Any:
            with self._counting:
                self._waiting -= Counter([task])
            return target(*given, **named)

        try:
            with self._counting:
                if self._waiting[task] < self.limit:
                    result = super().on_apply(begin, args, *rest, **options)
                    self._waiting[task] += 1
                    return result
        except RuntimeError:
            # A worker that is told to stop listens once more, when Python may start no thread.
            if worker_state.should_stop is None:
                raise
            return None  # The next start's sweep finds its row.
        apply_target(lambda: _DONE, **options)  # Celery forgets a task only once it has an outcome.
        return None


@contextmanager
def background_work() -> Iterator[None]:
    app.loader.import_default_modules()
    app.finalize()
    # These make /healthz true from the first request.
    tasks.sweep()
    tasks.beat_for_bots()
    beat = Beat(app, max_interval=1, scheduler_cls=app.conf.beat_scheduler)
    with processes.in_other_processes():
        for queue, threads in THREADS_BY_QUEUE.items():
            _start_worker(queue, threads)
        threading.Thread(target=beat.start, name="beat", daemon=True).start()
        try:
            yield
        finally:
            beat.stop()
            worker_state.should_stop = 0  # type: ignore[assignment]


def _start_worker(queue: str, threads: int) -> None:
    """Returns once it is consuming: a worker's choice of queues is kept on the shared app."""
    ready = threading.Event()
    worker = app.WorkController(
        hostname=f"{queue}@local",
        queues=[queue],
        pool_cls=Threads,
        concurrency=threads,
        prefetch_multiplier=0,
        use_eventloop=False,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
        ready_callback=lambda _consumer: ready.set(),
    )
    threading.Thread(target=worker.start, name=f"worker-{queue}", daemon=True).start()
    ready.wait(timeout=10)
