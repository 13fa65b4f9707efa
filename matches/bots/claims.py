"""Short claims on the bots' workers. One lapses by itself if its holder dies."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager

from django.core.cache import cache

from common.background.due import LEASE
from matches.bots.processes import PROCESSES

_exam_processes: list[str] = []


def start_worker(processes: int) -> None:
    """Says how many bots this worker can have thinking. Call it before the worker forks."""
    worker = secrets.token_hex(8)
    _exam_processes[:] = [f"exam-process:{worker}:{n}" for n in range(max(processes - 1, 1))]


def claim(name: str) -> AbstractContextManager[bool]:
    """False if somebody else has it."""
    return _claim_any([name])


def claim_exam_process() -> AbstractContextManager[bool]:
    """Exams can go on for hours, so they leave one process of each worker to other games."""
    return _claim_any(_exam_processes)


@contextmanager
def _claim_any(names: Iterable[str]) -> Iterator[bool]:
    keys = (f"bots:busy:{name}" for name in names)
    held = next((key for key in keys if cache.add(key, True, LEASE.total_seconds())), None)
    try:
        yield held is not None
    finally:
        if held:
            cache.delete(held)


start_worker(PROCESSES)
