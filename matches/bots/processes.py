"""Where a bot thinks. A pool's processes import this, so it imports no Django."""

import multiprocessing
import os
import secrets
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import Any, TypeVar

import engine
from engine.shapes import SeatTurn

Answer = TypeVar("Answer")

SECONDS_PER_MOVE = 1.0
"""For `strong`. A level counts positions, and takes as long as they do."""
# One player takes at most one, so with two there is one left for the next.
PROCESSES = max(2, min(os.cpu_count() or 1, 8))
FOR_SPARE_TIME = 1
"""Reviews and puzzles take one process at most, so with one more no live turn waits for them."""

_THOUGHTLESS = ("random", "level-1")

_pool: ProcessPoolExecutor | None = None


def think(level: str, turn: SeatTurn) -> dict[str, Any]:
    # A bot that doesn't think shouldn't queue behind those that do.
    return _choose(level, turn) if level in _THOUGHTLESS else compute(_choose, level, turn)


def compute(function: Callable[..., Answer], *args: Any) -> Answer:
    """Off the server's interpreter lock. The function's module must import no Django."""
    global _pool
    pool = _pool
    if pool is None:
        return function(*args)
    try:
        return _submit(pool, function, *args).result()
    except BrokenProcessPool:
        if _pool is pool:
            _pool = _new_pool()
        raise


@contextmanager
def in_other_processes() -> Iterator[None]:
    """For a server that runs its own worker: thinking stays off its interpreter lock."""
    global _pool
    _pool = _new_pool()
    try:
        yield
    finally:
        _pool.shutdown(cancel_futures=True)
        _pool = None


def _submit(
    pool: ProcessPoolExecutor, function: Callable[..., Answer], *args: Any
) -> Future[Answer]:
    try:
        return pool.submit(function, *args)
    except BrokenProcessPool:
        raise
    except RuntimeError:
        raise CancelledError from None  # The server is stopping, which is no fault of the bot's.


def _choose(level: str, turn: SeatTurn) -> dict[str, Any]:
    return engine.bot(level, seed=secrets.randbits(64), seconds=SECONDS_PER_MOVE)(turn)


def _new_pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(
        max_workers=PROCESSES + FOR_SPARE_TIME,
        mp_context=multiprocessing.get_context("spawn"),
        initializer=serve_parent,
    )


def serve_parent() -> None:
    """Leaves Ctrl-C to the server, and never outlives it."""

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
