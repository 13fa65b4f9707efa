"""A real `gridlock serve`, on a loopback port, with a data folder and a database of its own."""

import os
import re
import signal
import subprocess
import time
import uuid
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import httpx

from tests.support import template
from tests.support.cast import PASSWORD

ROOT = Path(__file__).resolve().parents[2]
MANAGE = template.MANAGE
AUDITS = (
    "from django.core.management import call_command as run;"
    "run('audit_games'); run('audit_wallets'); run('audit_ratings')"
)


def wait_until(condition, seconds=30):
    """The condition's first true value."""
    give_up_at = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up_at, "timed out waiting"
        time.sleep(0.05)
    return value


@contextmanager
def own_environment(folder, *, migrated=False, **extra):
    """On PostgreSQL and Redis if the tests are."""
    # A developer's own providers must never be called by a test.
    withheld = ("DJANGO_SETTINGS_MODULE", "SECRET_KEY", "STRIPE_", "REVENUECAT_", "ADMOB_")
    env = {name: value for name, value in os.environ.items() if not name.startswith(withheld)}
    env |= {"GRIDLOCK_DATA_DIR": str(folder), "PYTHONUNBUFFERED": "1", **extra}
    if not template.POSTGRES:
        if migrated:
            template.copy_to(Path(folder) / template.SQLITE_FILE)
        yield env
        return
    name = f"gridlock_test_{uuid.uuid4().hex[:8]}"
    if migrated:
        template.copy_to(name)
    else:
        template.on_postgres(f"CREATE DATABASE {name}")
    try:
        yield env | {"DATABASE_URL": template.url_of(name)}
    finally:
        template.drop(name)


class Server:
    def __init__(self, env, *arguments):
        self.env = env
        self.arguments = arguments
        self.log = Path(env["GRIDLOCK_DATA_DIR"]) / "server.log"
        self.port = 0

    def start(self):
        """Again on the same port, after a `stop`."""
        with self.log.open("w") as log:
            command = [*MANAGE, "serve", "--port", str(self.port), *self.arguments]
            self.process = subprocess.Popen(command, env=self.env, stdout=log, stderr=log)
        try:
            wait_until(lambda: "Ctrl-C" in self.output or self.process.poll() is not None, 240)
        except BaseException:
            self.process.kill()
            raise
        assert self.process.poll() is None, self.output
        self.url = re.search(r"Gridlock is at (\S+)", self.output)[1]
        self.port = urlsplit(self.url).port

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        try:
            return self.process.wait(timeout=20)
        finally:
            self.process.kill()

    @property
    def output(self):
        """All that it has printed: sign-in links, logs and mail."""
        return self.log.read_text()

    def link(self, label):
        return re.search(rf"{label} \(one-time link\): (\S+)", self.output)[1]

    def manage(self, *arguments):
        done = subprocess.run([*MANAGE, *arguments], env=self.env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def client(self, token=None):
        headers = {"X-Session-Token": token} if token else {}
        return httpx.Client(
            base_url=f"{self.url}/api/v1", headers=headers, timeout=30, trust_env=False
        )

    def guest(self):
        with self.client() as stranger:
            return self.client(stranger.post("/guests").json()["sessionToken"])

    def agent(self, name="Agent", **settings):
        """An API client for a new agent. What registering gave it is in `.registered`."""
        client = self.client()
        body = {"name": f"{name}{uuid.uuid4().hex[:6]}", **settings}
        client.registered = client.post("/agents/register", json=body).raise_for_status().json()
        client.headers["Authorization"] = f"Bearer {client.registered['apiKey']}"
        return client

    def sign_up(self, name):
        """An API client for a new person, whose name starts with `name`."""
        name = f"{name}{uuid.uuid4().hex[:4]}"
        body = {"username": name, "email": f"{name.lower()}@example.com", "password": PASSWORD}
        with self.client() as stranger:
            signed_up = stranger.post(f"{self.url}/_allauth/app/v1/auth/signup", json=body)
        return self.client(signed_up.json()["meta"]["session_token"])


@contextmanager
def running_server(folder, *arguments, migrated=True, **extra_env):
    with own_environment(folder, migrated=migrated, **extra_env) as env:
        server = Server(env, *arguments)
        try:
            server.start()
            yield server
        finally:
            server.stop()
        assert '"level": "ERROR"' not in server.output, server.output
        server.manage("shell", "--no-imports", "-c", AUDITS)
