"""Celery's workers and beat, as threads of a local server."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery.beat import Service as Beat
from celery.concurrency.thread import TaskPool
from celery.worker import state as worker_state

from gridlock.celery import app
from matches import tasks
from matches.bots import processes

# Bots and errands have workers of their own, so that no clock waits behind one.
THREADS_BY_QUEUE = {"celery": 3, "bots": processes.PROCESSES + 1, "errands": 4}


class Threads(TaskPool):
    def on_apply(self, *args: Any, **options: Any) -> Any:
        """A worker that is told to stop listens once more, when Python may start no thread."""
        try:
            return super().on_apply(*args, **options)
        except RuntimeError:
            if worker_state.should_stop is None:
                raise
            return None  # The next start's sweep finds its row.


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
