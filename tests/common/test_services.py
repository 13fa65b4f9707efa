import threading

import psycopg
import pytest
from django.conf import settings
from django.db import connection

from common.background import live
from common.background.redis_client import shared_redis
from tests.support.server import wait_until

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def backend():
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        return cursor.fetchone()[0]


def test_pooled_connections_that_the_server_has_closed_are_never_handed_out():
    used, name = backend(), connection.settings_dict["NAME"]
    connection.close()
    with psycopg.connect(**connection.get_connection_params()) as other:
        ours = "SELECT pid FROM pg_stat_activity WHERE datname = %s AND pid != pg_backend_pid()"
        other.execute(f"SELECT pg_terminate_backend(pid, 5000) FROM ({ours}) AS ours", [name])

    assert backend() != used


def test_postgresql_compiles_no_query():
    with connection.cursor() as cursor:
        cursor.execute("SHOW jit")
        assert cursor.fetchone() == ("off",)


@pytest.fixture
def redis():
    return shared_redis() or pytest.skip("needs Redis: set REDIS_URL")


def listeners_key(topic):
    return f"{settings.REDIS_PREFIX}listeners:{topic}"


def test_a_process_is_sent_only_its_topics_and_never_its_own_announcements(redis):
    heard, here = [], live._own_channel()
    with redis.pubsub(ignore_subscribe_messages=True) as wire, live.listening("ours", heard.append):
        wire.subscribe(here)
        wait_until(lambda: redis.pubsub_numsub(here)[0][1] == 2)
        wait_until(lambda: redis.sismember(listeners_key("ours"), here))
        live.announce("ours", about=7)
        keys = listeners_key("unwatched"), listeners_key("ours")
        redis.eval(live._ANNOUNCE, 2, *keys, "another process", "unwatched", "ours")
        redis.publish(here, "end")
        wait_until(lambda: len(heard) == 2)
        sent = []
        while "end" not in sent:
            sent += [message["data"] for message in [wire.get_message(timeout=1)] if message]

    assert (heard, sent) == ([7, None], ["ours", "end"])


def test_redis_learns_again_who_listens_and_forgets_who_has_stopped(redis, monkeypatch):
    monkeypatch.setattr(live, "RENEW_SECONDS", 0.05)
    key = listeners_key("flushed")
    with live.listening("flushed", print):
        wait_until(lambda: redis.delete(key))
        wait_until(lambda: redis.exists(key))
    wait_until(lambda: not redis.exists(key))

    redis.sadd(key, "a process that died")
    live.announce("flushed")
    assert not redis.exists(key)


def test_announcements_wait_for_no_round_trip_and_share_the_next(redis, monkeypatch):
    sent, answered = [], threading.Event()
    monkeypatch.setattr(live, "_send", lambda _, topics: sent.append(topics) or answered.wait(30))
    with live.listening("ours", print):
        live.announce("first")
        wait_until(lambda: sent)
        for topic in ("second", "third", "second"):
            live.announce(topic)
        answered.set()
        wait_until(lambda: len(sent) > 1)

    assert sent == [{"first"}, {"second", "third"}]


def test_announcements_go_on_after_one_has_failed(redis, monkeypatch):
    tried = []

    def run(_redis, script, topics, *_arguments):
        if script == live._ANNOUNCE:
            tried.extend(topics)
            raise ValueError

    monkeypatch.setattr(live, "_run", run)
    with live.listening("ours", print):
        live.announce("first")
        wait_until(lambda: tried)
        live.announce("second")
        wait_until(lambda: len(tried) > 1)

    assert tried == ["first", "second"]
