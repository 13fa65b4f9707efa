import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet

from common.errors import DATABASE_IS_AWAY
from notifications.models import Notification

logger = logging.getLogger(__name__)


@contextmanager
def or_give_up(what: str, rows: QuerySet[Notification] | None = None) -> Iterator[None]:
    """Work that fails might do so for ever, at the head of the queue. An outage passes through."""
    try:
        yield
    except DATABASE_IS_AWAY:
        raise
    except Exception:
        logger.exception("Gave up notifying: %s", what)
        if rows is not None:
            rows.update(due_at=None)
