"""Background work for the bots' workers, in small steps, when they have no live turn to take."""

import logging
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError
from typing import NamedTuple

from django.core.cache import cache

from common.background.due import nudge
from matches.bots.claims import claim

logger = logging.getLogger(__name__)

REST_AFTER_FAILING_SECONDS = 10
STEPS_IN_A_ROUND = 5
"""The last of each goes first to the jobs that nobody awaits, or they might never get one."""
_STEPS_TAKEN = "bots:spare-steps"


class Job(NamedTuple):
    step: Callable[[], bool]
    is_awaited: bool


jobs: dict[str, Job] = {}


def register(name: str, step: Callable[[], bool], *, is_awaited: bool) -> None:
    """`step` does about 0.3 s of due work, or gives False if there is none. It may run twice.

    A job that somebody awaits goes first.
    """
    jobs[name] = Job(step, is_awaited)


def wake() -> None:
    """For whoever has added work. The workers also look every few seconds."""
    nudge("matches.tasks.move_for_bot")


def take_step() -> bool:
    """False if no job had one to take. All the jobs together take one process at most."""
    with claim("spare-time") as is_ours:
        if not is_ours:
            return False
        number = (cache.get(_STEPS_TAKEN, 0) + 1) % STEPS_IN_A_ROUND
        in_order = sorted(jobs, key=lambda name: jobs[name].is_awaited, reverse=number > 0)
        if has_stepped := any(_step_of(name, jobs[name]) for name in in_order):
            cache.set(_STEPS_TAKEN, number)
        return has_stepped


def _step_of(name: str, job: Job) -> bool:
    failed = f"bots:failed:{name}"
    if cache.get(failed):
        return False
    try:
        return job.step()
    except (BrokenExecutor, CancelledError):
        return False  # Its process was killed, or the server is stopping.
    except Exception:
        logger.exception("A step of %s failed", name)
        cache.set(failed, True, REST_AFTER_FAILING_SECONDS)
        return False
