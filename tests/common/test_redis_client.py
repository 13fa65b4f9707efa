import socket
import time
from types import SimpleNamespace

import pytest
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from common.background import redis_client


def test_a_redis_that_timed_out_is_left_alone_and_later_asked_again(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as mute:
        client = redis_client.ImpatientRedis(
            *mute.getsockname(), socket_timeout=0.01, retry=Retry(NoBackoff(), 0)
        )
        with pytest.raises(redis.TimeoutError):
            client.ping()
        with pytest.raises(redis.ConnectionError, match="a moment ago"):
            client.ping()

        later = time.monotonic() + redis_client.LEFT_ALONE_SECONDS
        monkeypatch.setattr(redis_client, "time", SimpleNamespace(monotonic=lambda: later))
        with pytest.raises(redis.TimeoutError):
            client.ping()
