"""A production site on loopback, with a PostgreSQL and a Redis of its own that go when it does."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

MANAGE = [sys.executable, str(Path(__file__).resolve().parent.parent / "manage.py")]
# Production insists on TLS, and believes the proxy that we pose as.
AS_PROXY = {"X-Forwarded-Proto": "https"}


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_for(condition: Callable[[], object], what: str, seconds: float = 120) -> None:
    give_up_at = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > give_up_at:
            raise SystemExit(f"Gave up waiting for {what}.")
        time.sleep(0.1)


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def postgres_program(name: str) -> str:
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    if found := (str(debian[-1]) if debian else shutil.which(name)):
        return found
    raise SystemExit(f"This needs PostgreSQL's {name}.")


class Process:
    """One that we started, and so may stop and start again."""

    def __init__(self, command: list[str], log: Path, port: int | None, **popen: Any) -> None:
        self.command, self.log, self.port, self.popen = command, log, port, popen
        self.start()

    def start(self) -> None:
        with self.log.open("a") as log:
            self.running = subprocess.Popen(
                self.command, stdout=log, stderr=log, start_new_session=True, **self.popen
            )
        if port := self.port:
            wait_for(lambda: is_listening(port) or self.running.poll() is not None, self.log.stem)
            if self.running.poll() is not None:
                raise SystemExit(self.log.read_text())

    def stop(self, how: signal.Signals = signal.SIGKILL) -> None:
        """SIGKILL takes its children too, as the loss of its machine would."""
        with suppress(ProcessLookupError):
            (os.killpg if how == signal.SIGKILL else os.kill)(self.running.pid, how)
        self.running.wait()

    def cpu_seconds(self) -> float:
        """Its own and its children's, living or dead."""
        parent = psutil.Process(self.running.pid)
        total = 0.0
        for process in (parent, *parent.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                times = process.cpu_times()
                total += times.user + times.system + times.children_user + times.children_system
        return total


class Stack:
    def __init__(self, folder: Path, settings: dict[str, str]) -> None:
        self.folder = folder
        self.processes: list[Process] = []
        self.postgres_port, self.redis_port = free_port(), free_port()
        self.env = {
            "PATH": os.environ["PATH"],
            "GRIDLOCK_MODE": "production",
            "GRIDLOCK_RATE_LIMITS": "off",
            "GRIDLOCK_TRUSTED_PROXIES": "127.0.0.1",
            "SECRET_KEY": secrets.token_hex(32),
            "ALLOWED_HOSTS": "127.0.0.1",
            "DATABASE_URL": self.database_url("postgres"),
            "REDIS_URL": f"redis://127.0.0.1:{self.redis_port}",
            "EMAIL_URL": "consolemail://",
            **settings,
        }

    def database_url(self, name: str) -> str:
        return f"postgres://postgres@127.0.0.1:{self.postgres_port}/{name}"

    def start_services(self) -> None:
        data = self.folder / "postgres"
        data.mkdir()
        # PostgreSQL refuses to run as root.
        owner: dict[str, Any] = {"user": "postgres", "cwd": data} if os.getuid() == 0 else {}
        if owner:
            self.folder.chmod(0o711)
            shutil.chown(data, "postgres")
        initdb = [postgres_program("initdb"), "-D", str(data), "-U", "postgres", "-A", "trust"]
        subprocess.run(
            [*initdb, "-E", "UTF8", "--no-sync"], check=True, capture_output=True, **owner
        )
        port = str(self.postgres_port)
        command = [postgres_program("postgres"), "-D", str(data), "-h", "127.0.0.1", "-p", port]
        command += ["-k", "", "-c", "max_connections=200"]
        self.postgres = self._start("postgres", command, self.postgres_port, **owner)
        self.wait_for_postgres()
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.redis_port)]
        self.redis = self._start("redis", [*command, "--save", ""], self.redis_port)
        self.manage("migrate")

    def wait_for_postgres(self) -> None:
        ready = [postgres_program("pg_isready"), "-q", "-d", self.database_url("postgres")]
        wait_for(lambda: subprocess.run(ready, check=False).returncode == 0, "PostgreSQL")

    def web(self, *arguments: str) -> Process:
        port = free_port()
        command = [*MANAGE, "serve", "--port", str(port), *arguments]
        return self._start("web", command, port, env=self.env)

    def background(self, *arguments: str, **settings: str) -> Process:
        return self._start(arguments[0], [*MANAGE, *arguments], None, env=self.env | settings)

    def manage(self, *arguments: str, **settings: str) -> str:
        command, env = [*MANAGE, *arguments], self.env | settings
        done = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
        if done.returncode:
            raise SystemExit(f"gridlock {arguments[0]} failed:\n{done.stdout}{done.stderr}")
        return done.stdout

    def stop(self) -> None:
        for process in reversed(self.processes):
            # PostgreSQL's backends are in sessions of their own, and only it can stop them.
            process.stop(signal.SIGQUIT if process.log.stem == "postgres" else signal.SIGKILL)

    def _start(self, name: str, command: list[str], port: int | None, **popen: Any) -> Process:
        self.processes.append(Process(command, self.folder / f"{name}.log", port, **popen))
        return self.processes[-1]


@contextmanager
def production_stack(**settings: str) -> Iterator[Stack]:
    """The services are up and migrated. Start the site's own processes as you need them."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that a timeout cleans up too.
    with tempfile.TemporaryDirectory(prefix="gridlock-stack-") as folder:
        stack = Stack(Path(folder), settings)
        try:
            stack.start_services()
            yield stack
        finally:
            stack.stop()
