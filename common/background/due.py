"""Work that is due is a row with a time on it. A task is only a nudge to look now."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import timedelta
from typing import Any

from celery import current_app
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone
from kombu.exceptions import OperationalError

from common.background.redis_client import shared_redis

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=5)
RENEW_EVERY_SECONDS = 2.0

_nudging = ContextVar("nudging", default=True)


def nudge(task: str, *args: object) -> None:
    """Sends the task once the current transaction has committed. The sweep covers a lost one."""

    def send() -> None:
        if (redis := shared_redis()) and redis.is_silent:
            return
        try:
            current_app.send_task(task, args, expires=LEASE.total_seconds(), ignore_result=True)
        except OperationalError as error:
            logger.warning("Could not send %s: %s", task, error)

    if _nudging.get():
        transaction.on_commit(send, robust=True)


@contextmanager
def without_nudges() -> Iterator[None]:
    """For a caller that does the due work itself, and may have no worker to hear it."""
    token = _nudging.set(False)
    try:
        yield
    finally:
        _nudging.reset(token)


@contextmanager
def lease(row: QuerySet[Any], due_field: str) -> Iterator[bool]:
    """Claims a due row by moving its time ahead, and keeps it ahead. False if it isn't ours.

    If the holder dies, the row falls due again. `row` must stop matching once the work is done.
    """

    def move_ahead(rows: QuerySet[Any]) -> bool:
        return bool(rows.update(**{due_field: timezone.now() + LEASE}))

    if not move_ahead(row.filter(**{f"{due_field}__lte": timezone.now()})):
        yield False
        return

    released = threading.Event()

    def renew() -> None:
        while not released.wait(RENEW_EVERY_SECONDS):
            try:
                move_ahead(row.filter(**{f"{due_field}__isnull": False}))
            finally:
                connection.close()

    threading.Thread(target=renew, daemon=True).start()
    try:
        yield True
    finally:
        released.set()
