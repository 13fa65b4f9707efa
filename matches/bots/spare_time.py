"""Background work for the bots' workers, in small steps, when they have no live turn to take."""

import logging
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import nullcontext
from typing import NamedTuple

from django.core.cache import cache

from common.background.due import nudge
from matches.bots.claims import claim, claim_spare_process

logger = logging.getLogger(__name__)

REST_AFTER_FAILING_SECONDS = 10


class Job(NamedTuple):
    step: Callable[[], bool]
    is_awaited: bool


jobs: dict[str, Job] = {}


def register(name: str, step: Callable[[], bool], *, is_awaited: bool) -> None:
    """`step` does about 0.3 s of due work, or gives False if there is none. It may run twice.

    A job that somebody awaits goes first, and may take a worker's last process, or exams would
    keep it waiting for hours. It then delays a live move by one step at most.
    """
    jobs[name] = Job(step, is_awaited)


def wake() -> None:
    """For whoever has added work. The workers also look every few seconds."""
    nudge("matches.tasks.move_for_bot")


def take_step() -> bool:
    """False if no job had one to take."""
    by_urgency = sorted(jobs, key=lambda name: not jobs[name].is_awaited)
    return any(_step_of(name, jobs[name]) for name in by_urgency)


def _step_of(name: str, job: Job) -> bool:
    failed = f"bots:failed:{name}"
    if cache.get(failed):
        return False
    with nullcontext(True) if job.is_awaited else claim_spare_process() as has_room:
        if not has_room:
            return False
        with claim(f"job:{name}") as is_ours:
            try:
                return is_ours and job.step()
            except (BrokenExecutor, CancelledError):
                return False  # Its process was killed, or the server is stopping.
            except Exception:
                logger.exception("A step of %s failed", name)
                cache.set(failed, True, REST_AFTER_FAILING_SECONDS)
                return False
