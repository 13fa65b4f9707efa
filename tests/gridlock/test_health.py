import sqlite3
from datetime import timedelta

import psycopg
import pytest
import redis
from django.conf import settings
from django.db import OperationalError, connection, transaction
from django.utils import timezone

from common.background import heartbeats
from common.db import disk
from common.models import Heartbeat
from gridlock.celery import app
from matches import tasks
from tests.support.games import practice


@pytest.fixture(autouse=True)
def _all_is_well(db, client, monkeypatch):
    monkeypatch.setattr(disk, "_failed_at", None)
    monkeypatch.setattr(heartbeats, "_last_written", {})
    for name in ("sweep", "bots", "courier"):
        heartbeats.beat(name)
    assert client.get("/healthz").status_code == 200


def fall_silent(**which):
    Heartbeat.objects.filter(**which).update(at=timezone.now() - timedelta(minutes=1))


def blamed(client):
    response = client.get("/healthz")
    assert response.status_code == 503
    return [part for part, works in response.json().items() if works is False and part != "ok"]


@pytest.mark.parametrize("silent", ["sweep", "bots", "courier"])
def test_health_names_the_process_that_fell_silent(client, silent):
    fall_silent(name=silent)
    assert blamed(client) == [silent]


def test_an_idle_bots_worker_is_alive(client):
    fall_silent(name="bots")
    for entry in settings.CELERY_BEAT_SCHEDULE.values():
        if app.amqp.router.route({}, entry["task"])["queue"].name == "bots":
            app.tasks[entry["task"]]()
    assert client.get("/healthz").status_code == 200


def test_a_bots_worker_with_a_long_queue_is_alive(client, alice):
    practice(alice).play(0)
    fall_silent(name="bots")
    tasks.move_for_bot()
    assert client.get("/healthz").status_code == 200


def full_disk(execute, sql, params, many, context):
    """Reads go on, and a write fails as the database's own driver says it does."""
    if not sql.startswith(("INSERT", "UPDATE")):
        return execute(sql, params, many, context)
    cause = psycopg.errors.DiskFull("could not extend file")
    if connection.vendor == "sqlite":
        small = sqlite3.connect(":memory:")
        small.execute("PRAGMA max_page_count = 1")
        with pytest.raises(sqlite3.OperationalError, match="disk is full") as raised:
            small.execute("CREATE TABLE more (x)")
        cause = raised.value
    raise OperationalError(*cause.args) from cause


def test_a_full_disk_is_blamed_and_not_the_processes_that_cannot_write(client):
    fall_silent()
    with transaction.atomic(), connection.execute_wrapper(full_disk):
        assert blamed(client) == ["disk"]


def test_a_disk_with_room_for_heartbeats_and_nothing_else_is_full(client, api):
    with transaction.atomic(), connection.execute_wrapper(full_disk):
        assert api().post("/guests").status_code == 503
    assert blamed(client) == ["disk"]


def test_redis_is_blamed_and_not_the_workers_that_wait_for_it(client, monkeypatch, tmp_path):
    away = redis.from_url(f"unix://{tmp_path}/none")
    monkeypatch.setattr("gridlock.health.shared_redis", lambda: away)
    fall_silent(name__in=["sweep", "bots"])
    assert blamed(client) == ["redis"]


def test_a_database_that_is_away_is_blamed_alone(client):
    def away(*_statement):
        raise OperationalError("the server closed the connection")

    with connection.execute_wrapper(away):
        assert blamed(client) == ["database"]
