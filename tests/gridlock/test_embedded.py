import pytest
from celery.worker import state

from gridlock.embedded import Threads


def test_a_task_that_arrives_as_the_server_stops_is_dropped_quietly(monkeypatch):
    pool = Threads(limit=1)
    pool.executor.shutdown()
    with pytest.raises(RuntimeError, match="after shutdown"):
        pool.on_apply(print)

    monkeypatch.setattr(state, "should_stop", 0)
    assert pool.on_apply(print) is None
