"""Every way in which a callback can misbehave, each on a loopback server of the test's own."""

import asyncio
import gzip
import socket
import time
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Agent
from gateway.courier import sending
from gateway.courier.claims import Claim
from gateway.courier.connections import checked_sessions
from gateway.courier.parcels import Parcel
from gateway.courier.sending import Answer
from matches.models import Seat
from tests.support.callbacks import callback
from toolkit.replies import MOST_REPLY_BYTES
from toolkit.signing import new_secret


def send(url, seconds=20, meanwhile=None):
    async def run():
        async with checked_sessions() as sessions:
            parcel = Parcel(
                claim=Claim(Seat, 1, "holder", "agent"),
                agent=Agent(callback_url=url, webhook_secret=new_secret()),
                event="your_turn",
                game_id="game",
                webhook_id="msg_1",
                attempt=1,
                body=b"{}",
                deadline=timezone.now() + timedelta(seconds=seconds),
            )
            answer = Answer()
            if meanwhile:
                asyncio.get_running_loop().call_later(0.01, meanwhile)
            await sending.send(sessions, parcel, answer)
            return answer

    return asyncio.run(run())


def drip(push):
    push.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
    while not push.server.closing.wait(0.02):
        push.wfile.write(b" ")


def flood(push):
    push.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 1073741824\r\n\r\n")
    for _mebibyte in range(1024):
        push.wfile.write(b"x" * 2**20)


def raw(reply):
    return lambda push: push.wfile.write(reply) and None


@pytest.mark.parametrize(
    ("behaviour", "verdict", "status"),
    [
        (lambda push: push.reply(b"Oops", 500), "http_error", 500),
        (lambda push: push.reply(b"", 410), "gone", 410),
        (flood, "too_large", 200),
        (lambda push: None, "broken", None),
        (raw(b"\x00\xffnot HTTP\r\n\r\n"), "broken", None),
        (raw(b"HTTP/1.1 200 OK\r\nX: " + b"x" * 100_000), "broken", None),
        (raw(b"HTTP/1.1 200 OK\r\nContent-Length: 50\r\n\r\n{"), "broken", 200),
    ],
)
def test_a_bad_reply_gets_a_verdict_that_says_what_was_wrong(behaviour, verdict, status):
    with callback(behaviour) as hook:
        answer = send(hook.url)

    assert (answer.verdict, answer.status) == (verdict, status)
    assert answer.detail
    assert len(answer.body) <= 2 * MOST_REPLY_BYTES


@pytest.mark.parametrize(
    ("behaviour", "verdict"), [(lambda p: p.hang(), "timeout"), (drip, "dripped")]
)
def test_the_deadline_is_for_the_whole_reply(behaviour, verdict, monkeypatch):
    monkeypatch.setattr("gateway.courier.sending._STALL_SECONDS", 30)
    with callback(behaviour) as hook:
        assert send(hook.url, seconds=0.7).verdict == verdict


def test_a_deadline_that_we_slept_through_is_our_fault():
    with callback(lambda push: push.hang()) as hook:
        answer = send(hook.url, seconds=0.05, meanwhile=lambda: time.sleep(0.7))

    assert answer.verdict == "interrupted"


def test_a_redirect_is_not_followed():
    with callback() as elsewhere:
        moved = {"Location": f"{elsewhere.url}?token=secret"}
        with callback(lambda push: push.reply(b"", 307, moved)) as hook:
            answer = send(hook.url)

    assert (answer.verdict, elsewhere.pushes) == ("redirect", [])
    assert answer.detail.endswith(elsewhere.url)


def test_a_compressed_reply_is_not_inflated():
    bomb = gzip.compress(b" " * 10**7)
    with callback(lambda push: push.reply(bomb, 200, {"Content-Encoding": "gzip"})) as hook:
        assert send(hook.url).body == bomb


def test_a_closed_port_and_a_port_without_tls_are_told_apart():
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        assert send(f"http://127.0.0.1:{unlistening.getsockname()[1]}").verdict == "unreachable"
    with callback() as hook:
        hook.finish_request = lambda peer, _address: (
            peer.recv(4096) and peer.send(b"HTTP/1.1 400\r\n\r\n")
        )
        assert send(hook.url.replace("http", "https")).verdict == "tls_error"


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_the_rule_is_asked_again_at_the_moment_of_connecting(settings, host):
    with callback() as hook:
        url = hook.url.replace("127.0.0.1", host)
        assert send(url).status == 200
        settings.GRIDLOCK_IS_LOCAL = False

        assert send(url).verdict == "blocked"

    assert len(hook.pushes) == 1
