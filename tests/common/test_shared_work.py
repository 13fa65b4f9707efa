import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from types import SimpleNamespace

import pytest

from common.background import shared_work
from common.background.shared_work import remembered, with_rests
from tests.support.server import wait_until


def test_the_second_asker_waits_for_the_first_and_other_work_does_not():
    go_on, runs, asking = threading.Event(), [], []

    def work():
        runs.append(1)
        go_on.wait(60)
        return {"answer": 42}

    with ThreadPoolExecutor(5) as threads:
        asked = [
            threads.submit(lambda: asking.append(1) or remembered("slow", work)) for _ in range(5)
        ]
        wait_until(lambda: runs and len(asking) == 5)
        assert remembered("other", lambda: 1) == 1
        go_on.set()

    assert [each.result() for each in asked] == [{"answer": 42}] * 5
    assert runs == [1]


def test_a_failure_is_not_kept():
    with pytest.raises(ZeroDivisionError):
        remembered("risky", lambda: 1 / 0)
    assert remembered("risky", lambda: 1) == 1


@pytest.mark.parametrize(("seconds_a_step", "rests"), [(0.00001, 0), (0.002, 10)])
def test_only_a_loop_that_works_for_long_rests(monkeypatch, seconds_a_step, rests):
    slept, clock = [], count(0, seconds_a_step)
    time = SimpleNamespace(monotonic=clock.__next__, thread_time=float, sleep=slept.append)
    monkeypatch.setattr(shared_work, "time", time)

    assert list(with_rests(range(10))) == list(range(10))
    assert len(slept) == rests
