from functools import partial
from typing import Any

from celery.worker.consumer import Consumer

RETRY_SECONDS = 2


class PromptConsumer(Consumer):
    """Celery's own waits longer after each failure, and would be back up to 30 s after Redis."""

    def ensure_connected(self, conn: Any) -> Any:
        conn.ensure_connection = partial(
            conn.ensure_connection, interval_start=RETRY_SECONDS, interval_step=0
        )
        return super().ensure_connected(conn)
