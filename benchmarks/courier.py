"""Whether pushes that slow agents hold open cost a fast agent, the courier or the database.

    DATABASE_URL=postgres://… REDIS_URL=redis://… python benchmarks/courier.py [--held 1000]

It makes a database of its own and starts `gridlock courier`. Every callback is a loopback server
in this process. The memory figure is read from /proc, so it needs Linux.
"""

import argparse
import asyncio
import os
import queue
import re
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import django
import psycopg
from aiohttp import web

ROOT = Path(__file__).resolve().parent.parent
GAMES_PER_SLOW_AGENT = 10
MOST_EXTRA_MS = 50
MOST_MEGABYTES = 200
MOST_CONNECTIONS = 4  # One for each of its database threads, however many pushes are open.
PATIENCE_SECONDS = 300


class Agents:
    """/fast answers with the first move, and /slow holds each turn until it is told to stop."""

    def __init__(self) -> None:
        self.arrivals: queue.Queue[float] = queue.Queue()
        self.held = 0
        self._listener = socket.create_server(("127.0.0.1", 0), backlog=4096)
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=asyncio.run, args=(self._serve(),), daemon=True).start()

    async def _serve(self) -> None:
        app = web.Application()
        app.router.add_post("/{speed}", self._answer)
        runner = web.AppRunner(app, access_log=None, handler_cancellation=True)
        await runner.setup()
        await web.SockSite(runner, self._listener, backlog=4096).start()
        await asyncio.Event().wait()

    async def _answer(self, request: web.Request) -> web.Response:
        arrived_at = time.perf_counter()
        move = next(iter((await request.json()).get("validMoves", ())), None)
        if move and request.match_info["speed"] == "fast":
            self.arrivals.put(arrived_at)
        elif move:
            self.held += 1
            try:
                await asyncio.Event().wait()
            finally:
                self.held -= 1
        return web.json_response(move or {})


@dataclass
class Figures:
    to_arrival_ms: list[float]
    whole_turn_ms: list[float]
    megabytes: float
    connections: int


class Bench:
    def __init__(self, courier_pid: int) -> None:
        from accounts.models import Player
        from gateway.agents import register_agent

        self.courier_pid = courier_pid
        self.agents = Agents()
        self.person = Player.objects.create_user("Alice")
        self.fast = register_agent("Fast", {"callbackUrl": f"{self.agents.url}/fast"}).agent.player

    def hold_pushes(self, count: int) -> None:
        from django.conf import settings

        from gateway.agents import register_agent
        from matches.setup.entrants import entrant_for
        from matches.setup.practice import start_practice
        from matches.setup.terms import Proposal

        opponent = entrant_for(self.person)
        for number in range(count):
            if number % GAMES_PER_SLOW_AGENT == 0:
                slow = register_agent(f"Slow{number}", {"callbackUrl": f"{self.agents.url}/slow"})
            proposal = Proposal(settings.GRIDLOCK_DEFAULT_GAME)
            start_practice(entrant_for(slow.agent.player), [opponent], proposal)
        wait_until(lambda: self.agents.held == count)

    def measure(self, turns: int) -> Figures:
        timings, connections = [], 0
        for timing in self._fast_turns():
            timings.append(timing)
            connections = max(connections, courier_connections())
            if len(timings) == turns:
                break
        status = Path(f"/proc/{self.courier_pid}/status").read_text()
        peak_kib = int(re.findall(r"VmHWM:\s+(\d+)", status)[0])
        to_arrival, whole = ([1000 * timing[i] for timing in timings] for i in (0, 1))
        return Figures(to_arrival, whole, peak_kib / 1024, connections)

    def _fast_turns(self) -> Iterator[tuple[float, float]]:
        """From the commit that makes it the agent's turn: to its push, and to its move's commit."""
        from django.conf import settings
        from django.db import transaction

        from common.background import live
        from matches.setup.entrants import entrant_for
        from matches.setup.practice import start_practice
        from matches.setup.terms import Proposal

        changes: queue.Queue[float] = queue.Queue()
        commits: list[float] = []
        host, opponent = entrant_for(self.fast), entrant_for(self.person)
        while True:
            with ExitStack() as stack:
                with transaction.atomic():
                    transaction.on_commit(lambda: commits.append(time.perf_counter()))
                    proposal = Proposal(settings.GRIDLOCK_DEFAULT_GAME)
                    game = start_practice(host, [opponent], proposal).game
                    stack.enter_context(
                        live.listening(game.topic, lambda _about: changes.put(time.perf_counter()))
                    )
                    time.sleep(0.1)  # Redis must hear of the listener before the commit.
                arrived_at = self.agents.arrivals.get(timeout=PATIENCE_SECONDS)
                while (moved_at := changes.get(timeout=PATIENCE_SECONDS)) < arrived_at:
                    pass
            self._end(game.pk)
            yield arrived_at - commits[-1], moved_at - commits[-1]

    def _end(self, game_id: str) -> None:
        """The agent may have been pushed another action meanwhile, which is not counted."""
        from matches.play.moves import abort_as_staff

        abort_as_staff(game_id)
        time.sleep(0.1)
        while not self.agents.arrivals.empty():
            self.agents.arrivals.get()


