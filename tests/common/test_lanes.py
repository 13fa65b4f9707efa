"""Each test would wait for ever, and so give up, if one caller could hold up another."""

import asyncio
import socket
import threading
import time
from contextlib import ExitStack, asynccontextmanager

import pytest
import uvicorn
from django.http import HttpResponse, StreamingHttpResponse

from common.background import shared_work
from common.background.shared_work import remembered, with_rests
from common.errors import Refusal
from common.web import backlog, lanes, outward, wsgi
from gridlock import protocol
from tests.support.server import wait_until


def run(scene):
    return asyncio.run(asyncio.wait_for(scene(), 30))


async def until(condition):
    await asyncio.to_thread(wait_until, condition)


@asynccontextmanager
async def stuck(lane, callers, work, **where):
    go_on = threading.Event()
    running = asyncio.gather(*(lane.run(caller, work, go_on, **where) for caller in callers))
    await asyncio.sleep(0)
    try:
        yield
    finally:
        go_on.set()
        await running


def test_one_callers_work_queues_behind_itself():
    lane = lanes.Lane("test", threads=3, share=2)

    async def scene():
        async with stuck(lane, ["noisy"] * 20, threading.Event.wait):
            return await lane.run("quiet", str, "served")

    assert run(scene) == "served"


def test_a_crowd_gives_way_to_a_request_that_is_running(monkeypatch):
    monkeypatch.setattr(lanes, "HEAD_START_SECONDS", 60)
    monkeypatch.setattr(lanes, "_running", {})
    lane, order = lanes.Lane("test", threads=3, share=1), []

    async def scene():
        async with stuck(lane, ["quiet"], threading.Event.wait):
            crowd = [lane.run(each, order.append, each, path="/reset") for each in "ab"]
            first, second = map(asyncio.ensure_future, crowd)
            await first
            await asyncio.wait([second], timeout=0.1)
            order.append("quiet")
        await second

    run(scene)
    assert order == ["a", "quiet", "b"]


def test_a_crowd_at_one_path_leaves_threads_for_other_paths(monkeypatch):
    monkeypatch.setattr(lanes, "HEAD_START_SECONDS", 60)
    lane = lanes.Lane("test", threads=2, share=1)

    async def scene():
        async with stuck(lane, "abcdefghij", threading.Event.wait, path="/reset"):
            await asyncio.sleep(0)
            return await lane.run("quiet", str, "served", path="/")

    assert run(scene) == "served"


def test_a_request_that_is_stuck_does_not_close_its_path():
    lane = lanes.Lane("test", threads=2, share=1)

    async def scene():
        async with stuck(lane, "a", threading.Event.wait, path="/"):
            return await lane.run("quiet", str, "served", path="/")

    assert run(scene) == "served"


def test_those_who_wait_for_shared_work_leave_their_places_to_others():
    lane = lanes.Lane("test", threads=2, share=1, waiters=10)

    async def scene():
        async with stuck(lane, "abcdefghij", lambda go_on: remembered("slow", go_on.wait)):
            return await lane.run("quiet", str, "served")

    assert run(scene) == "served"


def test_different_long_jobs_leave_their_places_to_others(monkeypatch):
    monkeypatch.setattr(shared_work, "_LONG_JOB_SECONDS", -1)
    lane, begun = lanes.Lane("test", threads=2, share=1, waiters=10), []

    def long_job(go_on):
        begun.append(1)
        for _step in with_rests(iter(go_on.is_set, True)):
            time.sleep(0.002)

    async def scene():
        async with stuck(lane, "abcdefghij", long_job):
            await until(lambda: len(begun) == 10)
            return await lane.run("quiet", str, "served")

    assert run(scene) == "served"


