"""A cache for what is worked out from a game's log. While Redis is down, it is worked out anew."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import orjson
from django.core.cache import cache
from redis import RedisError

from matches.models import Game

KEPT_SECONDS = 6 * 3600

Value = TypeVar("Value")


def log_key(game: Game, count: int) -> str:
    """Names the game's first `count` actions, for the key of whatever follows from them.

    A restored backup can go on to other actions under the same numbers, but not at the same times.
    """
    at = game.actions.filter(number=count).values_list("at", flat=True).first()
    return f"{game.pk}:{count}:{at.timestamp() if at else ''}"


def remembered(key: str, work_out: Callable[[], Value]) -> Value:
    """The value is plain JSON. It is stored compressed, as one board is much like the next."""
    key = f"replays:{key}"
    with suppress(RedisError):
        if packed := cache.get(key):
            known: Value = orjson.loads(zlib.decompress(packed))
            return known
    value = work_out()
    with suppress(RedisError):
        cache.set(key, zlib.compress(orjson.dumps(value), 1), KEPT_SECONDS)
    return value
