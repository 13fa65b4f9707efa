import psycopg
import pytest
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


def test_an_announcement_is_heard_once_at_home_and_without_its_subject_abroad():
    if (redis := shared_redis()) is None:
        pytest.skip("needs Redis: set REDIS_URL")
    heard = []
    with live.listening(lambda *news: heard.append(news)):
        wait_until(lambda: redis.pubsub_numsub(live._channel())[0][1])
        live.announce("ours", about=7)
        redis.publish(live._channel(), "another-process theirs")
        wait_until(lambda: ("theirs", None) in heard)

    assert heard == [("ours", 7), ("theirs", None)]