@pytest.mark.parametrize(("dear_seconds", "rests"), [(-1, 1), (60, 0)])
def test_a_caller_whose_dear_work_fills_their_share_is_paced(monkeypatch, dear_seconds, rests):
    monkeypatch.setattr(lanes, "requests", lane := lanes.Lane("test", threads=2, share=1))
    monkeypatch.setattr(lanes, "DEAR_SECONDS", dear_seconds)

    async def scene():
        rested, end_of_rest = [], asyncio.Event()

        async def rest(after_seconds):
            rested.append(after_seconds)
            await end_of_rest.wait()

        monkeypatch.setattr(lanes, "_give_way", rest)
        await lane.run("noisy", str)
        await asyncio.sleep(0)
        assert len(rested) == rests
        second = asyncio.create_task(lane.run("noisy", str, "served"))
        if rests:
            await lane.run("quiet", str)
            assert not second.done()
        end_of_rest.set()
        return await second

    assert run(scene) == "served"


def test_a_silent_service_gets_two_calls_and_no_place_in_the_lane(monkeypatch):
    monkeypatch.setattr(outward, "WAIT_SECONDS", 0)
    lane, calls = lanes.Lane("test", threads=1, share=1, waiters=2), []
    service = outward.OutsideService("It", timeout_seconds=60)

    def call(go_on):
        with service.call():
            calls.append(1)
            go_on.wait()

    async def scene():
        async with stuck(lane, "ab", call):
            await until(lambda: len(calls) == 2)
            await lane.run("third", call, None)

    with pytest.raises(outward.ServiceUnavailable):
        run(scene)


def ask(caller, response, send):
    def django(_environ, start_response):
        start_response("200 OK", [])
        return response

    scope = {"caller": caller, "method": "GET", "path": "/", "query_string": b"", "headers": []}
    scope |= {"http_version": "1.1"}
    return asyncio.create_task(wsgi.serve(django, scope, b"", asyncio.Event().wait, send))


def test_unread_replies_hold_no_thread_and_are_bounded_for_each_caller(monkeypatch):
    piece, stalled, made = bytes(backlog.PIECE_BYTES), [], []
    monkeypatch.setattr(backlog, "MOST_HELD_BYTES", 12 * len(piece))
    # The usual lane's threads may still have database connections from other tests.
    monkeypatch.setattr(lanes, "requests", lanes.Lane("test", threads=10, share=2))

    async def never_read(message):
        if "body" in message:
            stalled.append(1)
            await asyncio.Event().wait()

    async def scene():
        unread, read = [], asyncio.Queue()
        for _ in range(12):
            endless = StreamingHttpResponse(iter(lambda: made.append(1) or piece, None))
            unread.append(ask("noisy", endless, never_read))
            await until(lambda: len(stalled) == len(unread))
        await ask("quiet", HttpResponse(piece * 2 + b"!"), read.put)
        assert b"".join(read.get_nowait().get("body", b"") for _ in range(4)) == piece * 2 + b"!"
        with pytest.raises(Refusal, match="unread"):
            await ask("noisy", HttpResponse(), read.put)
        for each in unread:
            each.cancel()
        await asyncio.wait(unread)
        await ask("noisy", HttpResponse(), read.put)

    run(scene)
    assert len(made) == 12


def test_a_reader_that_takes_nothing_is_hung_up_on(monkeypatch):
    monkeypatch.setattr(protocol, "UNREAD_SECONDS", 0.05)
    hung_up = []

    async def endless(_scope, receive, send):
        await receive()
        await send({"type": "http.response.start", "status": 200})
        gone = asyncio.create_task(receive())
        while not gone.done():
            await backlog.send_body("reader", send, bytes(backlog.PIECE_BYTES), more=True)
            await asyncio.sleep(0)
        hung_up.append(gone.result()["type"])

    async def scene():
        options = {"http": protocol.BoundedProtocol, "lifespan": "off", "log_config": None}
        server = uvicorn.Server(uvicorn.Config(endless, ws="none", **options))
        with ExitStack() as stack:
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            reader = stack.enter_context(socket.create_connection(listener.getsockname()))
            reader.sendall(b"GET / HTTP/1.1\r\nHost: here\r\n\r\n")
            serving = asyncio.create_task(server.serve([listener]))
            await until(lambda: hung_up)
            server.should_exit = True
            await serving

    run(scene)
    assert hung_up == ["http.disconnect"]
