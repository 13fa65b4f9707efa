"""Token buckets, in Redis if there is one. While Redis is down, nobody is refused."""

import logging
import math
import threading
import time
from dataclasses import dataclass

from django.conf import settings
from django.utils.translation import gettext as _
from redis import RedisError

from common.background.redis_client import shared_redis
from common.errors import Refusal

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Rate:
    per_second: float
    burst: int


def limit(key: str, rate: Rate) -> None:
    """Takes a token, or refuses with a 429."""
    _refuse_for(_take(key, rate))


def check(key: str) -> None:
    """Refuses if the bucket is empty. With `count`, it limits only what succeeds."""
    _refuse_for(seconds_to_wait(key))


def count(key: str, rate: Rate) -> None:
    _take(key, rate)


def seconds_to_wait(key: str) -> float:
    return _take(key, None)


def _refuse_for(seconds: float) -> None:
    if seconds > 0:
        wait = math.ceil(seconds)
        message = _("That is too fast. Try again in %(seconds)d s.") % {"seconds": wait}
        raise Refusal(429, "rate_limited", message, retry_after=wait)


# A bucket is two times: when it will be full again, and when its next token is there.
# In Redis it also has the time it was written, and moves back with a clock that is set back.
_TAKE_SCRIPT = """
local clock = redis.call('TIME')
local now = clock[1] + clock[2] / 1e6
local bucket = redis.call('HMGET', KEYS[1], 'full', 'ready', 'at')
local set_back = math.max((tonumber(bucket[3]) or now) - now, 0)
local full = (tonumber(bucket[1]) or now) - set_back
local ready = (tonumber(bucket[2]) or now) - set_back
if set_back > 0 then redis.call('HSET', KEYS[1], 'full', full, 'ready', ready, 'at', now) end
if ready > now or #ARGV == 0 then return tostring(ready - now) end
full = math.max(full, now) + ARGV[1]
redis.call('HSET', KEYS[1], 'full', full, 'ready', full - ARGV[2], 'at', now)
redis.call('EXPIRE', KEYS[1], math.ceil(full - now))
return '0'
"""


class _LocalBuckets:
    def __init__(self) -> None:
        self.buckets: dict[str, tuple[float, float]] = {}
        self._lock = threading.Lock()
        self._prune_at_size = 1000

    def take(self, key: str, times: tuple[float, ...]) -> float:
        with self._lock:
            now = time.monotonic()
            full, ready = self.buckets.get(key, (now, now))
            if ready > now or not times:
                return ready - now
            full = max(full, now) + times[0]
            self.buckets[key] = (full, full - times[1])
            if len(self.buckets) > self._prune_at_size:
                self.buckets = {k: bucket for k, bucket in self.buckets.items() if bucket[0] > now}
                self._prune_at_size = 1000 + 2 * len(self.buckets)
            return 0


local_buckets = _LocalBuckets()


def _take(key: str, rate: Rate | None) -> float:
    """Seconds until there is a token. If there is one now, and a rate is given, it is taken."""
    if not settings.GRIDLOCK_RATE_LIMITS:
        return 0
    times = (1 / rate.per_second, (rate.burst - 1) / rate.per_second) if rate else ()
    redis = shared_redis()
    if redis is None:
        return max(0, local_buckets.take(key, times))
    try:
        wait = redis.eval(_TAKE_SCRIPT, 1, f"{settings.REDIS_PREFIX}rate:{key}", *times)
    except RedisError as error:
        logger.warning("Could not check a rate limit: %s", error)
        return 0
    return max(0, float(str(wait)))
