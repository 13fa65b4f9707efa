import time

import pytest
from redis import Redis

from common.errors import Refusal
from common.web import rate_limits as limits
from common.web.addresses import address_key
from tests.support.api import refusal


def test_a_bucket_allows_its_burst_then_says_how_long_to_wait(rate_limits):
    rate = limits.Rate(per_second=0.1, burst=3)
    for _request in range(3):
        limits.limit("alice", rate)
    with pytest.raises(Refusal) as refused:
        limits.limit("alice", rate)
    assert refused.value.retry_after in (9, 10)
    limits.limit("bob", rate)


def test_a_bucket_refills(rate_limits):
    limits.count("alice", limits.Rate(per_second=5, burst=1))
    time.sleep(limits.seconds_to_wait("alice") + 0.01)
    assert limits.seconds_to_wait("alice") == 0


def test_nobody_is_refused_while_redis_is_down(rate_limits, monkeypatch, tmp_path, caplog):
    gone = Redis(unix_socket_path=str(tmp_path / "no.sock"), retry=None)
    monkeypatch.setattr(limits, "shared_redis", lambda: gone)
    for _request in range(2):
        limits.limit("alice", limits.Rate(per_second=0.1, burst=1))
    assert "Could not check" in caplog.text


def test_every_api_request_counts_against_its_player(alice, bob, api, rate_limits, monkeypatch):
    monkeypatch.setattr("common.api.throttling.REQUESTS", limits.Rate(per_second=0.1, burst=1))
    assert api(alice).get("/me").status_code == 200
    assert refusal(api(alice).get("/games")) == (429, "rate_limited")
    assert api(bob).get("/me").status_code == 200


@pytest.mark.parametrize(
    ("address", "key"),
    [
        ("203.0.113.9", "203.0.113.9"),
        ("::ffff:203.0.113.9", "203.0.113.9"),
        ("2001:db8:1:2:3:4:5:6", "2001:db8:1:2::/64"),
        ("127.0.0.1", None),
        ("::1", None),
        ("", "unknown"),
    ],
)
def test_a_caller_is_an_ipv4_address_or_an_ipv6_network(address, key):
    assert address_key(address) == key


def test_loopback_is_limited_in_production(settings):
    settings.GRIDLOCK_IS_LOCAL = False
    assert address_key("127.0.0.1") == "127.0.0.1"
