"""Each of Redis's three clients, and a worker, on a Redis of the test's own."""

import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import kombu
import psutil
import pytest
import redis
from celery.utils.imports import symbol_by_name

from common.web import rate_limits
from common.web.rate_limits import Rate
from gridlock.celery import app
from tests.support.server import ROOT, wait_until

pytestmark = pytest.mark.skipif(not shutil.which("redis-server"), reason="needs redis-server")

TRY_EACH_CLIENT = """
from django.core.cache import cache
from common.background.redis_client import shared_redis
from gridlock.celery import app

for name, use in {
    "shared": lambda: shared_redis().set("shared", 1),
    "cache": lambda: cache.set("cached", 1),
    "celery": lambda: app.connection_for_write().default_channel.client.set("celery", 1),
}.items():
    try:
        use()
        print(name, "connects")
    except Exception as error:
        print(name, "distrusts" if "certificate verify failed" in str(error) else repr(error))
"""
WORKER = """
import os, time, pathlib, django
from django.core.management import call_command
from gridlock.celery import app

@app.task(name="note")
def note(name, seconds):
    pathlib.Path(name).write_text(str(os.getpid()))
    time.sleep(seconds)

django.setup()
call_command("worker", concurrency=1)
"""


@contextmanager
def own_redis(*options):
    """Gives its socket, whose path must be short."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "redis.sock")
        command = ["redis-server", "--port", "0", "--bind", "127.0.0.1", "--save", ""]
        process = subprocess.Popen(
            [*command, "--unixsocket", path, *options], stdout=subprocess.DEVNULL
        )
        try:
            wait_until(path.exists)
            yield path
        finally:
            process.kill()
            process.wait()


def environment(tmp_path, url):
    return {
        "PYTHONPATH": str(ROOT),
        "DJANGO_SETTINGS_MODULE": "gridlock.settings",
        "GRIDLOCK_DATA_DIR": str(tmp_path),
        "REDIS_URL": url,
    }


def what_the_clients_do(tmp_path, url):
    command, env = [sys.executable, "-c", TRY_EACH_CLIENT], environment(tmp_path, url)
    done = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
    return [line.partition(" ")[2] for line in done.stdout.splitlines()]


def test_every_client_connects_by_a_unix_socket_with_its_password_and_database(tmp_path):
    with own_redis("--requirepass", "p@ss/word") as path:
        url = f"unix://:p%40ss%2Fword@{path}?db=3"
        assert what_the_clients_do(tmp_path, url) == ["connects"] * 3
        assert redis.from_url(url).dbsize() == 3


def test_every_client_verifies_the_certificate_and_its_name(tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test"
    make += " -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*make.split(), "-keyout", key, "-out", certificate], check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    tls = ["--tls-port", port, "--tls-cert-file", certificate, "--tls-key-file", key]
    trusting = f"{port}?ssl_ca_certs={certificate}"

    with own_redis(*tls, "--tls-auth-clients", "no"):
        assert what_the_clients_do(tmp_path, f"rediss://127.0.0.1:{port}") == ["distrusts"] * 3
        assert what_the_clients_do(tmp_path, f"rediss://localhost:{trusting}") == ["distrusts"] * 3
        assert what_the_clients_do(tmp_path, f"rediss://127.0.0.1:{trusting}") == ["connects"] * 3


def test_a_bare_worker_runs_clocks_while_every_bot_thinks_and_ends_as_one(tmp_path):
    with own_redis() as path:
        env = environment(tmp_path, f"unix://{path}")

        def send(name, seconds, queue):
            script = "from gridlock.celery import app;"
            script += f"app.send_task('note', ['{name}', {seconds}], queue='{queue}')"
            subprocess.run([sys.executable, "-c", script], env=env, check=True)
            wait_until((tmp_path / name).exists)

        worker = psutil.Popen([sys.executable, "-c", WORKER], env=env, cwd=tmp_path)
        family = []
        try:
            send("thinking", 600, "bots")
            send("clock", 0, "celery")
            family = worker.children(recursive=True)

            # A supervisor sees only the first process, so that must end with either queue's.
            thinker = psutil.Process(int(wait_until((tmp_path / "thinking").read_text)))
            for process in [thinker.parent(), thinker]:
                process.kill()
            assert worker.wait(30) != 0
        finally:
            family += [worker, *worker.children(recursive=True)] if worker.is_running() else []
            for process in family:
                if process.is_running():
                    process.kill()


def test_a_rate_limit_lasts_its_length_when_the_clock_goes_back(settings, monkeypatch):
    settings.GRIDLOCK_RATE_LIMITS = True
    with own_redis() as path:
        client = redis.from_url(f"unix://{path}", decode_responses=True)
        monkeypatch.setattr(rate_limits, "shared_redis", lambda: client)
        rate_limits.limit("moves", Rate(per_second=1 / 60, burst=1))
        # The bucket is made to look as if it had been written while the clock ran an hour fast.
        (bucket,) = client.keys()
        for field in client.hkeys(bucket):
            client.hincrbyfloat(bucket, field, 3600)

        assert 0 < rate_limits.seconds_to_wait("moves") <= 61


def test_a_worker_asks_for_redis_as_often_after_a_long_outage(monkeypatch):
    slept, waits = [], []

    class AwayForLong(kombu.Connection):
        def _connection_factory(self):
            waits.append(sum(slept))
            slept.clear()
            if len(waits) < 20:
                raise redis.ConnectionError

    monkeypatch.setattr("kombu.utils.functional.sleep", slept.append)
    consumer = object.__new__(symbol_by_name(app.conf.worker_consumer))
    consumer.app, consumer.first_connection_attempt = app, False
    consumer.broker_connection_retry_attempt = 0

    consumer.ensure_connected(AwayForLong("redis+socket:///nowhere"))

    assert max(waits) == 2
