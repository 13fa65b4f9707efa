"""While moves are queued, their threads keep to one core and keep their database connections."""

import asyncio
import errno
import os
import subprocess
import sys
import threading

import pytest
from django.db import OperationalError, connection, connections

from common.background import one_core
from common.db.keeping_executor import KeepingExecutor
from common.web import lanes
from tests.support.server import wait_until

CORES = os.sched_getaffinity(0) if sys.platform == "linux" else set()


def run(scene):
    return asyncio.run(asyncio.wait_for(scene(), 30))


def cores():
    return os.sched_getaffinity(0)


@pytest.fixture
def lane():
    return lanes.Lane("test", threads=1, share=9, is_hot=True)


@pytest.fixture
def long_holds(monkeypatch):
    if len(CORES) < 2:
        pytest.skip("needs Linux, and two cores")
    monkeypatch.setattr(one_core, "HELD_SECONDS", 60)
    monkeypatch.setattr(one_core, "_holding", None)


async def queue_up(lane):
    await lane.run("first", str)
    await asyncio.gather(*(lane.run(caller, str) for caller in "abc"))


@pytest.mark.usefixtures("long_holds")
class TestCores:
    def test_a_queue_brings_the_loop_and_the_lane_to_one_core(self, lane):
        async def scene():
            await queue_up(lane)
            return cores(), await lane.run("", cores)

        of_the_loop, of_the_lane = run(scene)

        assert len(of_the_loop) == 1
        assert of_the_lane == of_the_loop
        assert cores() == CORES

    def test_without_a_queue_nothing_is_held(self, lane):
        async def scene():
            return [await lane.run(caller, cores) for caller in "abcdefgh"]

        assert run(scene) == [CORES] * 8

    def test_a_process_that_another_lane_starts_meanwhile_has_every_core(self, lane):
        child = [sys.executable, "-c", "import os; print(len(os.sched_getaffinity(0)))"]

        async def scene():
            await queue_up(lane)
            pages = lanes.Lane("pages", threads=1, share=1)
            return len(cores()), int(await pages.run("", subprocess.check_output, child))

        assert run(scene) == (1, len(CORES))

    def test_when_a_hold_ends_every_thread_is_free(self, lane):
        is_over, seen = threading.Event(), []

        def of_a_library():
            is_over.wait(30)
            seen.append(cores())

        async def scene():
            await queue_up(lane)
            (thread := threading.Thread(target=of_a_library)).start()
            assert len(os.sched_getaffinity(thread.native_id)) == 1
            return thread

        thread = run(scene)
        is_over.set()
        thread.join()

        assert [*seen, run(lambda: lane.run("", cores))] == [CORES, CORES]

    def test_it_ends_by_itself_and_a_new_queue_begins_another(self, lane, monkeypatch):
        async def scene():
            monkeypatch.setattr(one_core, "HELD_SECONDS", 0)
            await queue_up(lane)
            await one_core._holding
            between = cores()
            monkeypatch.setattr(one_core, "HELD_SECONDS", 60)
            await queue_up(lane)
            return between, len(cores())

        assert run(scene) == (CORES, 1)

    def test_it_keeps_to_the_cores_that_the_host_gave(self, lane):
        given = {max(CORES)}

        async def scene():
            await queue_up(lane)
            return cores()

        os.sched_setaffinity(0, given)
        try:
            assert (run(scene), cores()) == (given, given)
        finally:
            one_core._confine(one_core._all_threads(), CORES)

    def test_a_process_that_is_out_of_files_is_still_set_free(self, lane, monkeypatch):
        def out_of_files():
            raise OSError(errno.EMFILE, "Too many open files")

        free_all = one_core._all_threads
        monkeypatch.setattr(one_core, "_all_threads", out_of_files)
        try:
            run(lambda: queue_up(lane))

            assert (cores(), run(lambda: lane.run("", cores))) == (CORES, CORES)
        finally:
            one_core._confine(free_all(), CORES)

    def test_work_goes_on_where_the_system_forbids_it(self, lane, monkeypatch):
        def forbidden(*_given):
            raise PermissionError

        async def scene():
            await queue_up(lane)
            await one_core._holding
            return await lane.run("", cores)

        monkeypatch.setattr(one_core, "HELD_SECONDS", 0)
        monkeypatch.setattr(os, "sched_setaffinity", forbidden)

        assert run(scene) == CORES


def queued(lane, *jobs):
    """What each job gave or raised. All are in the queue before the first ends."""
    all_queued = threading.Event()

    async def scene():
        running = [lane.run("", all_queued.wait, 30), *(lane.run("", job) for job in jobs)]
        results = asyncio.gather(*running, return_exceptions=True)
        await asyncio.sleep(0)
        all_queued.set()
        return await results

    return run(scene)[1:]


def came_with_a_connection():
    had_one = connection.connection is not None
    connection.ensure_connection()
    return had_one


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
class TestConnections:
    def test_queued_jobs_share_one(self, lane):
        assert queued(lane, *[came_with_a_connection] * 3) == [False, True, True]

    def test_whoever_waits_for_the_pool_has_it_before_the_next_job(self, lane):
        pool, order = connection.pool, []
        connection.close()
        others = [pool.getconn() for _ in range(pool.max_size - 1)]

        def page():
            with pool.connection():
                order.append("page")

        def first_move():
            connection.ensure_connection()
            threading.Thread(target=page).start()
            wait_until(lambda: pool.get_stats()["requests_waiting"])

        def next_move():
            connection.ensure_connection()
            order.append("move")

        try:
            assert queued(lane, first_move, next_move) == [None, None]
        finally:
            for each in others:
                pool.putconn(each)

        assert order == ["page", "move"]

    def test_no_idle_thread_has_one(self):
        lane, used = lanes.Lane("test", threads=4, share=99, is_hot=True), set()

        def job():
            connection.ensure_connection()
            used.add(connections["default"])

        assert queued(lane, *[job] * 50) == [None] * 50
        wait_until(lambda: all(each.connection is None for each in used))

    def test_a_lost_one_fails_only_the_job_that_had_it(self, lane):
        def ask(sql):
            with connection.cursor() as cursor:
                cursor.execute(sql)
                return cursor.fetchone()

        lose = "SELECT pg_terminate_backend(pg_backend_pid())"
        lost, following = queued(lane, lambda: ask(lose), lambda: ask("SELECT 1"))

        assert isinstance(lost, OperationalError)
        assert following == (1,)


def test_jobs_that_are_stuck_leave_the_last_thread_to_a_long_queue():
    lane, go_on = lanes.Lane("test", threads=4, share=99, is_hot=True), threading.Event()

    async def scene():
        stuck = asyncio.gather(*(lane.run("", go_on.wait, 30) for _ in range(3)))
        try:
            return await asyncio.gather(*(lane.run("", int, str(n)) for n in range(50)))
        finally:
            go_on.set()
            await stuck

    assert run(scene) == list(range(50))


def test_a_queue_that_never_empties_leaves_nothing_behind():
    executor, left, is_over = KeepingExecutor(1, "test", str), [], threading.Event()

    def job():
        left.append(executor._work_queue.qsize())
        executor.submit(job if len(left) < 100 else is_over.set)

    executor.submit(job)

    assert is_over.wait(30)
    assert max(left) <= 1
