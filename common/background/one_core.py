"""Keeps the threads that moves pass through on one core while they are busy, on Linux.

They take turns at the GIL, so a second core adds nothing, and their memory would keep moving
between two CPU caches. Other threads stay free, since some hash passwords without the GIL.
"""

import asyncio
import ctypes
import os
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

# Between holds the system moves the threads to where there is room, and so chooses the next core.
HELD_SECONDS, FREE_SECONDS = 1, 0.02

_joined: list[threading.Thread] = []
_holding: asyncio.Task[None] | None = None
_allowed: set[int] = set()
"""During a hold, the cores that the host has given the process."""


def join() -> None:
    """This thread is held with the event loop's, from the next hold on."""
    _joined.append(threading.current_thread())


def leave() -> None:
    """Frees a new thread from a hold that it inherited, which its children would keep for good."""
    if allowed := _allowed:
        _confine([threading.get_native_id()], allowed)


def hold() -> None:
    """On the event loop. It lasts only a moment, so keep calling it while they are busy."""
    global _holding
    if sys.platform == "linux" and (_holding is None or _holding.done()):
        _holding = asyncio.create_task(_hold())


async def _hold() -> None:
    global _allowed
    threads = [threading.current_thread(), *_joined]
    held = [each.native_id for each in threads if each.native_id and each.is_alive()]
    _allowed = os.sched_getaffinity(0)
    try:
        _confine(held, {ctypes.CDLL(None).sched_getcpu()})
        await asyncio.sleep(HELD_SECONDS)
    finally:
        _confine(held, _allowed)
        # Threads begun meanwhile have inherited it. Listing them fails if no file can be opened.
        with suppress(OSError):
            _confine(_all_threads(), _allowed)
        _allowed = set()
    await asyncio.sleep(FREE_SECONDS)


def _all_threads() -> list[int]:
    return [int(task.name) for task in Path("/proc/self/task").glob("*")]


def _confine(thread_ids: Iterable[int], cores: set[int]) -> None:
    for thread_id in thread_ids:
        with suppress(OSError):  # The thread has ended, or a sandbox forbids it.
            os.sched_setaffinity(thread_id, cores)
