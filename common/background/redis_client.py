import time
from functools import cache
from typing import Any, cast

import redis
from django.conf import settings
from redis.backoff import NoBackoff
from redis.retry import Retry

LEFT_ALONE_SECONDS = 5


class ImpatientRedis(redis.Redis):
    """After a timeout it fails at once for a while. A move would wait out five of them."""

    _left_alone_until = 0.0

    @property
    def is_silent(self) -> bool:
        return time.monotonic() < self._left_alone_until

    def execute_command(self, *args: Any, **options: Any) -> Any:
        if self.is_silent:
            raise redis.ConnectionError("Redis timed out a moment ago.")
        try:
            return super().execute_command(*args, **options)  # type: ignore[no-untyped-call]
        except redis.TimeoutError:
            self._left_alone_until = time.monotonic() + LEFT_ALONE_SECONDS
            raise


@cache
def shared_redis() -> ImpatientRedis | None:
    """None when this process is the only one, and keeps such things in its own memory."""
    if not settings.REDIS_URL:
        return None
    client = ImpatientRedis.from_url(
        settings.REDIS_URL,
        socket_connect_timeout=1,
        socket_timeout=1,
        retry=Retry(NoBackoff(), 1),
        decode_responses=True,
    )
    return cast(ImpatientRedis, client)
