import threading
from collections import Counter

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


def test_a_busy_worker_keeps_no_more_copies_of_a_task_than_it_has_threads():
    pool, is_free, ran, settled = Threads(limit=2), threading.Event(), [], []
    all_busy = threading.Barrier(3)

    def run(name, _id, _request, body):
        if name == "slow":
            all_busy.wait(60)
            is_free.wait(60)
        ran.append(body)

    def send(name, body):
        return pool.on_apply(run, (name, "id", {}, body), callback=settled.append)

    for _thread in range(2):
        send("slow", "slow")
    all_busy.wait(60)
    for _sweep in range(50):
        send("advance", "one")
    send("advance", "other")
    is_free.set()
    pool.executor.shutdown()
    assert Counter(ran) == {"slow": 2, "one": 2, "other": 1}
    assert len(settled) == 53