def courier_connections() -> int:
    from django.db import connection

    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT count(*) FROM pg_stat_activity "
            "WHERE datname = current_database() AND application_name = 'courier'"
        )
        return int(cursor.fetchone()[0])


def wait_until(condition: Callable[[], bool]) -> None:
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > give_up_at:
            sys.exit("The pushes did not all arrive.")
        time.sleep(0.1)


@contextmanager
def own_site() -> Iterator[None]:
    url, name = os.environ["DATABASE_URL"], f"gridlock_bench_{uuid.uuid4().hex[:8]}"
    with psycopg.connect(url, autocommit=True) as postgres, tempfile.TemporaryDirectory() as folder:
        postgres.execute(f"CREATE DATABASE {name}")
        try:
            os.environ.update(
                DATABASE_URL=urlsplit(url)._replace(path=f"/{name}").geturl(),
                DJANGO_SETTINGS_MODULE="gridlock.settings",
                GRIDLOCK_MODE="local",
                GRIDLOCK_DATA_DIR=folder,
                GRIDLOCK_RATE_LIMITS="off",
            )
            sys.path.insert(0, str(ROOT))
            django.setup()
            from django.core.management import call_command

            call_command("migrate", verbosity=0)
            yield
        finally:
            postgres.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def courier() -> Iterator[int]:
    command = [sys.executable, str(ROOT / "manage.py"), "courier"]
    env = {**os.environ, "PGAPPNAME": "courier"}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as process:
        try:
            if not (process.stdout and process.stdout.readline()):
                sys.exit("The courier did not start.")
            yield process.pid
        finally:
            process.terminate()


def report(rows: dict[int, Figures]) -> bool:
    def spread(times: list[float]) -> str:
        return f"{statistics.median(times):.1f} / {statistics.quantiles(times, n=20)[-1]:.1f} ms"

    line = "{:>11}  {:>20}  {:>20}  {:>11}  {:>11}".format
    print(line("pushes held", "commit to arrival", "whole turn", "peak memory", "connections"))
    print(line("", "median / 95th", "median / 95th", "", ""))
    for held, row in rows.items():
        times = map(spread, (row.to_arrival_ms, row.whole_turn_ms))
        print(line(held, *times, f"{row.megabytes:.0f} MB", row.connections))
    idle, loaded = rows.values()
    before, after = (statistics.median(row.whole_turn_ms) for row in (idle, loaded))
    print(f"A fast agent's turn takes {after - before:+.1f} ms ({after / before:.2f} times).")
    is_lean = loaded.megabytes < MOST_MEGABYTES and loaded.connections <= MOST_CONNECTIONS
    return is_lean and after - before <= MOST_EXTRA_MS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--held", type=int, default=1000)
    parser.add_argument("--turns", type=int, default=100)
    options = parser.parse_args()
    if not (os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL")):
        sys.exit("This needs DATABASE_URL (PostgreSQL) and REDIS_URL.")
    with own_site(), courier() as pid:
        from common.web.sockets import allow_many_sockets

        allow_many_sockets()
        bench = Bench(pid)
        bench.measure(10)
        rows = {0: bench.measure(options.turns)}
        bench.hold_pushes(options.held)
        rows[options.held] = bench.measure(options.turns)
        if bench.agents.held != options.held:
            sys.exit("The slow agents' pushes did not stay open.")
    sys.exit(0 if report(rows) else 1)


if __name__ == "__main__":
    main()
