"""Word between processes that something changed. It may be lost, so listeners also poll."""

import logging
import os
import secrets
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from django.conf import settings
from django.db import transaction
from redis import Redis, RedisError

from common.background.redis_client import shared_redis

logger = logging.getLogger(__name__)

Listener = Callable[[str, object], object]
"""Takes a topic, and what changed if that is at hand in this process."""
_THIS_START = secrets.token_hex(8)
_listeners: list[Listener] = []
_relays: list[threading.Event] = []
"""Each stops a thread that reads from Redis."""


def announce(*topics: str, about: object = None) -> None:
    """Tells every process's listeners, once the current transaction has committed."""
    transaction.on_commit(lambda: _publish(topics, about), robust=True)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Calls `listener` with each topic, from another thread. A process has one subscription."""
    if not _listeners and (redis := shared_redis()):
        _relays.append(threading.Event())
        threading.Thread(target=_relay, args=(redis, _relays[-1]), daemon=True).start()
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)
        while _relays and not _listeners:
            _relays.pop().set()


def _channel() -> str:
    return f"{settings.REDIS_PREFIX}live"


def _this_process() -> str:
    """Forks share a start, and containers share process ids."""
    return f"{_THIS_START}-{os.getpid()}"


def _publish(topics: Sequence[str], about: object) -> None:
    if redis := shared_redis():
        try:
            redis.publish(_channel(), " ".join([_this_process(), *topics]))
        except RedisError as error:
            logger.warning("Could not announce through Redis: %s", error)
    _tell(topics, about)


def _tell(topics: Sequence[str], about: object) -> None:
    for listener in tuple(_listeners):
        for topic in topics:
            listener(topic, about)


def _relay(redis: Redis, stop: threading.Event) -> None:
    while not stop.is_set():
        try:
            with redis.pubsub(ignore_subscribe_messages=True) as subscription:
                subscription.subscribe(_channel())
                while not stop.is_set():
                    if (message := subscription.get_message(timeout=0.5)) and not stop.is_set():
                        sender, *topics = message["data"].split()
                        if sender != _this_process():
                            _tell(topics, None)
        except RedisError as error:
            logger.warning("Lost the Redis subscription: %s", error)
            stop.wait(1)
