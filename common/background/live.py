"""Word between processes that something changed. It may be lost, so listeners also poll.

Redis keeps, for each topic, the set of processes that listen to it. An announcement goes to the
channel of each of them but its sender, so a process hears nothing that it has no use for.
"""

import logging
import os
import secrets
import threading
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from queue import SimpleQueue

from django.conf import settings
from django.db import transaction
from redis import Redis, RedisError

from common.background import one_core
from common.background.redis_client import shared_redis

logger = logging.getLogger(__name__)

# Redis may be flushed at any time, so a process keeps saying what it listens to.
RENEW_SECONDS = 5
GATHERING_SECONDS = 0.01
_JOIN = "for _, k in ipairs(KEYS) do redis.call('SADD', k, ARGV[1]) redis.call('EXPIRE', k, 60) end"
_LEAVE = "for _, k in ipairs(KEYS) do redis.call('SREM', k, ARGV[1]) end"
_ANNOUNCE = """
for i, key in ipairs(KEYS) do
  for _, process in ipairs(redis.call('SMEMBERS', key)) do
    if process ~= ARGV[1] and redis.call('PUBLISH', process, ARGV[i + 1]) == 0 then
      redis.call('SREM', key, process)
    end
  end
end
"""

Listener = Callable[[object], object]
"""Takes what changed, if that is at hand in this process, or else None."""
_THIS_START = secrets.token_hex(8)
_listeners: dict[str, tuple[Listener, ...]] = {}
_joined: set[str] = set()
_has_new_topics = threading.Event()
_unsent: SimpleQueue[Sequence[str]] = SimpleQueue()


def announce(*topics: str, about: object = None) -> None:
    """Tells the topics' listeners in every process, once the current transaction has committed."""
    transaction.on_commit(lambda: _publish(topics, about), robust=True)


@contextmanager
def listening(topic: str, listener: Listener) -> Iterator[None]:
    """Calls `listener` from another thread. This never waits, so the event loop may enter it."""
    _listeners[topic] = (*_listeners.get(topic, ()), listener)
    if topic not in _joined and (redis := shared_redis()):
        _start_threads(redis)
        _has_new_topics.set()
    try:
        yield
    finally:
        _listeners[topic] = tuple(each for each in _listeners[topic] if each is not listener)
        if not _listeners[topic]:
            del _listeners[topic]


def _own_channel() -> str:
    """Forks share a start, and containers share process ids."""
    return f"gridlock:process:{_THIS_START}-{os.getpid()}"


def _run(redis: Redis, script: str, topics: Iterable[str], *arguments: str) -> None:
    if keys := [f"{settings.REDIS_PREFIX}listeners:{topic}" for topic in topics]:
        redis.eval(script, len(keys), *keys, _own_channel(), *arguments)


def _publish(topics: Sequence[str], about: object) -> None:
    if redis := shared_redis():
        # A process that listens has the threads, and is not a command that is about to exit.
        if _listeners:
            _unsent.put(topics)
        else:
            _send(redis, topics)
    for topic in topics:
        _tell(topic, about)


def _send(redis: Redis, topics: Collection[str]) -> None:
    try:
        _run(redis, _ANNOUNCE, topics, *topics)
    except Exception as error:  # Nothing would start the sending thread again.
        logger.warning("Could not announce through Redis: %s", error)


def _tell(topic: str, about: object) -> None:
    for listener in _listeners.get(topic, ()):
        listener(about)


@cache
def _start_threads(redis: Redis) -> None:
    for job in (_relay, _keep_joining, _keep_sending):
        threading.Thread(target=job, args=(redis,), daemon=True).start()


def _keep_sending(redis: Redis) -> None:
    """A lone announcement goes at once. Those that follow it closely share a round trip."""
    one_core.join()
    while True:
        topics = set(_unsent.get())
        while not _unsent.empty():
            topics.update(_unsent.get())
        _send(redis, topics)
        time.sleep(GATHERING_SECONDS)


def _relay(redis: Redis) -> None:
    while True:
        try:
            with redis.pubsub() as subscription:
                subscription.subscribe(_own_channel())
                while True:
                    message = subscription.get_message(timeout=RENEW_SECONDS)
                    if message and message["type"] == "message":
                        _tell(message["data"], None)
                    elif message:
                        # Until it was subscribed, announcers took this process for dead.
                        _joined.clear()
                        _has_new_topics.set()
        except RedisError as error:
            logger.warning("Lost the Redis subscription: %s", error)
            time.sleep(1)


def _keep_joining(redis: Redis) -> None:
    """A topic is left only at a renewal, so an agent's next poll finds it joined already."""
    renewed_at = time.monotonic()
    while True:
        _has_new_topics.wait(RENEW_SECONDS)
        _has_new_topics.clear()
        wanted = set(_listeners)
        with suppress(RedisError):
            if time.monotonic() - renewed_at >= RENEW_SECONDS:
                renewed_at, unwanted = time.monotonic(), _joined - wanted
                _joined.clear()
                _run(redis, _LEAVE, unwanted)
            _run(redis, _JOIN, wanted - _joined)
            _joined.update(wanted)
